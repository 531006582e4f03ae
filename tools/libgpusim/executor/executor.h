/* What the executor's files share. */
#ifndef GPUSIM_EXECUTOR_H
#define GPUSIM_EXECUTOR_H

#include "device.h"
#include "speculation.h"

/* A frame's locals and its parameters each have a slot of the local window. */
enum { LOCAL_SLOT_SHIFT = 40 };

/* How many steps a warp, or a block that polls memory, has before another. */
enum { TURN_STEPS = 1 << 16 };

/* What holds within every GROUP, when all of a warp's lanes take part. */
enum pattern { SCATTERED, BROADCAST, ADJACENT };

/* Where each lane's bytes lie. Idle lanes may have any offset. */
struct spread {
    _Alignas(ROW_ALIGNMENT) uint32_t offset[WARP_SIZE];
    uint32_t lanes;
    uint32_t lowest, highest; /* of the offsets that count */
    enum pattern pattern;
};

/* What an access found, for the loads that follow it. */
struct trail {
    struct spread spread;
    struct region *region; /* NULL unless every lane was inside it */
    int64_t displacement;
};

enum block_turn { BLOCK_ENDED, BLOCK_YIELDED, BLOCK_AT_CLUSTER_BARRIER };

/* block.c */
void fill_row(struct warp *warp, enum special special, uint32_t value);
void fill_rows(struct warp *warp, enum special first, struct dim value);
struct block *new_block(struct launch *launch, struct cluster *cluster,
                        unsigned rank);
void start_block(struct block *block, uint64_t number);
enum block_turn run_block(struct block *block);
void end_block(struct block *block);
void free_block(struct block *block);
void raise_fault(struct fault fault);
void report_hang(struct block *block, struct hang hang);

/* cluster.c: returns whether the cluster has ended; otherwise it is waiting. */
bool run_cluster(struct cluster *cluster);
struct cluster *new_cluster(struct launch *launch);
void start_cluster(struct cluster *cluster, uint64_t number);
void end_cluster(struct cluster *cluster);
void free_cluster(struct cluster *cluster);
void fill_cluster_rows(struct warp *warp);
/* The result of mapa, getctarank or isspacep. */
uint64_t ask_of_address(const struct step *step, const uint64_t *sources);
/* Has no warp if no lane of the block is there. */
struct step step_at_cluster_barrier(const struct block *block);

/* grid.c. A share runs the clusters that `take` gives it, a range at a time. */
struct range {
    uint64_t first, end;
};

void run_share(struct launch *launch, struct range take(struct launch *));
/* Leaves the order alone when there is no seed. */
void shuffle(struct launch *launch, unsigned *items, size_t count);
/* The turns that a block is to miss after a barrier, which are usually none. */
unsigned draw_delay(struct launch *launch);

/* speculation.c: returns whether the launch was tried, and nothing went wrong.
 */
bool run_speculation(struct launch *launch);
void remember_steps(const struct launch *launch);
/* Called as a block runs, to start more threads or to stop this one. */
void mind_speculation(const struct block *block);

/* claims.c */
struct region *borrow_region(struct launch *launch, struct region *original);
void claim_run(struct launch *share, struct region *region, size_t offset,
               size_t size, bool writes);
void claim_access(const struct access *access);
void finish_claims(const struct block *block);

/* warp.c: runs until each path has ended, is waiting, or has yielded. Returns
   whether one has yielded. */
bool run_paths(struct warp *warp);

/* Whether any warp has threads left, and has yielded for either reason. */
enum { SOME_LIVE = 1, SOME_WORK = 2, SOME_SPIN = 4 };

/* straight.c */
unsigned run_warps(struct block *block, const unsigned *order);
void run_settled(struct warp *warp);
void compute_some(const struct frame *frame, const struct instruction *in,
                  uint32_t lanes);
/* Runs what needs no other path, up to `stop`, while nothing watches the
   instructions. Returns the lanes that must stop. */
uint32_t run_straight(struct warp *warp, struct path *path,
                      const struct instruction *stop);

/* paths.c */
void add_path(struct warp *warp, struct path path);
struct path take_path(struct warp *warp, int index);
void open_join(struct warp *warp, struct path *path,
               const struct instruction *at);
bool arrive(struct warp *warp, struct path *path);
bool release_joins(struct warp *warp);
void end_lanes(struct warp *warp, struct path *path, uint32_t lanes);
struct step step_of(struct warp *warp, const struct path *path);

/* frames.c */
struct frame *make_frame(const struct program *program,
                         const struct routine *routine);
void free_frame(struct frame *frame);
struct frame *new_frame(struct warp *warp, const struct routine *routine,
                        struct frame *caller, uint32_t lanes);
void leave_frame(struct launch *launch, struct frame *frame, uint32_t lanes);
void free_frames(struct launch *launch);
void enter_routine(struct path *path, const struct step *step,
                   const struct routine *routine);
void return_from_routine(struct path *path, const struct step *step);

/* flow.c and access.c. These, and run_builtin, return the lanes that must
   stop. */
void branch(struct path *path, const struct step *step);
uint32_t control(struct path *path, struct step *step);
uint32_t access_memory(const struct step *step);
uint32_t load_words_of_warp(const struct step *step);
uint32_t store_words_of_warp(const struct step *step);
uint32_t follow_trail(const struct step *step);
void pass_parameter(const struct step *step);

/* texture.c, likewise. */
uint32_t fetch_texture(const struct step *step);
uint32_t address_surface(const struct step *step);

/* matrix.c: the first is for a whole warp, and the second for its waiting
   paths, as hold_meetings is. */
uint32_t run_matrix(const struct step *step);
bool meet_at_matrix(struct warp *warp, int first, bool force);
void stop_paths(struct warp *warp, uint32_t lanes);

/* warpgroup.c: for warps at a wgmma.wait_group. The second stops one whose
   fellows cannot come. Each returns whether anything has changed. */
bool release_warpgroups(struct block *block);
bool abandon_warpgroup(const struct step *step);

/* mbarrier.c, likewise. */
uint32_t run_async(const struct step *step);

/* regions.c */
enum space space_of(const struct launch *launch, uint64_t address);
struct region *find_region(const struct step *step, uint64_t address);
/* The bytes at an address, or NULL after reporting a fault. */
uint8_t *locate(const struct step *step, unsigned lane, uint64_t address,
                unsigned size, enum access_mode mode, struct region **region);

uint32_t run_builtin(const struct step *step);
uint64_t device_printf(const struct step *step, unsigned lane, uint64_t format,
                       uint64_t arguments, bool *faulted);
char *read_string(const struct step *step, unsigned lane, uint64_t address);
void append_output(struct output *output, const char *text, size_t length);

/* Each returns whether it let any thread go on. */
bool release_barriers(struct block *block);
bool release_cluster_barrier(struct block *block);
bool hold_meetings(struct warp *warp, bool force);
/* Holds the meeting at once if the step's own lanes are enough. */
bool meet_alone(const struct step *step);
void give_active_mask(const struct step *step);

static inline struct region *find_shared(const struct block *block,
                                         uint64_t address)
{
    /* Only the low word counts, so that an index which has wrapped round still
       leads to its array. */
    size_t count = block->launch->program->shared.count;
    size_t slot = ((uint32_t)address + (1u << (SHARED_SLOT_SHIFT - 1))) >>
                  SHARED_SLOT_SHIFT;
    if (slot >= 1 && slot <= count)
        return &block->shared[slot - 1];
    return count == 1 ? block->shared : NULL;
}

static inline void show_to_observers(const struct access *access)
{
    for (access_hook *const *hook = launch_of(access->step)->watched.accesses;
         *hook; hook++)
        (*hook)(access);
}

/* Comes before each access is made. */
static inline void announce(const struct access *access)
{
    if (access->space == SPACE_GLOBAL && launch_of(access->step)->speculation)
        claim_access(access);
    show_to_observers(access);
}

static inline bool is_writable(const struct region *region)
{
    return region->space != SPACE_CONSTANT &&
           region->space != SPACE_PARAMETER && !region->is_input;
}

static inline bool permits(const struct region *region, enum access_mode mode)
{
    return !region->freed && (mode == ACCESS_READ || is_writable(region)) &&
           (mode != ACCESS_ATOMIC || region->space != SPACE_LOCAL);
}

/* Whether a loop may go round, so many steps from now, with nothing for flow.c
   to note. */
static inline bool loops_freely(const struct warp *warp, uint64_t steps)
{
    steps += warp->block->steps;
    return !warp->polled && steps < warp->turn_ends &&
           steps < warp->block->launch->max_steps / 2;
}

static inline bool is_watched(const struct launch *launch)
{
    return launch->watched.instructions[0] || launch->watched.branches[0];
}

static inline void set_outcome(struct launch *launch,
                               enum gpusim_outcome outcome)
{
    stop_speculating(launch);
    if (launch->outcome == GPUSIM_FINISHED)
        launch->outcome = outcome;
}

static inline void write_lane(const struct frame *frame,
                              const struct operand *operand, unsigned lane,
                              uint64_t value)
{
    void *row = row_of(frame, operand);
    uint32_t *words = row;
    if (operand->width == WIDTH_PREDICATE)
        *words = (*words & ~(1u << lane)) | (uint32_t)(value & 1) << lane;
    else if (operand->width == 4)
        words[lane] = (uint32_t)extend(value, operand->type);
    else
        ((uint64_t *)row)[lane] = extend(value, operand->type);
}

static inline void compute_all(const struct frame *frame,
                               const struct instruction *in, void *row)
{
    in->compute(row, row_of(frame, &in->sources[0]),
                row_of(frame, &in->sources[1]), row_of(frame, &in->sources[2]));
}

static inline void compute(const struct frame *frame,
                           const struct instruction *in, uint32_t lanes)
{
    /* Lanes that are not in the frame have nothing there to lose. */
    if (__builtin_expect(in->is_temporary || lanes == frame->lanes, true))
        compute_all(frame, in,
                    frame->banks[BANK_FRAME] + in->results[0].offset);
    else
        compute_some(frame, in, lanes);
}

static inline uint8_t *parameters_of(const struct frame *frame, unsigned lane)
{
    return frame->parameters.data + lane * frame->parameters.lane_stride;
}

#endif
