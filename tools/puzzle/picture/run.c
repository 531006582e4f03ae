/* Plays a judged case again, for the trace that a picture needs. */
#include "../budget/budget.h"
#include "picture.h"

/* A case that stops early reports no arrays. The exercise, which does no harm,
   is played to learn their shapes. */
static void borrow_arrays(struct attempt *attempt, const struct puzzle *puzzle)
{
    char *path = text_of("%s/exercise.cu", puzzle->folder);
    struct answer exercise = load_answer(puzzle, path, path, false);
    exercise.in_haste = true;
    compile_answer(&exercise);
    if (exercise.complaint)
        return;
    struct play play = {.number = attempt->play.number,
                        .seed = attempt->play.seed};
    attempt->arrays = attempt_case(&exercise, play).arrays;
}

/* The kernels that a puzzle supplies would crowd out the answer's. */
static void drop_given_launches(const struct answer *answer, json_t *trace)
{
    json_t *launches = json_object_get(trace, "launches");
    for (size_t i = json_array_size(launches); i > 0; i--)
        if (!is_answers_launch(answer, json_array_get(launches, i - 1)))
            json_array_remove(launches, i - 1);
}

/* Blocks and warps are drawn in order, unless that would hide the fault. */
static struct attempt traced(const struct answer *answer,
                             const struct attempt *judged)
{
    struct play play = {.number = judged->play.number,
                        .seed = judged->play.seed};
    struct attempt attempt = attempt_case(answer, play);
    if (is_faultless(&attempt) && !is_faultless(judged)) {
        play.order = judged->play.order;
        attempt = attempt_case(answer, play);
    }
    play.trace = true;
    play.brief = attempt.exhausted;
    attempt.trace = attempt_case(answer, play).trace;
    drop_given_launches(answer, attempt.trace);
    return attempt;
}

struct drawn_run run_to_draw(const struct answer *answer,
                             const struct attempt *judged)
{
    struct attempt attempt = traced(answer, judged);
    if (attempt.stopped)
        borrow_arrays(&attempt, answer->puzzle);
    dismiss_driver();
    return (struct drawn_run){
        attempt, judged->stopped ? NULL : find_breach(answer, judged).what};
}
