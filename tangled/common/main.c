/* Warp and Weave: tangled from book/92-harness.nw. */
#include <stdio.h>
#include <stdlib.h>

#include "puzzle.h"

enum { MOST_ROWS = 6, MOST_COLS = 9 };

static void print_array(const struct array *a)
{
    for (int row = 0; row < a->rows && row < MOST_ROWS; row++) {
        printf("  %-7s", row == 0 ? a->name : "");
        for (int col = 0; col < a->cols && col < MOST_COLS; col++) {
            struct cell element = look_at(a, row * a->cols + col);
            if (element.written)
                printf(" %6.*g", a->holds_ints ? 10 : 4, element.actual);
            else
                printf(" %6s", "-");
        }
        puts(a->cols > MOST_COLS ? " ..." : "");
    }
    if (a->rows > MOST_ROWS)
        puts("             ...");
}

static void print_size(struct size s)
{
    printf("%s%s%s\n", sizes_in_words(s), s.what ? ", " : "",
           s.what ? s.what : "");
}

static void print_trial(const struct trial *t, int index)
{
    printf("%s, case %d, ", puzzle.name, index + 1);
    print_size(t->size);
    for (int i = 0; i < t->count; i++)
        print_array(&t->arrays[i]);
}

static void print_rate(struct rate rate)
{
    if (rate.least > 0)
        printf("Budget: %s, at least %g\n", rate.what, rate.least);
    else if (rate.count)
        printf("Budget: %s, at most %g\n", rate.what, rate.most);
}

static void print_budget(struct budget b)
{
    if (b.reads > 0)
        printf("Budget: global reads %d, writes %d, for each thread\n", b.reads,
               b.writes);
    else if (b.writes > 0)
        printf("Budget: global writes %d, for each thread\n", b.writes);
    if (b.flops > 0)
        printf("Budget: operations %d, for each thread\n", b.flops);
    if (b.blocks > 0)
        printf("Budget: blocks %d\n", b.blocks);
    if (b.via_shared)
        puts("Budget: results come out of shared memory");
    if (b.own_index)
        puts("Budget: each thread keeps to its own index in global memory");
    if (b.no_divergence)
        puts("Budget: no divergent branch");
    if (b.touch_once)
        puts("Budget: one pass over the data");
    if (b.write_first)
        puts("Budget: each block publishes before it looks");
    if (b.fenced)
        puts("Budget: a fence between each value and its flag");
    if (b.by_ticket)
        puts("Budget: each block takes the tile of its ticket");
    for (size_t i = 0; i < sizeof b.limits / sizeof *b.limits; i++)
        if (b.limits[i].count)
            printf("Budget: %s %d\n", b.limits[i].what, b.limits[i].most);
    for (size_t i = 0; i < sizeof b.rates / sizeof *b.rates; i++)
        print_rate(b.rates[i]);
    if (b.pipeline.bytes > 0)
        printf("Budget: %d%% of the serial time\n", b.pipeline.percent);
    if (b.graphs.kernels > 0)
        printf("Budget: kernels in a graph %d, outside %d; graphs built %d\n",
               b.graphs.kernels, b.graphs.outside, b.graphs.builds);
    if (b.exchange.each > 0)
        printf("Budget: bytes to peers %d, for each device\n", b.exchange.each);
    if (b.resources.registers > 0)
        printf("Budget: registers %d, bytes of shared memory %d, no stack\n",
               b.resources.registers, b.resources.shared_bytes);
}

static void run_case(int index, bool alone)
{
    struct trial t = play_case(index, 1);
    if (index == 0 || alone)
        print_trial(&t, index);
    if (alone)
        print_budget(t.budget);
    int wrong = report_wrong_cells(&t);
    free_trial(&t);
    if (wrong > 0) {
        printf("Wrong in %d element%s of case %d, ", wrong,
               wrong > 1 ? "s" : "", index + 1);
        print_size(t.size);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        /* Run the case that was asked for */
        char *end;
        long number = strtol(argv[1], &end, 10);
        if (argc > 2 || *end || !has_case(number)) {
            fprintf(stderr, "usage: %s [CASE], from 1 to %d\n", argv[0],
                    count_cases());
            return 2;
        }
        run_case((int)number - 1, true);
        return 0;
    }
    for (int i = 0; i < count_cases(); i++)
        run_case(i, false);
    printf("Right in all %d cases.\n", count_cases());
    return 0;
}
