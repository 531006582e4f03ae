/* Usage: mark-mutants "PUZZLE FILE LINE TEXT"...

   Judges tangled/PUZZLE/FILE with that line replaced, and prints "caught",
   "survived" or "invalid", then the mutant. An invalid one does not compile. */
#include "../../../tools/puzzle/judge/judge.h"

#include <stdlib.h>
#include <sys/wait.h>

static char *read_own(const char *path)
{
    char *text = read_text(text_of("%s/%s", getenv("ROOT") ?: ".", path));
    if (!text)
        refuse("cannot read %s", path);
    return text;
}

static const char *outcome_of(const char *mutant)
{
    char *text = text_of("%s", mutant);
    const char *name = strsep(&text, " "), *file = strsep(&text, " ");
    unsigned wanted = read_number("LINE", strsep(&text, " "), 1), number = 0;
    char *source = text_of("%s", read_own("tests/puzzle/support/mutant.cuh"));
    const char *rest = read_own(text_of("tangled/%s/%s", name, file));
    for (const char *line; (line = next_line(&rest));)
        append(&source, "%s\n", ++number == wanted ? text : line);

    char *path = text_of("%s/%s", new_scratch(), file);
    write_text(path, source);
    struct answer answer = load_answer(find_puzzle(name), path, file, false);
    answer.curt = true;
    if (judge(&answer, BOOK_SEED).solved)
        return "survived";
    return answer.complaint ? "invalid" : "caught";
}

int main(int count, char **words)
{
    preload_nvrtc();
    for (int i = 1; i < count; i++) {
        if (start_child() == 0) {
            printf("%s %s\n", outcome_of(words[i]), words[i]);
            return EXIT_SUCCESS;
        }
        wait(NULL);
    }
    return EXIT_SUCCESS;
}
