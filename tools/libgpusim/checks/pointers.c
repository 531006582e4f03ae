#include "pointers.h"

#include <stdlib.h>

enum root_kind {
    ROOT_UNSEEN,
    ROOT_LOST,
    ROOT_PARAMETER,
    ROOT_FRAME,
    ROOT_VARIABLE
};

/* What a register points into, wherever in its routine it is used. */
struct root {
    enum root_kind kind;
    uint32_t offset; /* among the locals or the parameters */
};

static struct root root_of(const struct root *registers,
                           const struct operand *operand)
{
    if (operand->width != sizeof(uint64_t) || operand->bank != BANK_FRAME)
        return (struct root){ROOT_LOST, 0};
    if (operand->number != NO_REGISTER)
        return registers[operand->number];
    return (struct root){operand->offset == ROW_LOCALS ? ROOT_FRAME : ROOT_LOST,
                         0};
}

static struct root either(struct root a, struct root b)
{
    if (a.kind == ROOT_UNSEEN || b.kind == ROOT_UNSEEN)
        return a.kind == ROOT_UNSEEN ? b : a;
    bool same = a.kind == b.kind && a.offset == b.offset;
    return same ? a : (struct root){ROOT_LOST, 0};
}

/* nvcc takes a variable's address as the frame's plus a constant. A parameter
   may be the index, and not the pointer; it then leads nowhere. */
static struct root root_of_sum(const struct frame *frame,
                               const struct instruction *in, struct root a,
                               struct root b)
{
    if (a.kind == ROOT_UNSEEN || b.kind == ROOT_UNSEEN)
        return (struct root){ROOT_UNSEEN, 0};
    if (a.kind == ROOT_FRAME && in->sources[1].bank == BANK_CONSTANT)
        return (struct root){ROOT_VARIABLE,
                             (uint32_t)read_lane(frame, &in->sources[1], 0)};
    return b.kind > a.kind ? b : a;
}

static struct root root_of_result(const struct frame *frame,
                                  const struct root *registers,
                                  const struct instruction *in)
{
    struct root a = root_of(registers, &in->sources[0]);
    struct root b = root_of(registers, &in->sources[1]);
    if (in->action == DO_LOAD_PARAMETER && in->vector == 1)
        return (struct root){ROOT_PARAMETER, (uint32_t)in->displacement};
    if (in->opcode == OP_MOV || in->opcode == OP_CVTA)
        return a;
    if (in->opcode == OP_SELP)
        return either(a, b);
    if (in->opcode == OP_ADD)
        return root_of_sum(frame, in, a, b);
    return (struct root){ROOT_LOST, 0};
}

static bool learn(const struct frame *frame, struct root *registers,
                  const struct instruction *in)
{
    bool changed = false;
    for (int i = 0; in->action != DO_UNSUPPORTED && i < in->result_count; i++) {
        if (in->results[i].number == NO_REGISTER)
            continue;
        struct root *known = &registers[in->results[i].number];
        struct root root = either(*known, root_of_result(frame, registers, in));
        changed |= root.kind != known->kind;
        *known = root;
    }
    return changed;
}

/* Of each instruction's address, or else of the parameter that it passes. */
static void find_roots(const struct frame *frame, struct root *roots)
{
    const struct routine *routine = frame->routine;
    const struct instruction *end = routine->code + routine->length;
    struct root *registers =
        NEW(struct root, routine->function->registers.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (const struct instruction *in = routine->code; in < end; in++)
            changed |= learn(frame, registers, in);
    }
    for (const struct instruction *in = routine->code; in < end; in++) {
        if (in->action == DO_UNSUPPORTED)
            continue;
        roots[in->number] =
            root_of(registers, in->base.width ? &in->base : in->sources);
        if (roots[in->number].kind == ROOT_UNSEEN)
            roots[in->number].kind = ROOT_LOST;
    }
    free(registers);
}

const struct instruction *passer_of(const struct frame *frame, size_t offset)
{
    if (!frame->caller)
        return NULL;
    const struct ptx_function *callee = frame->routine->function;
    const struct call *call = frame->call->call;
    size_t count = LESSER(callee->parameters.count, call->arguments.count);
    for (size_t i = 0; i < count; i++) {
        size_t within = offset - callee->parameters.items[i]->offset;
        if (within >= callee->parameters.items[i]->size)
            continue;
        int64_t slot = (int64_t)(call->arguments.items[i].offset + within);
        for (const struct instruction *in = frame->call;
             in-- > frame->caller->routine->code && in->action != DO_CALL;)
            if (in->action == DO_STORE_PARAMETER && in->displacement == slot)
                return in;
    }
    return NULL;
}

/* Variables whose lives do not overlap may share their place. */
static const struct ptx_local *array_from(const struct ptx_function *function,
                                          size_t offset)
{
    const struct ptx_local *largest = NULL;
    FOR_EACH (local, function->locals)
        if (local->offset == offset &&
            local->size > (largest ? largest->size : 0))
            largest = local;
    return largest && largest->shape.rank ? largest : NULL;
}

struct target target_of(const struct step *step)
{
    struct launch *launch = launch_of(step);
    void **slot = &launch->notes.slot[SLOT_LOCALS];
    if (!*slot)
        *slot = NEW(struct root, launch->program->instructions.count);
    struct root *roots = *slot;
    const struct frame *frame = step->frame;
    for (const struct instruction *in = step->instruction; in;) {
        if (roots[in->number].kind == ROOT_UNSEEN)
            find_roots(frame, roots);
        struct root root = roots[in->number];
        if (root.kind == ROOT_VARIABLE)
            return (struct target){
                frame, array_from(frame->routine->function, root.offset)};
        if (root.kind != ROOT_PARAMETER)
            return (struct target){root.kind == ROOT_FRAME ? frame : NULL,
                                   NULL};
        in = passer_of(frame, root.offset);
        frame = frame->caller;
    }
    return (struct target){0};
}
