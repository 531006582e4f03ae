#include "answer.h"

#include "../base/home.h"

#include <errno.h>
#include <unistd.h>

static const struct limits compiler_limits = {
    .seconds = 30, .memory_mb = 2048, .file_mb = 64, .output_mb = 16};

struct command command_for(const struct answer *answer, struct limits limits)
{
    return (struct command){
        .folder = answer->folder,
        .limits = limits,
        .confined_to = answer->confined ? parent_of(answer->folder) : NULL,
        .also_readable = answer->driver.folder};
}

struct command nvcc_for(const struct answer *answer)
{
    struct command nvcc = command_for(answer, compiler_limits);
    ADD_WORDS(&nvcc, nvcc_path(), "-w", "-Wno-deprecated-gpu-targets",
              "-I../common", "--extended-lambda");
    return nvcc;
}

/* The answer comes last, so that the puzzle's own main and host code win over
   any that it brings. */
void link_with_answer(struct command *nvcc, const char *program)
{
    ADD_WORDS(nvcc, "-cudart", "shared", "--no-device-link", "-Xlinker",
              "--allow-multiple-definition", "-o", program, CLEAN_COPY, "-lm");
}

static bool ran_out_of_room(const char *output)
{
    static const char *const signs[] = {
        "out of memory",       "Out of memory",
        "memory exhausted",    "bad_alloc",
        "allocation failure",  "size limit exceeded",
        "died due to signal",  "Segmentation fault",
        "time limit exceeded", "Killed",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(output, signs[i]))
            return true;
    return false;
}

static void complain(struct answer *answer, struct finished finished)
{
    const char *output =
        without_alias(answer, text_of("%s%s", finished.err, finished.out));
    answer->complaint = explain_compiler(answer, output);
    if (answer->complaint)
        return;
    if (finished.ending != EXITED || ran_out_of_room(output))
        answer->complaint = text_of(
            "%s:1: error: the compiler ran out of time or memory (%u s, %u "
            "MB)\n",
            answer->name, compiler_limits.seconds, compiler_limits.memory_mb);
    else
        answer->complaint = text_of("%s:1: error: nvcc failed: %.600s\n",
                                    answer->name, as_user_sees(answer, output));
}

struct finished run_compiler(struct answer *answer, struct command nvcc)
{
    struct finished finished = run_command(nvcc);
    if (!succeeded(finished))
        complain(answer, finished);
    return finished;
}

/* `kind` is "sm" or "compute". */
static char *arch_flag(const struct answer *answer, const char *kind)
{
    return text_of("-arch=%s_%s", kind, architecture_of(answer->puzzle));
}

#define TRY_NVRTC(answer, input, output, ...)                                  \
    try_nvrtc(command_for(answer, compiler_limits), input, output,             \
              (const char *[]){__VA_ARGS__, NULL})

/* Asking for machine code has ptxas check what PTX alone would let through. */
static void compile_kernels(struct answer *answer, struct command nvcc)
{
    ADD_WORDS(&nvcc, arch_flag(answer, "sm"), "-cubin", "--keep", CLEAN_COPY);
    answer->in_haste =
        answer->in_haste && TRY_NVRTC(answer, CLEAN_COPY, "answer.ptx", "-G",
                                      arch_flag(answer, "sm"));
    if (!answer->in_haste)
        run_compiler(answer, nvcc);
    require_kernels(answer);
}

static void compile_host_code(struct answer *answer, struct command nvcc)
{
    /* By a link, since nvcc mishandles some of the characters in paths. */
    if (symlink(text_of("%s/cases.o", answer->driver.folder),
                text_of("%s/cases.o", answer->folder)))
        refuse("cannot make a link in %s: %s", answer->folder, strerror(errno));
    /* -arch=sm_90a would compile for plain compute_90 as well. */
    const char *arch = architecture_of(answer->puzzle);
    ADD_WORDS(
        &nvcc, "-gencode",
        text_of("arch=compute_%s,code=[compute_%s,sm_%s]", arch, arch, arch));
    ADD_WORDS(&nvcc, "-g", "-shared", "-Xcompiler", "-fPIC", "-Xlinker",
              "-Bsymbolic,-zdefs", "cases.o");
    link_with_answer(&nvcc, "cases.so");
    run_compiler(answer, nvcc);
}

void compile_answer(struct answer *answer)
{
    if (answer->complaint)
        return;
    /* With -G, every access in the source is made, and no other. */
    struct command nvcc = nvcc_for(answer);
    ADD_WORDS(&nvcc, "-G");
    if (takes_host_code(&answer->driver))
        compile_host_code(answer, nvcc);
    else
        compile_kernels(answer, nvcc);
}

/* The twin is never run. Its shared variables are local, so that NVRTC will
   describe them, as it does dynamic shared memory already. */
static bool compile_twin(const struct answer *answer)
{
    static const char *const edits[][2] = {
        {"extern __shared__", "extern __attribute__((shared))"},
        {"__shared__", ""},
        {"static ", ""}};
    char *source = read_text(text_of("%s/" CLEAN_COPY, answer->folder));
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        source = replace_all(source, edits[i][0], edits[i][1]);
    write_text(text_of("%s/twin.cu", answer->folder), source);
    return TRY_NVRTC(answer, "twin.cu", "twin.ptx", "-G", "-default-device",
                     arch_flag(answer, "compute"));
}

bool describe_shared_arrays(struct answer *answer)
{
    const char *ptx = read_text(text_of("%s/answer.ptx", answer->folder));
    if (!answer->in_haste || !ptx || !strstr(ptx, ".shared"))
        return false;
    answer->in_haste = false;
    if (compile_twin(answer))
        return true;
    /* NVRTC has had ptxas check it, and has done without the special functions
       of <cmath>, which would take a third of nvcc's time. */
    struct command nvcc = nvcc_for(answer);
    ADD_WORDS(&nvcc, "-G", "-D_GLIBCXX_BITS_SPECFUN_H", arch_flag(answer, "sm"),
              "-ptx", "-o", "answer.ptx", CLEAN_COPY);
    run_compiler(answer, nvcc);
    require_kernels(answer);
    return true;
}

void compile_optimised(struct answer *answer)
{
    if (exists(text_of("%s/optimised.ptx", answer->folder)) ||
        TRY_NVRTC(answer, CLEAN_COPY, "optimised.ptx", "-lineinfo",
                  arch_flag(answer, "compute")))
        return;
    struct command nvcc = nvcc_for(answer);
    ADD_WORDS(&nvcc, "-lineinfo", arch_flag(answer, "sm"), "-ptx", "-o",
              "optimised.ptx", CLEAN_COPY);
    run_compiler(answer, nvcc);
}

/* Through nvcc, which alone knows where its ptxas is. */
void assemble_optimised(struct answer *answer)
{
    if (answer->complaint || answer->ptxas_report)
        return;
    struct command nvcc = nvcc_for(answer);
    ADD_WORDS(&nvcc, arch_flag(answer, "sm"), "-cubin", "-Xptxas", "-v",
              "optimised.ptx");
    struct finished finished = run_compiler(answer, nvcc);
    answer->ptxas_report = text_of("%s%s", finished.err, finished.out);
}
