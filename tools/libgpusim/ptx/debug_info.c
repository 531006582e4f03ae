/* Gives variables and registers the names and shapes that messages need. */
#include "dwarf.h"
#include "reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TYPE_DEPTH = 32 };

static const char *format_of(const struct dwarf_entry *type)
{
    const struct narrow *narrow = narrow_in_type(type->name);
    if (narrow)
        return narrow->name;
    if (type->encoding == IS_UNSIGNED)
        return type->size == 4 ? "u32" : NULL;
    if (type->encoding != IS_SIGNED && type->encoding != IS_SIGNED_CHAR)
        return NULL;
    return type->size == 1   ? "s8"
           : type->size == 2 ? "s16"
           : type->size == 4 ? "s32"
                             : NULL;
}

/* With `pointed`, describes what a pointer points to. */
static struct shape shape_of(const struct dwarf_entry *type, bool pointed)
{
    struct shape shape = {0};
    for (int i = 0; type && i < MAX_TYPE_DEPTH && !shape.element; i++) {
        if (type->tag == TAG_POINTER || type->tag == TAG_REFERENCE ||
            type->tag == TAG_RVALUE_REFERENCE) {
            shape.element = pointed ? 0 : sizeof(uint64_t);
            pointed = false;
        } else if (type->tag == TAG_ARRAY) {
            for (const struct dwarf_entry *range = type + 1;
                 range->tag == TAG_SUBRANGE; range++) {
                if (shape.rank == MAX_RANK)
                    return (struct shape){0};
                shape.extent[shape.rank++] = range->count;
            }
        } else if (type->size) {
            shape.format = format_of(type);
            shape.of_numbers = type->tag == TAG_BASE_TYPE || shape.format;
            return pointed ? (struct shape){0}
                           : (shape.element = type->size, shape);
        }
        type = type->type;
    }
    return shape;
}

static size_t bytes_in(struct shape shape)
{
    size_t size = shape.element;
    for (int i = 0; i < shape.rank; i++)
        size *= shape.extent[i];
    return size;
}

static void name_home(const struct dwarf_entry *entry, const struct home *home)
{
    const char *name = entry->origin->name;
    struct shape shape = shape_of(entry->origin->type, false);
    if (home->kind == HOME_REGISTER && entry->function) {
        entry->function->registers.items[home->number].source_name = name;
    } else if (home->kind == HOME_VARIABLE &&
               home->variable->space != SPACE_PARAMETER) {
        home->variable->source_name = name;
        home->variable->shape = shape;
    } else if (home->kind == HOME_LOCAL && entry->function) {
        struct ptx_local local = {name, shape, home->number, bytes_in(shape)};
        PUSH(entry->function->locals, local);
    }
}

static void name_parameters(const struct dwarf_entry *subprogram)
{
    const struct ptx_function *function = subprogram->function;
    size_t count = 0;
    FOR_EACH_CHILD (entry, subprogram) {
        if (entry->tag != TAG_PARAMETER || count == function->parameters.count)
            continue;
        struct ptx_variable *own = function->parameters.items[count++];
        own->source_name = entry->origin->name;
        own->shape = shape_of(entry->origin->type, true);
    }
}

void apply_debug_info(struct reader *reader)
{
    struct dwarf *dwarf = read_dwarf(reader);
    PUSH(reader->module->debug_files, dwarf);
    const struct ptx_function *function = NULL;
    FOR_EACH (entry, dwarf->entries) {
        if (entry->function && entry->function != function)
            name_parameters(entry);
        function = entry->function;
        if ((entry->tag == TAG_VARIABLE || entry->tag == TAG_PARAMETER) &&
            entry->origin->name)
            FOR_EACH (home, entry->homes)
                name_home(entry, home);
    }
}

/* A function's variable is mangled as _ZZ, the function, E and its own name. */
static bool declares(const struct ptx_function *function, const char *variable)
{
    const char *name = function->name;
    char *prefix = starts_with(name, "_Z")
                       ? text_of("_ZZ%sE", name + 2)
                       : text_of("_ZZ%zu%sE", strlen(name), name);
    bool is_own = starts_with(variable, prefix);
    free(prefix);
    return is_own;
}

/* A shape that two variables of that name and size disagree on is unknown. */
static struct shape shape_in(const struct dwarf *twin,
                             const struct ptx_variable *variable, bool anywhere)
{
    struct shape found = {0};
    FOR_EACH (entry, twin->entries) {
        const char *name = entry->origin->name;
        if (entry->tag != TAG_VARIABLE || !entry->function || !name ||
            strcmp(name, variable->source_name) != 0 ||
            !(anywhere || declares(entry->function, variable->name)))
            continue;
        struct shape shape = shape_of(entry->origin->type, false);
        if (bytes_in(shape) != variable->size)
            continue;
        if (found.element &&
            memcmp(found.extent, shape.extent, sizeof shape.extent) != 0)
            return (struct shape){0};
        found = shape;
    }
    return found;
}

void ptx_shape_shared(struct ptx_module *module, const struct ptx_module *twin)
{
    FOR_EACH (each, module->variables) {
        struct ptx_variable *variable = *each;
        if (variable->space != SPACE_SHARED || !variable->source_name)
            continue;
        /* An inlined function's variables are listed under its callers. */
        for (int anywhere = false; anywhere <= true; anywhere++)
            FOR_EACH (file, twin->debug_files)
                if (!variable->shape.element)
                    variable->shape = shape_in(*file, variable, anywhere);
    }
}
