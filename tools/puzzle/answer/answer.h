/* From somebody's file to something that can be played. */
#ifndef PUZZLE_ANSWER_H
#define PUZZLE_ANSWER_H

#include "../base/process.h"
#include "../sets/catalogue.h"

/* What the answer is called while it is compiled and run. */
#define CLEAN_COPY "answer.cu"

struct answer {
    const struct puzzle *puzzle;
    struct driver driver;
    const char *name;   /* of the file, for messages */
    const char *source; /* in UTF-8, with the file's own line numbers */
    const char *folder; /* scratch, holding CLEAN_COPY and what is made of it */
    const char *alias;  /* a name that #line has given the copy, or NULL */
    bool confined;
    /* Whether NVRTC may compile it. Its PTX does not describe a function's
       shared arrays, which findings and pictures need. */
    bool in_haste;
    /* Whether any fault will do, however it is worded. */
    bool curt;
    /* Why it cannot be played, as a compiler would say it; or NULL. */
    const char *complaint;
    const char *ptxas_report; /* of the optimised code, or NULL */
};

/* copy.c */

/* Makes the clean copy. A confined answer can reach no file but the tools'. */
struct answer load_answer(const struct puzzle *puzzle, const char *path,
                          const char *name, bool confined);

/* Printable, and with the answer's own name in place of its copy's. */
char *as_user_sees(const struct answer *answer, const char *text);
const char *without_alias(const struct answer *answer, const char *text);

/* Complains unless answer.ptx has each kernel that the puzzle launches. */
void require_kernels(struct answer *answer);

/* compile.c */

/* Leaves answer.ptx in the folder, or for host code the library cases.so. */
void compile_answer(struct answer *answer);

/* Makes up for haste, if the answer has such arrays, and says whether it did.
 */
bool describe_shared_arrays(struct answer *answer);

/* Adds optimised.ptx, unless it is there. For kernels only. */
void compile_optimised(struct answer *answer);

/* After that, sets ptxas_report, unless it is set. */
void assemble_optimised(struct answer *answer);

/* A command to be run in the answer's folder. */
struct command command_for(const struct answer *answer, struct limits limits);

/* An nvcc command under the compiler's limits, and the way to run one. */
struct command nvcc_for(const struct answer *answer);
struct finished run_compiler(struct answer *answer, struct command nvcc);
void link_with_answer(struct command *nvcc, const char *program);

/* nvrtc.c */

/* Saves each child process that compiles from loading the library. */
void preload_nvrtc(void);

/* Whether NVRTC, run as that command, made the PTX file `output`. */
bool try_nvrtc(struct command command, const char *input, const char *output,
               const char *const *options);

/* source.c: reads the file however it was saved, or gives NULL and a cause. */
char *read_source(const char *path, const char **cause);

/* directives.c: makes an error of each directive that names another file. */
char *without_other_files(const char *source);
#define OTHER_FILE_MARK "puzzle-other-file"

/* messages.c */
char *explain_compiler(const struct answer *answer, const char *output);
char *explain_missing(const struct answer *answer, const char *function);
/* "launch_cover" for "_Z12launch_coverPKfPfii". */
char *plain_name(const char *mangled);
/* Counting from 1; NULL if there is no such line. */
char *line_of(const char *source, int number);
/* The line with its number, as a compiler quotes it; or "". */
char *quoted_line(const struct answer *answer, int line);

#endif
