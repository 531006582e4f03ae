#include "grade.h"

#include "../base/home.h"
#include "../judge/judge.h"
#include "../picture/picture.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { MOST_CANDIDATES = 4 };

static void set_text(json_t *row, const char *key, const char *text)
{
    json_object_set_new(row, key, json_string(printable(text ?: "")));
}

static json_t *row_of(const struct student *student,
                      const struct puzzle *puzzle, const char *word,
                      struct verdict verdict)
{
    static const char *const marks[] = {
        [NOT_JUDGED] = "", [PASS] = "pass", [FAIL] = "fail"};
    return json_pack("{ss ss ss ss ss ss ss ss ss}", "student",
                     one_line(student->name), "puzzle", puzzle->name, "verdict",
                     word, "values", marks[verdict.values], "safety",
                     marks[verdict.safety], "budget", marks[verdict.budget],
                     "reason", one_line(verdict.fault.reason ?: ""), "id",
                     student->id, "score", "0");
}

json_t *unjudged_row(const struct student *student, const struct puzzle *puzzle,
                     const char *verdict, const char *reason)
{
    return row_of(student, puzzle, verdict,
                  (struct verdict){.fault.reason = reason});
}

/* In a process of its own, since a picture that cannot be drawn costs no mark.
 */
static const char *picture_of(struct answer *answer, unsigned number,
                              unsigned seed)
{
    char *path = text_of("%s/picture.svg", new_scratch());
    pid_t child = start_child();
    if (child == 0) {
        describe_shared_arrays(answer);
        struct attempt judged = judge_case(answer, number, seed);
        struct drawn_run run = run_to_draw(answer, &judged);
        write_text(path, draw_picture(answer->puzzle->name, &run.attempt,
                                      run.breach, (struct choice){0}));
        exit(0);
    }
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return read_text(path);
}

static json_t *grade_file(const struct class *class,
                          const struct student *student,
                          const struct puzzle *puzzle,
                          const struct handed_file *file)
{
    if (file->problem || !file->path)
        return unjudged_row(
            student, puzzle, "fail",
            text_of("%s %s", file->name,
                    file->problem ?: "is not an ordinary file"));
    struct answer answer = load_answer(puzzle, file->path, file->name, true);
    struct verdict verdict = judge(&answer, class->seed);
    struct fault fault = verdict.fault;
    json_t *row =
        row_of(student, puzzle, verdict.solved ? "pass" : "fail", verdict);
    set_text(row, "file", one_line(file->name));
    if (class->scored)
        set_text(row, "score", text_of("%d", score_of(&answer, &verdict)));
    set_text(row, "source", class->out ? answer.source : NULL);
    if (verdict.solved)
        return row;
    set_text(row, "diagnosis",
             text_of("%s%s%sNot solved: %s.\n", fault.diagnosis ?: "",
                     fault.explanation ?: "", verdict.timeline ?: "",
                     fault.summary));
    if (class->out && verdict.case_at_fault)
        set_text(row, "picture",
                 picture_of(&answer, verdict.case_at_fault, class->seed));
    return row;
}

static long merit_of(json_t *row)
{
    return same_text(text_at(row, "verdict"), "pass")
               ? 101
               : strtol(text_at(row, "score"), NULL, 10);
}

/* Where several files could be the answer, the student is given the best. */
static json_t *grade_best(const struct class *class,
                          const struct student *student,
                          const struct puzzle *puzzle, struct candidates found)
{
    char *names = NULL;
    FOR_EACH (file, found.files)
        append(&names, "%s%s", names ? ", " : "", file->name);
    if (found.files.count > MOST_CANDIDATES)
        return unjudged_row(
            student, puzzle, "fail",
            text_of("%zu files could be the answer; ask which: %.300s",
                    found.files.count, names));
    json_t *best = NULL;
    FOR_EACH (file, found.files) {
        json_t *row = grade_file(class, student, puzzle, file);
        if (!best || merit_of(row) > merit_of(best))
            best = row;
    }
    char *note =
        found.files.count > 1 ? text_of("it does best of %s", names) : NULL;
    if (found.note)
        append(&note, "%s%s", note ? "; " : "", found.note);
    set_text(best, "note", one_line(note ?: ""));
    return best;
}

static uint64_t add_text(uint64_t hash, const char *text)
{
    return add_to_hash(hash, text, strlen(text) + 1);
}

/* The name changes with the answer, the cases, the seed and the judge. */
static char *kept_row(const struct class *class, const struct student *student,
                      const struct puzzle *puzzle, struct candidates found)
{
    struct stat judge = {0}, gpusim = {0};
    stat("/proc/self/exe", &judge);
    stat(gpusim_path(), &gpusim);
    uint64_t hash = add_text(
        FIRST_HASH, text_of("%s|%s|%s|%u|%ld|%ld|%s", student->name,
                            student->id, driver_for(puzzle).folder, class->seed,
                            judge.st_mtime, gpusim.st_mtime, found.note ?: ""));
    FOR_EACH (file, found.files) {
        const char *cause = file->problem ?: "";
        const char *text = file->path && !file->problem
                               ? read_source(file->path, &cause)
                               : NULL;
        hash = add_text(add_text(hash, file->name), text ?: cause);
    }
    return text_of("%s/" KEPT "/%016" PRIx64 ".json", class->out, hash);
}

json_t *grade_submission(const struct class *class,
                         const struct student *student,
                         const struct puzzle *puzzle)
{
    struct candidates found = find_candidates(student, puzzle);
    if (found.files.count == 0)
        return unjudged_row(student, puzzle, "missing", found.note);
    char *kept = class->out ? kept_row(class, student, puzzle, found) : NULL;
    json_t *row = kept ? json_load_file(kept, 0, NULL) : NULL;
    if (json_is_object(row))
        return row;
    row = grade_best(class, student, puzzle, found);
    stop_if_interrupted(); /* which may have spoilt the run */
    if (kept)
        write_text(kept, json_dumps(row, 0));
    return row;
}
