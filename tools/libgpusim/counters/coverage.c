/* Branch coverage: which ways the program's own conditional branches went. */
#include "counts.h"

#include <jansson.h>

void merge_outcomes(struct launch_counts *sum, const struct launch_counts *part)
{
    for (size_t i = 0; i < sum->launch->program->instructions.count; i++)
        sum->outcomes[i] |= part->outcomes[i];
}

json_t *outcomes_as_json(const struct launch_counts *counts, struct place place)
{
    json_t *list = NULL;
    FOR_EACH (item, counts->launch->program->instructions) {
        const struct instruction *in = *item;
        if (in->action != DO_BRANCH || !in->guard.width || in->in_toolkit ||
            in->implicit || !same_place(in->place, place))
            continue;
        list = list ?: json_array();
        json_array_append_new(list, json_integer(counts->outcomes[in->number]));
    }
    return list;
}
