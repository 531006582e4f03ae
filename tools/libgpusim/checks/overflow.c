/* Works out a bad address again, from what its thread still holds, to see
   whether narrow arithmetic overflowed on the way. */
#include "pointers.h"

enum { MAX_STEPS_BACK = 200 };

struct search {
    const struct step *step;
    unsigned lane;
    int steps_left;
    const struct instruction *overflowed;
    bool loaded;
};

struct value {
    bool known;
    uint64_t bits;
    uint64_t exact;   /* had the sums and products been done in 64 bits */
    struct wrap wrap; /* where the two parted, if they did */
};

const struct instruction *only_setter(const struct routine *routine,
                                      int32_t number)
{
    const struct instruction *found = NULL;
    for (size_t i = 0; i < routine->length; i++) {
        const struct instruction *in = &routine->code[i];
        for (int j = 0; j < in->result_count; j++) {
            if (in->results[j].number != number)
                continue;
            if (found || in->result_count > 1 || in->action == DO_UNSUPPORTED)
                return NULL;
            found = in;
        }
    }
    return found;
}

static bool overflows(const struct instruction *in, const uint64_t *sources)
{
    int64_t a = (int32_t)sources[0], b = (int32_t)sources[1], exact = 0;
    if (in->type.size != 4 || is_real(in->type) || has(in, MOD_WIDE | MOD_HI))
        return false;
    if (in->opcode == OP_ADD)
        exact = a + b;
    else if (in->opcode == OP_MUL || in->opcode == OP_MAD)
        exact = a * b + (int32_t)sources[2];
    else if (in->opcode == OP_SHL)
        exact = a * ((int64_t)1 << (b & 31));
    return exact != (int32_t)exact;
}

static uint64_t as_signed(uint64_t bits, unsigned size)
{
    return extend(bits, (struct type){TYPE_SIGNED, size});
}

static struct value known(uint64_t bits, unsigned size)
{
    return (struct value){true, bits, as_signed(bits, size), {0}};
}

/* The optimiser's way to cut a 64-bit number to 32. */
static bool keeps_low_half(const struct instruction *in, const struct value *of)
{
    return in->opcode == OP_AND && in->type.size == 8 &&
           of[1].bits == UINT32_MAX;
}

/* False for a remainder, a mask or the like, after which a wrap is taken to be
   meant, as in a hash. */
static bool work_exactly(const struct instruction *in, const struct value *of,
                         uint64_t *exact)
{
    if (is_real(in->type) || is_real(in->sources[0].type) ||
        has(in, MOD_HI | MOD_SAT))
        return false;
    if (in->opcode == OP_ADD)
        *exact = of[0].exact + of[1].exact;
    else if (in->opcode == OP_SUB)
        *exact = of[0].exact - of[1].exact;
    else if (in->opcode == OP_MUL || in->opcode == OP_MAD)
        *exact = of[0].exact * of[1].exact + of[2].exact;
    else if (in->opcode == OP_SHL)
        *exact = of[0].exact << (of[1].bits & 63);
    else if (in->opcode == OP_MOV || in->opcode == OP_CVT ||
             keeps_low_half(in, of))
        *exact = of[0].exact;
    else
        return false;
    return true;
}

static struct value evaluate(struct search *search,
                             const struct instruction *in, struct value *of)
{
    uint64_t sources[MAX_OPERANDS] = {0}, results[MAX_OPERANDS] = {0};
    unsigned size = in->results[0].type.size;
    struct wrap wrap = {0};
    for (int i = 0; i < in->source_count; i++) {
        if (!of[i].known)
            return (struct value){0};
        sources[i] = of[i].bits;
        /* Only as it is widened does a number show that it was unsigned. */
        if (in->sources[i].type.size < size &&
            (of[i].exact == of[i].bits ||
             of[i].exact == as_signed(of[i].bits, in->sources[i].type.size)))
            of[i] = known(of[i].bits, sizeof(uint64_t));
        wrap = wrap.at ? wrap : of[i].wrap;
    }
    if (!search->overflowed && overflows(in, sources))
        search->overflowed = in;
    in->evaluate(in, sources, results);
    struct value value = known(results[0], size);
    uint64_t exact;
    if (in->opcode == OP_CVTA && of->wrap.at)
        return (struct value){true, value.bits,
                              value.bits + of->exact - of->bits, wrap};
    if (!work_exactly(in, of, &exact) || exact == value.exact)
        return value;
    unsigned narrowest = LESSER(size, in->sources[0].type.size);
    value.exact = exact;
    value.wrap = wrap.at ? wrap : (struct wrap){in, LESSER(narrowest, 4) * 8};
    return value;
}

static struct value value_of(struct search *search, const struct frame *frame,
                             const struct operand *operand);

static struct value read_from(const struct region *region, unsigned lane,
                              size_t offset, struct type type)
{
    uint64_t bits = 0;
    memcpy(&bits, region->data + lane * region->lane_stride + offset,
           LESSER(type.size, sizeof bits));
    return known(extend(bits, type), type.size);
}

/* Optimised code cuts an argument by loading only its low half. */
static struct value argument_of(const struct search *search,
                                const struct instruction *in)
{
    const struct launch *launch = launch_of(search->step);
    struct value value =
        read_from(&launch->arguments, 0, in->displacement, in->type);
    FOR_EACH (each, launch->program->kernel->parameters) {
        if ((int64_t)(*each)->offset != in->displacement ||
            (*each)->size != sizeof(uint64_t) ||
            (*each)->alignment != sizeof(uint64_t))
            continue;
        uint64_t whole = read_from(&launch->arguments, 0, in->displacement,
                                   (struct type){TYPE_BITS, sizeof whole})
                             .bits;
        if (whole != value.exact)
            return (struct value){
                true, value.bits, whole, {in, in->type.size * 8}};
    }
    return value;
}

static struct value parameter_of(struct search *search,
                                 const struct frame *frame,
                                 const struct instruction *in)
{
    struct value value =
        read_from(&frame->parameters, search->lane, in->displacement, in->type);
    const struct instruction *passer = passer_of(frame, in->displacement);
    if (!passer)
        return value;
    struct value passed = value_of(search, frame->caller, passer->sources);
    return passed.known && extend(passed.bits, in->type) == value.bits ? passed
                                                                       : value;
}

static bool still_holds(const struct frame *frame,
                        const struct operand *operand)
{
    /* A temporary's row may have been used again. */
    return operand->number == NO_REGISTER ||
           operand->offset < frame->routine->first_temporary;
}

static struct value load_again(struct search *search, const struct frame *frame,
                               const struct instruction *in)
{
    search->loaded |= in->type.size <= 4;
    if (still_holds(frame, in->results) || !in->base.width)
        return (struct value){0};
    /* What went into this address did not go into the one at fault. */
    struct search aside = *search;
    struct value base = value_of(&aside, frame, &in->base);
    search->steps_left = aside.steps_left;
    uint64_t address = in->window + base.bits + in->displacement;
    const struct region *region =
        memory_find(launch_of(search->step)->sim->memory, address);
    if (!base.known || !region || region->freed ||
        !region_holds(region, address, in->type.size))
        return (struct value){0};
    return read_from(region, 0, address - region->base, in->type);
}

static struct value result_of(struct search *search, const struct frame *frame,
                              const struct instruction *in)
{
    if (in->action == DO_LOAD_ARGUMENT)
        return argument_of(search, in);
    if (in->action == DO_LOAD_PARAMETER)
        return parameter_of(search, frame, in);
    if (in->action == DO_LOAD)
        return load_again(search, frame, in);
    if (!in->evaluate)
        return (struct value){0};
    struct value of[MAX_OPERANDS] = {0};
    for (int i = 0; i < in->source_count; i++)
        of[i] = value_of(search, frame, &in->sources[i]);
    return evaluate(search, in, of);
}

static struct value value_of(struct search *search, const struct frame *frame,
                             const struct operand *operand)
{
    const struct instruction *setter =
        operand->number != NO_REGISTER && search->steps_left-- > 0
            ? only_setter(frame->routine, operand->number)
            : NULL;
    struct value value =
        setter ? result_of(search, frame, setter) : (struct value){0};
    if (value.known)
        value.bits = extend(value.bits, operand->type);
    else if (still_holds(frame, operand))
        value =
            known(read_lane(frame, operand, search->lane), operand->type.size);
    return value;
}

static struct value retrace(struct search *search, const struct step *step,
                            unsigned lane)
{
    *search = (struct search){step, lane, MAX_STEPS_BACK, NULL, false};
    return step->instruction->base.width
               ? value_of(search, step->frame, &step->instruction->base)
               : (struct value){0};
}

const struct instruction *find_overflow(const struct step *step, unsigned lane)
{
    struct search search;
    retrace(&search, step, lane);
    return search.overflowed;
}

bool index_was_loaded(const struct step *step, unsigned lane)
{
    struct search search;
    retrace(&search, step, lane);
    return search.loaded;
}

struct wrap find_wrap(const struct fault *fault)
{
    struct search search;
    struct value base = retrace(&search, fault->step, fault->lane);
    uint64_t meant = fault->address + (base.exact - base.bits);
    const struct region *region =
        memory_find(launch_of(fault->step)->sim->memory, meant)
            ?: fault->region;
    return region && !region->freed && region_holds(region, meant, fault->size)
               ? base.wrap
               : (struct wrap){0};
}
