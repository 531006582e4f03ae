/* Puts what nvcc, ptxas and the linker say into one form, at the answer's own
   lines. */
#include "answer.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>

enum { MOST_ERRORS = 3, LONGEST_LINE = 200, MOST_GROUPS = 6 };

/* Gives the text of each group in `groups`, counting from 1. */
static bool matches(const char *pattern, const char *line, char **groups)
{
    regex_t regex;
    regmatch_t found[MOST_GROUPS];
    regcomp(&regex, pattern, REG_EXTENDED);
    bool matched = regexec(&regex, line, MOST_GROUPS, found, 0) == 0;
    regfree(&regex);
    for (int i = 0; matched && i < MOST_GROUPS; i++)
        groups[i] = copy_text(line + GREATER(found[i].rm_so, 0),
                              found[i].rm_eo - found[i].rm_so);
    return matched;
}

char *plain_name(const char *mangled)
{
    if (!starts_with(mangled, "_Z"))
        return text_of("%s", mangled);
    char *name;
    size_t length = strtoul(mangled + strcspn(mangled, "123456789"), &name, 10);
    return copy_text(name, length);
}

char *line_of(const char *source, int number)
{
    char *line = NULL;
    while (number-- > 0 && (line = next_line(&source)))
        continue;
    return line;
}

char *quoted_line(const struct answer *answer, int line)
{
    const char *text = line_of(answer->source, line);
    text = text ? text + strspn(text, " \t") : "";
    if (!*text)
        return text_of("%s", "");
    return printable(text_of("%5d | %.*s\n", line, LONGEST_LINE, text));
}

/* The start of the line on which a function is first named. */
static const char *find_function(const char *source, const char *name)
{
    for (const char *at = source; (at = strstr(at, name)); at++) {
        const char *after = at + strlen(name);
        if (after[strspn(after, " \t\n")] != '(' ||
            (at > source && (isalnum((unsigned char)at[-1]) || at[-1] == '_')))
            continue;
        while (at > source && at[-1] != '\n')
            at--;
        return at;
    }
    return NULL;
}

static int line_of_function(const char *source, const char *name)
{
    const char *start = find_function(source, name);
    int line = 1;
    for (const char *at = source; start && at < start; at++)
        line += *at == '\n';
    return line;
}

char *explain_missing(const struct answer *answer, const char *function)
{
    char *text = text_of(find_function(answer->source, function)
                             ? "%s:%d: error: the signature of %s has changed\n"
                             : "%s:%d: error: there is no %s\n",
                         answer->name,
                         line_of_function(answer->source, function), function);
    const char *wanted = find_function(exercise_of(answer->puzzle), function);
    if (wanted) {
        size_t length = strcspn(wanted, "{;");
        while (length > 0 && isspace((unsigned char)wanted[length - 1]))
            length--;
        append(&text, "The puzzle calls it as:\n  %s\n",
               replace_all(copy_text(wanted, length), "\n", "\n  "));
    }
    return text;
}

static bool has_typeset_character(const char *line)
{
    static const char *const typeset[] = {
        "\u2018", "\u2019", "\u201c", "\u201d", "\u2013", "\u2014", "\u2212"};
    for (size_t i = 0; line && i < COUNT_OF(typeset); i++)
        if (strstr(line, typeset[i]))
            return true;
    return false;
}

static char *error_at(const struct answer *answer, const char *file, int line,
                      const char *message)
{
    bool is_own = same_text(last_name(file), CLEAN_COPY);
    if (strstr(message, OTHER_FILE_MARK))
        message = "an answer may include only CUDA's, C's and the book's "
                  "headers, and may name no other file";
    else if (is_own && has_typeset_character(line_of(answer->source, line)))
        message = text_of("%s; retype this line's curly quotes or long dashes",
                          message);
    char *heading = text_of("%s:%d: error: %.*s\n", is_own ? CLEAN_COPY : file,
                            line, LONGEST_LINE, message);
    return text_of("%s%s", as_user_sees(answer, heading),
                   is_own ? quoted_line(answer, line) : "");
}

/* ptxas knows only mangled names and the lines of the PTX. */
static char *error_from_ptxas(const struct answer *answer, char *message)
{
    char *part[MOST_GROUPS];
    int line = 1;
    if (matches("_Z[A-Za-z0-9_]+", message, part)) {
        line = line_of_function(answer->source, plain_name(part[0]));
        message = replace_all(message, part[0], plain_name(part[0]));
    }
    while (matches("0x[0-9a-f]+", message, part))
        message =
            text_of("%.*s%lu%s", (int)(strstr(message, part[0]) - message),
                    message, strtoul(part[0], NULL, 16),
                    strstr(message, part[0]) + strlen(part[0]));
    return error_at(answer, CLEAN_COPY, line, message);
}

static char *error_in(const struct answer *answer, const char *line)
{
    char *part[MOST_GROUPS];
    /* nvcc's form, then the preprocessor's and the host compiler's. */
    if (matches("^([^ ].*)\\(([0-9]+)\\): ([a-z]+ )?[eE]rror[^:]*: (.*)", line,
                part) ||
        matches("^([^ :][^:]*):([0-9]+)(:[0-9]+|): [fatl ]*[eE]rror: (.*)",
                line, part))
        return error_at(answer, part[1], (int)strtol(part[2], NULL, 10),
                        part[4]);
    if (matches("^ptxas.*(error|fatal) +: (.*)", line, part) &&
        !strstr(line, "aborted due to errors"))
        return error_from_ptxas(answer, part[2]);
    if (matches("undefined reference to `([A-Za-z0-9_]+)", line, part))
        return explain_missing(answer, part[1]);
    return NULL;
}

char *explain_compiler(const struct answer *answer, const char *output)
{
    char *text = NULL;
    int count = 0;
    for (const char *line;
         count < MOST_ERRORS && (line = next_line(&output));) {
        const char *error = error_in(answer, copy_text(line, 1000));
        if (error && !(text && strstr(text, error))) {
            append(&text, "%s", error);
            count++;
        }
    }
    return text;
}
