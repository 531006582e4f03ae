/* Runs a launch's clusters. Each runs to its end unless it waits for another,
   in which case it is set aside and more are started, up to as many as the GPU
   would hold at once. */
#include "executor.h"

#include <stdlib.h>

struct grid {
    struct launch *launch;
    struct range range;
    uint64_t started, total; /* in that range */
    size_t capacity;
    unsigned *batch; /* the order of the current `capacity` clusters */
    LIST(struct cluster *) waiting, spare;
};

/* SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void shuffle(struct launch *launch, unsigned *items, size_t count)
{
    for (size_t i = count; launch->seed && i > 1; i--) {
        size_t other = next_random(&launch->random) % i;
        unsigned item = items[other];
        items[other] = items[i - 1];
        items[i - 1] = item;
    }
}

/* Blocks that pass data by flags, or claim it by an atomic, must work when one
   overtakes another. */
unsigned draw_delay(struct launch *launch)
{
    enum { ONE_IN = 16, LONGEST = 8 };
    struct traits traits = launch->program->traits;
    if (!launch->seed || !(traits.releases || traits.claims) ||
        traits.syncs_grid || next_random(&launch->random) % ONE_IN != 0)
        return 0;
    return 1 + next_random(&launch->random) % LONGEST;
}

/* A seed reorders only blocks that could be resident together, since scans
   that wait for earlier blocks rely on that of a real GPU. */
static uint64_t next_cluster(struct grid *grid)
{
    size_t position = grid->started % grid->capacity;
    uint64_t first = grid->started++ - position;
    if (position == 0) {
        size_t count = LESSER(grid->capacity, grid->total - first);
        for (size_t i = 0; i < count; i++)
            grid->batch[i] = i;
        shuffle(grid->launch, grid->batch, count);
    }
    return grid->range.first + first + grid->batch[position];
}

static void start_next(struct grid *grid)
{
    struct cluster *cluster = grid->spare.count
                                  ? grid->spare.items[--grid->spare.count]
                                  : new_cluster(grid->launch);
    start_cluster(cluster, next_cluster(grid));
    PUSH(grid->waiting, cluster);
}

/* Returns whether the cluster ended, and so left the list. */
static bool give_turn(struct grid *grid, size_t index)
{
    struct cluster *cluster = grid->waiting.items[index];
    while (!run_cluster(cluster)) {
        if (!blocks_are_independent(grid->launch))
            return false;
        /* It waits for no other block, but a seed would go to them next. */
        if (grid->launch->seed)
            stop_speculating(grid->launch);
    }
    end_cluster(cluster);
    PUSH(grid->spare, cluster);
    for (grid->waiting.count--; index < grid->waiting.count; index++)
        grid->waiting.items[index] = grid->waiting.items[index + 1];
    return true;
}

static void run_blocks(struct grid *grid)
{
    size_t next = 0;
    for (;;) {
        if (grid->launch->abandoned)
            grid->total = grid->started;
        if (grid->started < grid->total &&
            grid->waiting.count < grid->capacity) {
            start_next(grid);
            if (give_turn(grid, grid->waiting.count - 1))
                continue;
        } else if (grid->waiting.count == 0) {
            return;
        } else {
            next = (next + 1) % grid->waiting.count;
            if (give_turn(grid, next))
                continue;
        }
        /* The oldest has every other turn, so that if all wait for ever it
           reaches the limit of steps as soon as one block alone would. */
        give_turn(grid, 0);
    }
}

void run_share(struct launch *launch, struct range take(struct launch *))
{
    const struct program *program = launch->program;
    int each = resident_blocks(launch->model, (int)volume(launch->block),
                               program->shared_size + launch->dynamic_shared);
    struct grid grid = {.launch = launch};
    grid.capacity =
        (size_t)GREATER(each, 1) * launch->model->sms / volume(launch->cluster);
    grid.batch = NEW(unsigned, LESSER(grid.capacity, cluster_count(launch)));
    launch->random = launch->seed;
    launch->spare_frames =
        NEW(struct frame *, program->module->functions.count);

    launch->trails = allocate_aligned(TRAILS * sizeof(struct trail));

    do {
        grid.range = take(launch);
        grid.started = 0;
        grid.total = grid.range.end - grid.range.first;
        run_blocks(&grid);
    } while (!launch->abandoned && grid.range.end < cluster_count(launch));

    FOR_EACH (cluster, grid.spare)
        free_cluster(*cluster);
    free_frames(launch);
    while (launch->spare_joins) {
        struct join *join = launch->spare_joins;
        launch->spare_joins = join->outer;
        free(join);
    }
    free(launch->trails);
    free(grid.spare.items);
    free(grid.waiting.items);
    free(grid.batch);
}

static struct range take_all(struct launch *launch)
{
    return (struct range){0, cluster_count(launch)};
}

void run_launch(struct launch *launch)
{
    NOTIFY(launch->sim, launch_begin, launch);
    review_hooks(launch);
    if (!run_speculation(launch)) {
        NOTIFY(launch->sim, share_begin, launch);
        run_share(launch, take_all);
        NOTIFY(launch->sim, share_end, launch, true);
        clear_notes(&launch->notes);
    }
    remember_steps(launch);
    NOTIFY(launch->sim, launch_end, launch);
}
