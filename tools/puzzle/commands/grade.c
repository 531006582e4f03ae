#include "../grade/grade.h"
#include "../base/home.h"
#include "commands.h"

#include <getopt.h>
#include <stdlib.h>

enum {
    JSON = 256,
    SEED,
    ONLY,
    HOST_CODE,
    CLASS,
    OUT,
    TITLE,
    SCORES,
    GRADESCOPE
};

static const struct option known_options[] = {
    {"json", no_argument, NULL, JSON},
    {"seed", required_argument, NULL, SEED},
    {"only", required_argument, NULL, ONLY},
    {"host-code", no_argument, NULL, HOST_CODE},
    {"class", required_argument, NULL, CLASS},
    {"out", required_argument, NULL, OUT},
    {"title", required_argument, NULL, TITLE},
    {"scores", no_argument, NULL, SCORES},
    {"gradescope", no_argument, NULL, GRADESCOPE},
    {0},
};

struct options {
    bool json, host_code, scores, gradescope;
    unsigned seed;
    char *only;
    const char *download, *out, *title;
};

static struct options read_options(int count, char **words)
{
    struct options options = {.seed = BOOK_SEED, .title = "Puzzles"};
    for (int option; (option = getopt_long(count, words, ":", known_options,
                                           NULL)) != -1;) {
        if (option == JSON)
            options.json = true;
        else if (option == HOST_CODE)
            options.host_code = true;
        else if (option == SEED)
            options.seed = read_number("--seed", optarg, 0);
        else if (option == ONLY)
            append(&options.only, "%s,", optarg);
        else if (option == CLASS)
            options.download = optarg;
        else if (option == OUT && *optarg)
            options.out = optarg;
        else if (option == TITLE)
            options.title = optarg;
        else if (option == SCORES)
            options.scores = true;
        else if (option == GRADESCOPE)
            options.gradescope = true;
        else
            refuse_usage(words[0]);
    }
    if ((optind == count) == !options.download ||
        (options.json && options.gradescope))
        refuse_usage(words[0]);
    return options;
}

static double read_points(const char *name, const char *text)
{
    char *end;
    double points = strtod(text, &end);
    if (end == text || *end || !(points >= 0 && points <= 1e6))
        refuse("the points for %s must be a number from 0 to 1000000, not '%s'",
               name, text);
    return points;
}

static void choose_named(struct class *class, struct options options)
{
    for (char *points; (points = strsep(&options.only, ","));) {
        if (!*points)
            continue;
        const char *name = strsep(&points, "=");
        const struct puzzle *puzzle = find_puzzle(name);
        if (wants_host_code(puzzle) && !options.host_code)
            refuse("grading %s runs the students' host code; to allow that, "
                   "give --host-code",
                   name);
        bool repeated = false;
        FOR_EACH (chosen, class->tasks)
            repeated |= chosen->puzzle == puzzle;
        if (!repeated)
            PUSH(class->tasks,
                 (struct task){puzzle, points ? read_points(name, points) : 1});
    }
}

static void choose_all(struct class *class, struct options options)
{
    char *left_out = NULL;
    FOR_EACH (puzzle, *all_puzzles()) {
        if (wants_host_code(puzzle) && !options.host_code)
            append(&left_out, "%s%s", left_out ? ", " : "", puzzle->name);
        else
            PUSH(class->tasks, (struct task){puzzle, 1});
    }
    if (left_out)
        fprintf(stderr, "Left out without --host-code: %s\n", left_out);
}

/* A compiler that does not work would otherwise fail the whole class. */
static void try_tools(const struct puzzle *puzzle)
{
    struct command nvcc = {0};
    ADD_WORDS(&nvcc, nvcc_path(), "--version");
    if (!succeeded(run_command(nvcc)))
        refuse("nothing was graded, since %s does not run", nvcc_path());
    char *exercise = text_of("%s/exercise.cu", puzzle->folder);
    struct answer answer = load_answer(puzzle, exercise, exercise, true);
    compile_answer(&answer);
    const char *fault = answer.complaint;
    if (!fault) {
        struct attempt attempt =
            attempt_case(&answer, (struct play){.number = 1});
        fault = attempt.case_count == 0 ? attempt.stopped : NULL;
        dismiss_driver(); /* or every marker would inherit it, and wait */
    }
    if (fault)
        refuse(
            "nothing was graded, since the exercise itself cannot be run:\n%s",
            fault);
}

/* A second run would take the results for a student's work. */
static void keep_apart(const char *out, const char *download)
{
    char *results = realpath(out, NULL) ?: realpath(parent_of(out), NULL);
    char *work = realpath(download, NULL);
    if (results && work &&
        starts_with(text_of("%s/", results), text_of("%s/", work)))
        refuse("%s is inside %s; choose another folder", out, download);
    free(results);
    free(work);
}

static struct class read_class(struct options options, char **folders)
{
    struct class class = {.seed = options.seed,
                          .scored = options.scores || options.gradescope ||
                                    options.out,
                          .title = options.title,
                          .out = options.out};
    if (options.download && options.out)
        keep_apart(options.out, options.download);
    for (char **folder = folders; options.out && *folder; folder++)
        keep_apart(options.out, *folder);
    if (options.download)
        enrol_download(&class, options.download);
    else
        enrol_folders(&class, folders);
    if (options.gradescope && class.students.count != 1)
        refuse("--gradescope marks one student's folder");
    if (options.only)
        choose_named(&class, options);
    else
        choose_all(&class, options);
    if (class.tasks.count == 0)
        refuse("there is no puzzle to grade");
    return class;
}

static void warn_of_problems(const struct class *class)
{
    FOR_EACH (student, class->students)
        FOR_EACH (file, student->files)
            if (file->problem)
                fprintf(stderr, "puzzle: warning: %s\n",
                        one_line(text_of("%s: %s %s", student->name, file->name,
                                         file->problem)));
}

int grade_command(int count, char **words)
{
    struct options options = read_options(count, words);
    struct class class = read_class(options, words + optind);
    warn_of_problems(&class);
    if (options.host_code && !can_confine())
        fputs("puzzle: warning: this kernel has no Landlock, so host code can "
              "reach all your files\n",
              stderr);
    try_tools(class.tasks.items->puzzle);
    if (class.out)
        prepare_results(class.out);

    preload_nvrtc();
    json_t *rows = grade_class(&class);
    if (interrupted())
        fprintf(stderr, "\nStopped with %zu marked%s.\n", json_array_size(rows),
                class.out ? "; the same command goes on from there" : "");
    else if (class.out)
        write_results(&class, rows);
    if (options.json)
        print_json(rows, options.scores);
    else if (options.gradescope && !interrupted())
        print_gradescope(&class, rows);
    else if (!options.gradescope)
        print_csv(stdout, rows, options.scores);
    return 0;
}
