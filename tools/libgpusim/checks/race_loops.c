/* Tells a race between a loop's iterations from one within an iteration, by the
   shape of the code round the read and the write. */
#include "race.h"

enum { MAX_CALL_DEPTH = 6, MAX_COMPARISONS = 100 };

struct pair {
    const struct instruction *read, *write;
    const struct frame *frame; /* of the later of the two */
};

/* Empty if there is no loop. */
struct loop {
    const struct instruction *first, *last;
};

static bool contains(const struct routine *routine,
                     const struct instruction *in)
{
    return in->number - routine->code->number < routine->length;
}

static struct pair pair_of(const struct visit *visit,
                           const struct event *earlier)
{
    const struct instruction *then = instruction_of(visit, earlier);
    const struct instruction *now = instruction_of(visit, &visit->event);
    const struct frame *frame = visit->access->step->frame;
    while (frame->caller && !contains(frame->routine, now))
        frame = frame->caller;
    return earlier->mode == ACCESS_READ ? (struct pair){then, now, frame}
                                        : (struct pair){now, then, frame};
}

static bool in_one_routine(struct pair pair)
{
    return contains(pair.frame->routine, pair.read) &&
           contains(pair.frame->routine, pair.write);
}

static struct loop loop_round(const struct routine *routine,
                              const struct instruction *a,
                              const struct instruction *b)
{
    const struct instruction *end = routine->code + routine->length;
    for (const struct instruction *in = GREATER(a, b); in < end; in++)
        if (in->target && in->target <= LESSER(a, b))
            return (struct loop){in->target, in};
    return (struct loop){0};
}

/* Such a pair can race only if the code of the write has been reached again.
   Lines tell where code is unrolled, and instructions where lines are shared.
 */
bool is_reuse(const struct visit *visit, const struct event *earlier)
{
    const struct instruction *barrier =
        state_of(visit->access->step->warp->block)->last_barrier;
    if (!barrier || !barrier->place.file)
        return false;
    struct pair pair = pair_of(visit, earlier);
    struct place write = pair.write->place, read = pair.read->place;
    int line = barrier->place.line;
    if (barrier->place.file != write.file || barrier->place.file != read.file ||
        line < write.line || read.line < line)
        return false;
    return (write.line < line && line < read.line) ||
           (in_one_routine(pair) && pair.write->number < barrier->number &&
            barrier->number < pair.read->number);
}

/* Once code is inlined or unrolled, a call looks like an iteration. */
const char *cure_for_reuse(const struct visit *visit,
                           const struct event *earlier)
{
    struct pair pair = pair_of(visit, earlier);
    struct place start = pair.frame->routine->function->place;
    struct place here = instruction_of(visit, &visit->event)->place;
    bool is_own = in_one_routine(pair) && start.file == here.file &&
                  start.line <= here.line;
    if (is_own && loop_round(pair.frame->routine, pair.read, pair.write).first)
        return "the write is in the loop's next iteration; put a second "
               "__syncthreads() after the read";
    if (is_own && pair.frame->caller)
        return "the write is in the function's next call; put a second "
               "__syncthreads() after the read, before the function returns";
    return "the write comes when this code runs again; put a second "
           "__syncthreads() after the read";
}

static bool leads_to_barrier(const struct program *program,
                             const struct instruction *in, int depth)
{
    if (in->action != DO_CALL || !in->call->callee || depth == MAX_CALL_DEPTH)
        return in->action == DO_BARRIER;
    const struct routine *callee = &program->routines[in->call->callee->number];
    for (size_t i = 0; i < callee->length; i++)
        if (leads_to_barrier(program, &callee->code[i], depth + 1))
            return true;
    return false;
}

static bool has_barrier_each_time(const struct program *program,
                                  struct loop loop)
{
    const struct instruction *skipped_to = loop.first;
    for (const struct instruction *in = loop.first; in < loop.last; in++) {
        if (in >= skipped_to && !in->guard.width &&
            leads_to_barrier(program, in, 0))
            return true;
        if (in->target && in->target <= loop.last)
            skipped_to = GREATER(skipped_to, in->target);
    }
    return false;
}

/* The innermost that holds the pair, or a call that led to it. */
static struct loop loop_of(struct pair pair)
{
    struct loop loop = loop_round(pair.frame->routine, pair.read, pair.write);
    for (const struct frame *frame = pair.frame; !loop.first && frame->caller;
         frame = frame->caller)
        loop = loop_round(frame->caller->routine, frame->call, frame->call);
    return loop;
}

/* Whether two operands are worked out by the same steps, as the addresses of
   `a[i] = a[i] + 1` are under -G. */
static bool are_alike(const struct frame *frame, const struct operand *a,
                      const struct operand *b, int *comparisons)
{
    if (!a->width || !b->width)
        return a->width == b->width;
    if (a->number == NO_REGISTER || b->number == NO_REGISTER)
        return a->number == b->number &&
               read_lane(frame, a, 0) == read_lane(frame, b, 0) &&
               a->bank == b->bank &&
               (a->bank == BANK_CONSTANT || a->offset == b->offset);
    if (a->number == b->number)
        return true;
    const struct instruction *x = only_setter(frame->routine, a->number);
    const struct instruction *y = only_setter(frame->routine, b->number);
    if (!x || !y || ++*comparisons > MAX_COMPARISONS ||
        strcmp(x->spelling, y->spelling) != 0 ||
        x->displacement != y->displacement)
        return false;
    for (int i = 0; i < x->source_count; i++)
        if (!are_alike(frame, &x->sources[i], &y->sources[i], comparisons))
            return false;
    return are_alike(frame, &x->base, &y->base, comparisons);
}

static bool is_update(struct pair pair)
{
    return pair.read->displacement == pair.write->displacement &&
           are_alike(pair.frame, &pair.read->base, &pair.write->base,
                     &(int){0});
}

bool shares_address(const struct visit *visit)
{
    const struct access *access = visit->access;
    FOR_EACH_LANE (lane, access->lanes & ~(1u << visit->lane))
        if (access->address[lane] == access->address[visit->lane])
            return true;
    return false;
}

struct cure cure_in_one_line(const struct visit *visit,
                             const struct event *earlier,
                             enum distance distance)
{
    static const struct cure
        one_element = {"to update one element from many threads, use an "
                       "atomic, or let one thread do it",
                       "many threads update one element; give each an element "
                       "of its own, or let one thread do it"},
        either = {"if this line is in a loop, put __syncthreads() between the "
                  "iterations; if threads update one element, use an atomic",
                  "if this line is in a loop, put __syncthreads() between the "
                  "iterations; if threads update one element, let only one do "
                  "it"},
        across = {"the read and the write are in different iterations; put "
                  "__syncthreads() at the end of each, where every thread of "
                  "the block reaches it",
                  NULL},
        within = {"read into a variable, call __syncthreads(), and then write",
                  NULL};
    struct pair pair = pair_of(visit, earlier);
    bool reads_now = visit->event.mode == ACCESS_READ;
    if (!reads_now && shares_address(visit))
        return one_element;
    /* The addresses are out of sight in a call of the toolkit's. */
    if (!in_one_routine(pair) || pair.read->action == DO_CALL ||
        pair.write->action == DO_CALL)
        return reads_now ? either : within;
    if (pair.write < pair.read)
        return (struct cure){0};
    struct loop loop = loop_of(pair);
    bool may_overtake =
        loop.first &&
        !has_barrier_each_time(launch_of(visit->access->step)->program, loop);
    if (is_update(pair))
        return may_overtake ? either : one_element;
    /* A warp's lanes run a line together, so its read comes first. */
    if (distance == OTHER_LANE && reads_now)
        return loop.first ? across : (struct cure){0};
    return distance == OTHER_WARP && may_overtake ? across : within;
}
