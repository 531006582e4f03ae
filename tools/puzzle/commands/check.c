#include "../judge/judge.h"
#include "commands.h"

#include <getopt.h>

enum { MOST_PRINTED = 16, LONGEST_PRINTED = 200 };

static void show_printed(const char *printed)
{
    const char *line = next_line(&printed);
    if (line)
        puts("It printed:");
    for (int i = 0; line && i < MOST_PRINTED; i++, line = next_line(&printed))
        printf("  %s\n", printable(copy_text(line, LONGEST_PRINTED)));
    if (line)
        puts("  ...");
}

static void show_diagnosis(const char *lines)
{
    static const char *const labels[] = {" error:", " warning:"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        lines = replace_all(lines, labels[i], coloured(stderr, RED, labels[i]));
    fflush(stdout);
    fputs(lines, stderr);
}

static void show_usage(struct usage usage)
{
    printf("Most by a thread: global reads %lld, writes %lld; shared reads "
           "%lld, writes %lld.\n",
           usage.global_reads, usage.global_writes, usage.shared_reads,
           usage.shared_writes);
}

void show_verdict(const struct answer *answer, struct verdict verdict)
{
    struct fault fault = verdict.fault;
    if (fault.diagnosis)
        show_diagnosis(fault.diagnosis);
    if (fault.explanation)
        fputs(fault.explanation, stdout);
    if (verdict.timeline)
        fputs(verdict.timeline, stdout);
    show_printed(fault.printed);
    if (verdict.counted && verdict.safety == PASS)
        show_usage(verdict.usage);
    if (verdict.solved && verdict.rates)
        puts(wrapped("", verdict.rates));
    if (verdict.solved && verdict.resources)
        puts(wrapped("", verdict.resources));
    if (verdict.solved && verdict.roofline)
        puts(wrapped("", verdict.roofline));
    if (verdict.untested)
        puts(wrapped("", verdict.untested));
    if (verdict.solved)
        printf("%s %s is right in all %u cases, safe and within budget.\n",
               coloured(stdout, GREEN, "Solved:"), answer->puzzle->name,
               verdict.case_count);
    else
        printf("%s %s.\n", coloured(stdout, RED, "Not solved:"), fault.summary);
}

static void suggest_next(const struct puzzle *solved)
{
    FOR_EACH (puzzle, *all_puzzles()) {
        if (puzzle > solved && standing_of(puzzle) == NOT_STARTED) {
            printf("Next: puzzle start %s\n", puzzle->name);
            return;
        }
    }
}

int check_and_tell(const struct puzzle *puzzle, const char *file, unsigned seed)
{
    const char *path = answer_file(puzzle, file);
    /* Taken first, so that a save during the check is not called solved. */
    const char *digest = file ? NULL : digest_of(path);
    struct answer answer = load_answer(puzzle, path, path, false);
    struct verdict verdict = judge(&answer, seed);
    show_verdict(&answer, verdict);
    if (!file) {
        record_verdict(puzzle, verdict.solved ? digest : NULL);
        if (verdict.solved)
            suggest_next(puzzle);
        else if (same_text(answer.source, exercise_of(puzzle)))
            printf("%s is still the exercise; edit it and save it.\n", path);
    }
    return verdict.solved ? 0 : EXIT_NOT_SOLVED;
}

int check_command(int count, char **words)
{
    static const struct option options[] = {
        {"seed", required_argument, NULL, 's'}, {0}};
    unsigned seed = BOOK_SEED;
    opterr = 0;
    for (int key; (key = getopt_long(count, words, "", options, NULL)) != -1;) {
        if (key != 's')
            refuse_usage(words[0]);
        seed = read_number("--seed", optarg, 0);
    }
    if (count - optind < 1 || count - optind > 2)
        refuse_usage(words[0]);
    return check_and_tell(find_puzzle(words[optind]), words[optind + 1], seed);
}
