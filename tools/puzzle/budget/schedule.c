#include "schedule.h"

enum { NOT_STARTED_YET = -1 };

static struct task copy_task(json_t *entry)
{
    const char *from = text_at(entry, "from"), *to = text_at(entry, "to");
    bool inwards = same_text(to, "device");
    int source = device_at(entry, "from_device");
    int target = device_at(entry, "to_device");
    if (inwards && same_text(from, "device") && source != target)
        return (struct task){.engine = COPY_OUT,
                             .bytes = number_at(entry, "bytes"),
                             .device = source,
                             .peer = target};
    if (inwards == same_text(from, "device"))
        return (struct task){.engine = NO_ENGINE};
    return (struct task){.engine = inwards ? COPY_IN : COPY_OUT,
                         .bytes = number_at(entry, "bytes"),
                         .pageable = !same_text(inwards ? from : to, "pinned")};
}

static struct schedule list_all_tasks(const struct attempt *attempt)
{
    struct schedule schedule = {0};
    size_t launches = 0;
    FOR_EACH_JSON (entry, attempt->queue) {
        struct task task = {.engine = NO_ENGINE};
        if (same_text(text_at(entry, "kind"), "copy"))
            task = copy_task(entry);
        if (same_text(text_at(entry, "kind"), "kernel")) {
            json_t *launch = json_array_get(attempt->launches, launches++);
            task.engine = KERNELS;
            task.bytes = count_in(look_up(launch, "global_store.bytes"));
        }
        if (task.device == task.peer)
            task.device = task.peer = device_at(entry, "device");
        task.entry = entry;
        task.start = NOT_STARTED_YET;
        PUSH(schedule.tasks, task);
    }
    return schedule;
}

size_t count_warm_up(const struct attempt *attempt)
{
    long long most = count_in(look_up(attempt->budget, "pipeline.warm_up"));
    if (most == 0)
        return 0;
    struct schedule all = list_all_tasks(attempt);
    size_t count = 0;
    while (count < all.tasks.count && all.tasks.items[count].bytes <= most)
        count++;
    return count;
}

/* The warm-up's tasks take no time, but stay, since waits name them by place.
 */
static struct schedule list_tasks(const struct attempt *attempt)
{
    struct schedule schedule = list_all_tasks(attempt);
    size_t left = count_warm_up(attempt);
    FOR_EACH (task, schedule.tasks) {
        if (left-- == 0)
            break;
        task->engine = NO_ENGINE;
        task->bytes = 0;
        task->pageable = false;
    }
    return schedule;
}

static bool is_ignored(json_t *wait, unsigned ignored)
{
    const char *rule = text_at(wait, "by");
    return (ignored & NO_HOST && same_text(rule, "host")) ||
           (ignored & NO_DEFAULT_STREAM && same_text(rule, "default-stream")) ||
           (ignored & NO_EVENTS && same_text(rule, "event"));
}

/* The engines of all the devices are numbered through. */
enum { ALL_ENGINES = MAX_DEVICES * ENGINES };

static bool occupies(const struct task *task, int number)
{
    int device = number / ENGINES;
    enum engine engine = number % ENGINES;
    return device == task->device ? task->pageable || task->engine == engine
                                  : device == task->peer && engine == COPY_IN;
}

/* NOT_STARTED_YET if it waits for a task that has no time so far. */
static long long earliest_start(const struct schedule *schedule,
                                const struct task *task,
                                const long long *free_at, unsigned ignored)
{
    long long start = 0;
    FOR_EACH_JSON (wait, json_object_get(task->entry, "after")) {
        /* A process numbers its entries from 1. */
        size_t index = (size_t)number_at(wait, "id") - 1;
        if (index >= (size_t)(task - schedule->tasks.items) ||
            is_ignored(wait, ignored))
            continue;
        const struct task *before = &schedule->tasks.items[index];
        if (before->start == NOT_STARTED_YET)
            return NOT_STARTED_YET;
        start = GREATER(start, before->start + before->bytes);
    }
    for (int engine = 0; engine < ALL_ENGINES; engine++)
        if (occupies(task, engine))
            start = GREATER(start, free_at[engine]);
    return start;
}

/* Whatever can start soonest goes next, and a tie goes to the first queued. */
struct schedule make_schedule(const struct attempt *attempt, unsigned ignored)
{
    struct schedule schedule = list_tasks(attempt);
    long long free_at[ALL_ENGINES] = {0};
    for (;;) {
        struct task *next = NULL;
        long long soonest = 0;
        FOR_EACH (task, schedule.tasks) {
            if (task->start != NOT_STARTED_YET)
                continue;
            long long start = earliest_start(&schedule, task, free_at, ignored);
            if (start != NOT_STARTED_YET && (!next || start < soonest)) {
                next = task;
                soonest = start;
            }
        }
        if (!next)
            return schedule;
        next->start = soonest;
        for (int engine = 0; engine < ALL_ENGINES; engine++)
            if (occupies(next, engine))
                free_at[engine] = soonest + next->bytes;
        schedule.length = GREATER(schedule.length, soonest + next->bytes);
    }
}

static long long copying_within(const struct schedule *schedule, long long now,
                                long long end)
{
    long long total = 0;
    while (now < end) {
        long long busy_until = now, next = end;
        FOR_EACH (task, schedule->tasks) {
            if (task->engine != COPY_IN && task->engine != COPY_OUT)
                continue;
            if (task->start <= now)
                busy_until = GREATER(busy_until, task->start + task->bytes);
            else
                next = LESSER(next, task->start);
        }
        total += LESSER(busy_until, end) - now;
        now = busy_until > now ? busy_until : next;
    }
    return total;
}

long long time_overlapped(const struct schedule *schedule)
{
    long long total = 0;
    FOR_EACH (task, schedule->tasks)
        if (task->engine == KERNELS)
            total += copying_within(schedule, task->start,
                                    task->start + task->bytes);
    return total;
}

static void draw_task(char *row, const struct task *task, double scale)
{
    static const char names[] = "0123456789abcdefghijklmnopqrstuvwxyz*";
    size_t stream = (size_t)number_at(task->entry, "stream");
    /* Doubled and halved, to round to the nearest column. */
    int from = ((int)(2 * scale * (double)task->start) + 1) / 2;
    int to = ((int)(2 * scale * (double)(task->start + task->bytes)) + 1) / 2;
    memset(row + from, names[LESSER(stream, sizeof names - 2)], to - from);
}

char *draw_schedule(const struct schedule *schedule, long long span)
{
    enum { WIDTH = 60 };
    static const char *const labels[] = {"copy in", "kernels", "copy out"};
    double scale = (double)WIDTH / (double)GREATER(span, schedule->length);
    char *text = NULL;
    for (enum engine engine = 0; engine < ENGINES; engine++) {
        char row[WIDTH + 1] = {0};
        memset(row, '.', WIDTH);
        FOR_EACH (task, schedule->tasks)
            if (task->engine == engine)
                draw_task(row, task, scale);
        append(&text, "  %-10s%s\n", labels[engine], row);
    }
    return text;
}
