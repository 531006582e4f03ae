#include "../ptx/async.h"
#include "program.h"

#include <string.h>

static unsigned format_of(struct type type)
{
    if (type.kind == TYPE_HALF || type.kind == TYPE_HALF_PAIR)
        return FORMAT_HALF;
    if (type.kind == TYPE_BFLOAT || type.kind == TYPE_BFLOAT_PAIR)
        return FORMAT_BFLOAT;
    bool is_float = type.kind == TYPE_FLOAT || type.kind == TYPE_FLOAT_PAIR;
    return is_float ? FORMAT_FLOAT : 0;
}

static bool tests_alignment(const struct program *program,
                            const struct instruction *in)
{
    if ((in->opcode != OP_AND && in->opcode != OP_REM) || in->type.size != 8 ||
        in->in_toolkit || in->sources[1].bank != BANK_CONSTANT)
        return false;
    size_t index = in->sources[1].offset / sizeof(uint64_t);
    int64_t constant = (int64_t)program->constants.items[index];
    return constant >= -16 && constant <= 16;
}

struct traits traits_of(const struct program *program)
{
    struct traits traits = {0};
    traits.uses_clusters = program->specials >> SPECIAL_CLUSTERID_X != 0;
    FOR_EACH (each, program->instructions) {
        const struct instruction *in = *each;
        if (in->action == DO_UNSUPPORTED)
            continue;
        if (in->evaluate && in->opcode != OP_MOV)
            traits.formats |= format_of(in->type);
        traits.copies_asynchronously |= in->opcode == OP_COPY;
        traits.has_warpgroups |=
            in->opcode == OP_WGMMA || in->opcode == OP_WGMMA_WAIT;
        /* This is how cooperative groups arrive at the grid's barrier. */
        traits.syncs_grid |=
            strcmp(in->spelling, "atom.add.release.gpu.u32") == 0;
        traits.uses_clusters |= is_cluster_barrier(in);
        traits.maps_ranks |=
            in->opcode == OP_MAPA || (in->async && in->async->multicasts);
        traits.copies_in_bulk |= in->opcode == OP_BULK;
        traits.copies_boxes |= in->async && in->async->rank;
        traits.releases |=
            in->scope == SCOPE_DEVICE && !is_cluster_barrier(in) &&
            (in->action == DO_FENCE || in->order >= ORDER_RELEASE);
        traits.claims |=
            in->action == DO_ATOMIC && in->variant != VARIANT_ADD &&
            in->variant != VARIANT_INC && in->variant != VARIANT_DEC &&
            in->space != SPACE_SHARED && in->scope == SCOPE_DEVICE;
        traits.allocates |= in->call && (in->call->builtin == BUILTIN_MALLOC ||
                                         in->call->builtin == BUILTIN_FREE);
        traits.tests_alignment |= tests_alignment(program, in);
    }
    for (size_t i = 0; i < program->module->functions.count; i++) {
        const struct ptx_function *function = program->routines[i].function;
        if (!function)
            continue;
        traits.has_locals |= function->local_size &&
                             (function->place.file || !program->module->debug);
        /* Before sm_80 this format has no instructions of its own. */
        if (strstr(function->name, "bfloat16"))
            traits.formats |= FORMAT_BFLOAT;
    }
    return traits;
}
