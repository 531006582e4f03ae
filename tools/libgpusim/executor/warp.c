/* The loop that runs a warp's instructions. */
#include "executor.h"

static void evaluate(const struct step *step)
{
    const struct instruction *in = step->instruction;
    uint64_t sources[MAX_OPERANDS] = {0}, results[MAX_OPERANDS] = {0};
    FOR_EACH_LANE (lane, step->enabled) {
        for (int i = 0; i < in->source_count; i++)
            sources[i] = read_lane(step->frame, &in->sources[i], lane);
        if (!in->evaluate)
            *results = ask_of_address(step, sources);
        else
            in->evaluate(in, sources, results);
        for (int i = 0; i < in->result_count; i++)
            write_lane(step->frame, &in->results[i], lane, results[i]);
    }
}

static void give_to_all(const struct step *step, uint64_t value)
{
    FOR_EACH_LANE (lane, step->enabled)
        write_lane(step->frame, &step->instruction->results[0], lane, value);
}

static void refuse_instruction(const struct step *step)
{
    struct launch *launch = launch_of(step);
    if (stop_speculating(launch))
        return;
    set_error(launch->sim, step_place(step),
              "gpusim cannot run %s in kernel %s",
              step->instruction->unsupported, launch->program->name);
    launch->outcome = GPUSIM_UNSUPPORTED;
    launch->abandoned = true;
}

/* Another block may act between any two steps of a protocol. */
static void risk_delay(struct path *path, struct block *block)
{
    if (block->delay == 0 && (block->delay = draw_delay(block->launch)) > 0)
        path->state = PATH_YIELDED;
}

/* Returns the lanes whose threads end here. */
static uint32_t execute(struct path *path, struct step *step)
{
    const struct instruction *in = step->instruction;
    struct block *block = step->warp->block;
    if (!step->enabled && in->action != DO_BRANCH)
        return 0;
    switch (in->action) {
    case DO_EVALUATE:
        evaluate(step);
        return 0;
    case DO_LOAD:
    case DO_STORE:
    case DO_ATOMIC:
        if (in->action == DO_ATOMIC || in->order != ORDER_PLAIN)
            risk_delay(path, block);
        return access_memory(step);
    case DO_LOAD_ARGUMENT:
    case DO_LOAD_PARAMETER:
    case DO_STORE_PARAMETER:
        pass_parameter(step);
        return 0;
    case DO_TEXTURE:
        return fetch_texture(step);
    case DO_SURFACE:
        return address_surface(step);
    case DO_ASYNC:
        return run_async(step);
    case DO_FENCE:
        NOTIFY(block->launch->sim, fence, step);
        risk_delay(path, block);
        return 0;
    case DO_CLOCK:
        give_to_all(step, block->steps);
        return 0;
    case DO_ACTIVE_MASK:
        give_active_mask(step);
        return 0;
    case DO_BRANCH:
        branch(path, step);
        return 0;
    case DO_RETURN:
        return_from_routine(path, step);
        return 0;
    case DO_TRAP:
        set_outcome(block->launch, GPUSIM_TRAP);
        return step->enabled;
    case DO_EXIT:
        return step->enabled;
    case DO_MATRIX:
        return step->enabled == ALL_LANES && in->opcode != OP_WGMMA_WAIT
                   ? run_matrix(step)
                   : control(path, step);
    case DO_SWITCH:
    case DO_CALL:
    case DO_BARRIER:
    case DO_COLLECTIVE:
        return control(path, step);
    case DO_UNSUPPORTED:
        refuse_instruction(step);
        return step->enabled;
    default:
        return 0;
    }
}

/* Most of a debug build is sums, which need less than run_step does. */
static inline void run_watched_sums(struct warp *warp, struct path *path,
                                    const struct instruction *stop)
{
    struct block *block = warp->block;
    struct step step = {warp, path->frame, NULL, path->lanes, path->lanes};
    const struct instruction *in = path->next;
    for (; in != stop && in->action == DO_COMPUTE && !in->guard.width; in++) {
        step.instruction = in;
        block->steps++;
        for (step_hook **hook = block->launch->watched.instructions; *hook;
             hook++)
            (*hook)(&step);
        compute(step.frame, in, step.active);
    }
    path->next = in;
}

/* Returns the lanes whose threads end. */
static inline uint32_t run_step(struct warp *warp, struct path *path)
{
    const struct instruction *in = path->next++;
    struct step step = {warp, path->frame, in, path->lanes, path->lanes};
    if (in->guard.width)
        step.enabled &= predicate_of(path->frame, &in->guard);
    warp->block->steps++;
    for (step_hook **hook = warp->block->launch->watched.instructions;
         *hook && !in->implicit; hook++)
        (*hook)(&step);
    if (in->action != DO_COMPUTE)
        return in->follows ? follow_trail(&step) : execute(path, &step);
    compute(path->frame, in, step.enabled);
    return 0;
}

static void run_path(struct warp *warp, struct path path)
{
    while (path.state == PATH_READY) {
        const struct instruction *stop =
            path.join && path.frame == path.join->frame ? path.join->at : NULL;
        uint32_t ended = 0;
        if (is_watched(warp->block->launch))
            run_watched_sums(warp, &path, stop);
        else
            ended = run_straight(warp, &path, stop);
        if (!ended && path.next != stop)
            ended = run_step(warp, &path);
        else if (!ended && !arrive(warp, &path))
            return;
        if (ended)
            end_lanes(warp, &path, ended);
        if (!path.lanes)
            return;
    }
    add_path(warp, path);
}

static int last_in_state(const struct warp *warp, enum path_state state)
{
    int index = warp->path_count - 1;
    while (index >= 0 && warp->paths[index].state != state)
        index--;
    return index;
}

bool run_paths(struct warp *warp)
{
    for (int i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == PATH_YIELDED)
            warp->paths[i].state = PATH_READY;

    while (warp->path_count > 0 && !warp->block->launch->abandoned) {
        int ready = last_in_state(warp, PATH_READY);
        if (ready >= 0) {
            run_path(warp, take_path(warp, ready));
            continue;
        }
        if (hold_meetings(warp, false))
            continue;
        /* A long loop that waits for nobody is worth waiting for. */
        if (last_in_state(warp, PATH_YIELDED) >= 0 && !warp->spinning)
            break;
        if (!release_joins(warp))
            break;
    }
    return last_in_state(warp, PATH_YIELDED) >= 0;
}
