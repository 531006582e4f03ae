#include "names.h"

#include "util.h"

#include <stdlib.h>
#include <string.h>

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length,
                     int *status);

/* Under -rdc a static name follows this prefix, and a counted tag of its file.
 */
static const char *without_file_tag(const char *name)
{
    static const char prefix[] = "__nv_static_";
    if (!starts_with(name, prefix))
        return name;
    char *tag;
    size_t length = strtoul(name + strlen(prefix), &tag, 10);
    return strlen(tag) > 2 && length < strlen(tag) - 2 ? tag + length + 2
                                                       : name;
}

char *demangled(const char *mangled)
{
    mangled = without_file_tag(mangled);
    return starts_with(mangled, "_Z")
               ? __cxa_demangle(mangled, NULL, NULL, NULL)
               : NULL;
}

char *source_name_of(const char *mangled)
{
    char *full = demangled(mangled);
    if (!full)
        return text_of("%s", without_file_tag(mangled));

    /* The name is the last word outside all brackets, with its template
       arguments: `void ns::sum<4>(int*)` or `sum(int*)::tile`. */
    const char *start = full, *end = NULL;
    int depth = 0;
    for (const char *at = full; *at; at++) {
        if (depth == 0 && (*at == ' ' || *at == ':')) {
            start = at + 1;
            end = NULL;
        } else if (depth == 0 && *at == '(') {
            end = at;
        }
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
    }
    char *name = copy_text(start, end ? (size_t)(end - start) : strlen(start));
    free(full);
    return name;
}
