/* --replace KERNEL=FILE: runs the PTX in FILE in place of the program's own
   code for the source file that defines KERNEL. */
#include "replace.h"

#include "../channel/journal.h"
#include "../channel/settings.h"

#include <stdio.h>
#include <stdlib.h>

static struct ptx_module *read_module(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "re");
    if (!file || getdelim(&text, &capacity, '\0', file) <= 0)
        stop_unsupported((struct place){0}, "there is no PTX to read in %s",
                         path);
    fclose(file);
    struct ptx_module *module = NEW(struct ptx_module, 1);
    if (!ptx_link(module, text))
        stop_unsupported((struct place){0}, "%s", module->error);
    free(text);
    return module;
}

/* The program passes the arguments that it was compiled for. */
static bool same_parameters(const struct ptx_function *a,
                            const struct ptx_function *b)
{
    bool same = a->parameters.count == b->parameters.count;
    for (size_t i = 0; same && i < a->parameters.count; i++)
        same = a->parameters.items[i]->size == b->parameters.items[i]->size;
    return same;
}

struct ptx_function *counterpart_in(const struct ptx_module *module,
                                    const char *name)
{
    char *plain = source_name_of(name);
    struct ptx_function *found = ptx_find_function(module, name);
    if (!found && settings()->replacement)
        found = ptx_find_function(module, plain);
    free(plain);
    return found;
}

struct ptx_module *replacement_for(struct ptx_module *own)
{
    const char *kernel = settings()->replaced_kernel;
    const char *path = settings()->replacement;
    if (!kernel || !path || !ptx_find_kernel(own, kernel))
        return own;
    struct ptx_module *other = read_module(path);
    if (settings()->twin)
        ptx_shape_shared(other, read_module(settings()->twin));
    FOR_EACH (each, own->functions) {
        const struct ptx_function *old = *each;
        const struct ptx_function *new = counterpart_in(other, old->name);
        if (old->is_kernel && old->defined &&
            !(new &&new->is_kernel &&same_parameters(old, new)))
            stop_unsupported(
                (struct place){0},
                "%s has no kernel %s with the program's parameters", path,
                source_name_of(old->name));
    }
    return other;
}
