/* Holds a replacement to its kernel's signature: what the program passes only
   as a pointer to const, it may not write. */
#include "launch.h"

#include <stdlib.h>

enum { MOST_PARAMETERS = 64 };

/* A bit for each such parameter. Demangled, it reads `float const*`. */
static uint64_t const_pointers_of(const char *mangled)
{
    static const char ending[] = " const*";
    enum { LENGTH = sizeof ending - 1 };
    char *full = demangled(mangled);
    uint64_t found = 0;
    int index = 0, depth = 0;
    for (const char *at = full; at && *at && index < MOST_PARAMETERS; at++) {
        if (depth == 0 && *at == '(') {
            found = index = 0;
        } else if (depth == 1 && (*at == ',' || *at == ')')) {
            if (at - full > LENGTH && starts_with(at - LENGTH, ending))
                found |= 1ull << index;
            index++;
        }
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
    }
    free(full);
    return found;
}

static struct region *target_of(const struct ptx_variable *parameter,
                                const void *argument)
{
    uint64_t address;
    if (parameter->size != sizeof address)
        return NULL;
    memcpy(&address, argument, sizeof address);
    return memory_find(sim->memory, address);
}

void guard_inputs(const struct kernel *kernel, void **arguments, bool guarded)
{
    if (!settings()->guards_inputs)
        return;
    const struct ptx_function *function = kernel->program->kernel;
    uint64_t inputs = guarded ? const_pointers_of(kernel->name) : 0;
    size_t count = LESSER(function->parameters.count, MOST_PARAMETERS);
    /* The others come last, since an array may be passed both ways. */
    for (int is_input = true; is_input >= false; is_input--) {
        for (size_t i = 0; i < count; i++) {
            struct region *region =
                target_of(function->parameters.items[i], arguments[i]);
            if (region && (inputs >> i & 1) == (uint64_t)is_input)
                region->is_input = is_input;
        }
    }
}
