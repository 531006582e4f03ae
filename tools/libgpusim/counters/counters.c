/* The observer: charges each event to its source line and to its threads. */
#include "../executor/async.h"
#include "../findings/naming.h"
#include "counts.h"
#include "json.h"

#include <stdlib.h>
#include <string.h>

/* One thread's counts, which are added to the launch's once they are kept. */
struct tally {
    struct launch_counts counts;
    uint64_t bulk_sector;        /* the last of this copy, or 0 */
    struct counts *line_cache[]; /* by the number of the instruction */
};

static struct tally *tally_of(const struct launch *share)
{
    return share->notes.slot[SLOT_COUNTERS];
}

static struct launch_counts *counts_of(const struct launch *launch)
{
    return observer_in(launch, SLOT_COUNTERS)->state;
}

static struct counts *line_at(struct launch_counts *counts, struct place place)
{
    FOR_EACH (line, counts->lines)
        if (same_place((*line)->place, place))
            return *line;
    struct counts *line = allocate_aligned(sizeof *line);
    line->place = place;
    PUSH(counts->lines, line);
    return line;
}

static void free_counts(struct launch_counts *counts)
{
    FOR_EACH (line, counts->lines)
        free(*line);
    free(counts->lines.items);
    free(counts->outcomes);
    free_footprint(&counts->touched);
}

/* Code inside the toolkit is charged to the call that led to it. */
static inline struct counts *line_of(const struct step *step)
{
    const struct instruction *in = step->instruction;
    for (const struct frame *frame = step->frame;
         !in->place.file && frame->caller; frame = frame->caller)
        in = frame->call;
    struct tally *tally = tally_of(step->warp->block->launch);
    struct counts **line = &tally->line_cache[in->number];
    if (!*line)
        *line = line_at(&tally->counts, step_place(step));
    return *line;
}

static inline void charge(struct counts *line, const struct step *step,
                          uint32_t lanes, enum work work, unsigned amount)
{
    line->work[work] += (uint64_t)amount * __builtin_popcount(lanes);
    credit_threads(step->warp, SLOT_COUNTERS, lanes, work, amount);
}

struct arithmetic {
    unsigned flops, additions;
};

static struct arithmetic arithmetic_of(const struct instruction *in)
{
    switch (in->opcode) {
    case OP_ADD:
    case OP_SUB:
        return (struct arithmetic){1, 1};
    case OP_FMA:
    case OP_MAD:
        return (struct arithmetic){2, 1};
    case OP_MUL:
    case OP_DIV:
    case OP_RCP:
    case OP_SQRT:
    case OP_RSQRT:
    case OP_SIN:
    case OP_COS:
    case OP_LG2:
    case OP_EX2:
    case OP_TANH:
        return (struct arithmetic){1, 0};
    case OP_ATOM:
    case OP_RED:
        return (struct arithmetic){in->variant == VARIANT_ADD,
                                   in->variant == VARIANT_ADD};
    default:
        return (struct arithmetic){0, 0};
    }
}

static void count_matrix(struct counts *line, const struct instruction *in)
{
    const struct matrix_operation *matrix = in->matrix;
    line->matrix_instructions += in->opcode == OP_MMA || in->opcode == OP_WGMMA;
    uint64_t flops = 2ull * matrix->a.rows * matrix->a.columns * matrix->b.rows;
    line->matrix_flops += flops;
    line->wgmma_flops += in->opcode == OP_WGMMA ? flops : 0;
    line->matrix_loads += in->opcode == OP_LOAD_MATRIX;
    line->matrix_stores += in->opcode == OP_STORE_MATRIX;
}

VECTORISED static void count_instruction(const struct step *step)
{
    struct counts *line = line_of(step);
    line->instructions++;
    line->own_instructions += !step->instruction->in_toolkit;
    line->active_lanes += __builtin_popcount(step->active);
    if (step->instruction->action == DO_MATRIX && step->enabled & 1)
        count_matrix(line, step->instruction);
    if (step->instruction->opcode == OP_BULK)
        line->bulk_copies[step->instruction->async->stores] +=
            __builtin_popcount(step->enabled);
    enum opcode opcode = step->instruction->opcode;
    if (opcode >= OP_COMMIT && opcode <= OP_TIE && step->enabled)
        follow_copies(step);
    struct type type = step->instruction->type;
    if (!is_real(type) && !is_real_pair(type))
        return;
    struct arithmetic done = arithmetic_of(step->instruction);
    done.flops <<= is_pair(type);
    done.additions <<= is_pair(type);
    if (done.flops)
        charge(line, step, step->enabled, WORK_FLOPS, done.flops);
    if (done.additions)
        charge(line, step, step->enabled, WORK_ADDITIONS, done.additions);
}

static bool follows_a_byte(const struct step *step)
{
    const struct instruction *in = step->instruction;
    return in > step->frame->routine->code && in[-1].action == in->action &&
           in[-1].base.number == in->base.number &&
           in[-1].displacement == in->displacement - 1;
}

/* Under -G a memcpy moves a byte at a time. A number counts once, at its first
   byte. */
static uint32_t lanes_at_elements(const struct access *access)
{
    const struct launch *launch = launch_of(access->step);
    uint32_t lanes = access->lanes;
    if (access->size > 1 || !follows_a_byte(access->step))
        return lanes;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t address = access->address[lane];
        struct array array = array_at(launch, access->region[lane], address, 1);
        if (array.shape.of_numbers &&
            (address - array.start) % array.shape.element)
            lanes &= ~(1u << lane);
    }
    return lanes;
}

static void follow_async(const struct step *step, struct mbarrier *barrier)
{
    if (step->instruction->opcode == OP_MBARRIER_WAIT)
        land_at_mbarrier(step->warp, barrier->address);
    tally_of(launch_of(step))->bulk_sector = 0;
}

/* A copy is one request, made by no thread's own load or store. */
static void count_piece(const struct access *access)
{
    struct tally *tally = tally_of(launch_of(access->step));
    struct counts *line = line_of(access->step);
    struct traffic *traffic = &line->traffic[SPACE_GLOBAL][access->mode];
    uint64_t sector =
        access->address[__builtin_ctz(access->lanes)] / SECTOR_BYTES;
    traffic->requests += !tally->bulk_sector;
    traffic->sectors += sector != tally->bulk_sector;
    traffic->bytes += access->size;
    line->bulk_bytes[access->mode != ACCESS_READ] += access->size;
    tally->bulk_sector = sector;
    add_to_footprint(&tally->counts.touched, access);
    add_remote_request(&tally->counts.remote, access);
}

static void count_flight(struct counts *line, const struct access *access)
{
    if (access->step->instruction->opcode == OP_COPY)
        start_copies(access);
    else if (access->mode == ACCESS_READ)
        line->bytes_in_flight += bytes_in_flight(access->step->warp);
}

static void count_access(const struct access *access)
{
    const struct step *step = access->step;
    if (step->instruction->async && access->space == SPACE_GLOBAL)
        count_piece(access);
    if (step->instruction->async || is_compilers_read(access))
        return;
    struct counts *line = line_of(step);
    add_request(&line->traffic[access->space][access->mode], access);
    if (access->space == SPACE_SHARED &&
        launch_of(step)->program->traits.copies_asynchronously)
        count_flight(line, access);
    bool global = access->space == SPACE_GLOBAL;
    if (!global && access->space != SPACE_SHARED)
        return;
    if (global) {
        struct tally *tally = tally_of(step->warp->block->launch);
        add_to_footprint(&tally->counts.touched, access);
        add_remote_request(&tally->counts.remote, access);
    }
    unsigned elements = step->instruction->vector;
    uint32_t lanes = lanes_at_elements(access);
    if (access->mode != ACCESS_WRITE)
        charge(line, step, lanes,
               global ? WORK_GLOBAL_READS : WORK_SHARED_READS, elements);
    if (access->mode != ACCESS_READ)
        charge(line, step, lanes,
               global ? WORK_GLOBAL_WRITES : WORK_SHARED_WRITES, elements);
    if (is_remote(access->region[__builtin_ctz(access->lanes)],
                  step->warp->block)) {
        if (access->mode != ACCESS_WRITE)
            charge(line, step, lanes, WORK_DSMEM_READS, elements);
        if (access->mode != ACCESS_READ)
            charge(line, step, lanes, WORK_DSMEM_WRITES, elements);
    }
    if (access->mode == ACCESS_ATOMIC)
        charge(line, step, access->lanes, WORK_ATOMICS, 1);
}

static void count_branch(const struct step *step, uint32_t taken)
{
    const struct instruction *in = step->instruction;
    if (!in->guard.width && in->action != DO_SWITCH)
        return;
    struct counts *line = line_of(step);
    line->branches++;
    line->divergent_branches += taken != 0 && taken != step->active;
    tally_of(launch_of(step))->counts.outcomes[in->number] |=
        (taken ? JUMPED : 0) | (taken != step->active ? FELL_THROUGH : 0);
}

static void count_barrier(const struct barrier *barrier)
{
    if (barrier->waiters->instruction->action != DO_MATRIX)
        line_of(barrier->waiters)->barriers++;
    if (barrier->whole_block &&
        barrier->block->launch->program->traits.copies_asynchronously)
        land_at_barrier(barrier->block);
}

static void count_cluster_barrier(const struct step *step)
{
    line_of(step)->barriers += leaves_first(step);
}

static void begin_block(struct block *block)
{
    begin_threads(block, SLOT_COUNTERS);
}

static void finish_block(struct block *block)
{
    update_records(block, SLOT_COUNTERS, tally_of(block->launch)->counts.most);
    free_flights(block);
}

static void begin_launch(const struct launch *launch)
{
    *counts_of(launch) = (struct launch_counts){
        .launch = launch,
        .outcomes = allocate(launch->program->instructions.count, 1)};
}

static void begin_share(struct launch *share)
{
    size_t count = share->program->instructions.count;
    share->notes.slot[SLOT_COUNTERS] =
        allocate(sizeof(struct tally) + count * sizeof(struct counts *), 1);
    tally_of(share)->counts.outcomes = allocate(count, 1);
}

static void add_traffic(struct traffic *sum, const struct traffic *part)
{
    sum->requests += part->requests;
    sum->bytes += part->bytes;
    sum->sectors += part->sectors;
    sum->wavefronts += part->wavefronts;
    sum->conflicts += part->conflicts;
}

static void add_counts(struct counts *sum, const struct counts *part)
{
    for (int space = 0; space < SPACE_COUNT; space++)
        for (int mode = 0; mode < MODE_COUNT; mode++)
            add_traffic(&sum->traffic[space][mode],
                        &part->traffic[space][mode]);
    for (int work = 0; work < WORK_COUNT; work++)
        sum->work[work] += part->work[work];
    sum->instructions += part->instructions;
    sum->own_instructions += part->own_instructions;
    sum->active_lanes += part->active_lanes;
    sum->matrix_instructions += part->matrix_instructions;
    sum->matrix_flops += part->matrix_flops;
    sum->wgmma_flops += part->wgmma_flops;
    sum->matrix_loads += part->matrix_loads;
    sum->matrix_stores += part->matrix_stores;
    sum->branches += part->branches;
    sum->divergent_branches += part->divergent_branches;
    sum->barriers += part->barriers;
    sum->bytes_in_flight += part->bytes_in_flight;
    for (int stores = 0; stores < 2; stores++) {
        sum->bulk_copies[stores] += part->bulk_copies[stores];
        sum->bulk_bytes[stores] += part->bulk_bytes[stores];
    }
}

static void finish_share(struct launch *share, bool kept)
{
    struct launch_counts *part = &tally_of(share)->counts;
    if (kept) {
        FOR_EACH (line, part->lines)
            add_counts(line_at(counts_of(share), (*line)->place), *line);
        for (int work = 0; work < WORK_COUNT; work++)
            keep_greater(&counts_of(share)->most[work], part->most[work]);
        merge_outcomes(counts_of(share), part);
        merge_footprints(&counts_of(share)->touched, &part->touched);
        merge_remote_bytes(&counts_of(share)->remote, &part->remote);
    }
    free_counts(part);
}

static int compare_lines(const void *left, const void *right)
{
    struct place a = (*(struct counts *const *)left)->place;
    struct place b = (*(struct counts *const *)right)->place;
    int order = strcmp(a.file ? a.file : "", b.file ? b.file : "");
    return order ? order : (a.line > b.line) - (a.line < b.line);
}

static void give_tables(const struct launch_counts *counts)
{
    const struct gpusim *sim = counts->launch->sim;
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        out_of_memory();
    print_tables(out, counts, sim->options.tables);
    fclose(out);
    give_text(sim, GPUSIM_TABLES, text, length);
    free(text);
}

static void give_json(const struct launch_counts *counts)
{
    const struct launch *launch = counts->launch;
    json_t *object = json_pack("{ss so so}", "kernel", launch->program->name,
                               "grid", dim_as_json(launch->grid), "block",
                               dim_as_json(launch->block));
    set_count(object, "shared_bytes",
              launch->program->shared_size + launch->dynamic_shared);
    if (launch->explicit_cluster)
        json_object_set_new(object, "cluster", dim_as_json(launch->cluster));
    add_counts_to_report(counts, object);
    char *text = json_dumps(object, JSON_COMPACT);
    give_text(launch->sim, GPUSIM_COUNTS, text, text ? strlen(text) : 0);
    free(text);
    json_decref(object);
}

static void finish_launch(const struct launch *launch)
{
    struct launch_counts *counts = counts_of(launch);
    if (counts->lines.count)
        qsort(counts->lines.items, counts->lines.count, sizeof(struct counts *),
              compare_lines);
    FOR_EACH (line, counts->lines)
        add_counts(&counts->total, *line);
    bool ran = launch->outcome != GPUSIM_UNSUPPORTED;
    if (ran && launch->sim->options.tables)
        give_tables(counts);
    if (ran && launch->sim->options.counts)
        give_json(counts);
    free_counts(counts);
}

const struct observer counters_observer = {
    .state_size = sizeof(struct launch_counts),
    .launch_begin = begin_launch,
    .launch_end = finish_launch,
    .share_begin = begin_share,
    .share_end = finish_share,
    .block_begin = begin_block,
    .block_end = finish_block,
    .instruction = count_instruction,
    .before_access = count_access,
    .branch = count_branch,
    .barrier = count_barrier,
    .async = follow_async,
    .cluster_barrier = count_cluster_barrier,
};
