/* Warp and Weave: tangled from book/92-harness.nw. */
#ifndef PUZZLE_H
#define PUZZLE_H

#include <stdbool.h>

enum fill { COUNTING = 1, ONES, RANDOM, ZEROS };

struct size {
    enum fill fill;
    int n, rows, cols;
    struct {
        int n, rows, cols; /* the most that a seed may add to each */
        int step;          /* in multiples of this, if it is not 0 */
    } more;
    bool large;
    bool tiny;        /* scales random floats, and the tolerance, far down */
    int devices;      /* that the judge gives gpusim, if not just one */
    int kind;         /* tells `play` what to do to the inputs */
    const char *what; /* the same in words, for messages */
    int sweep;        /* the number of cases that it stands for, if not 0 */
    int kinds[8];     /* that a sweep takes turns with, as well as `kind` */
    bool fuzz;        /* fuzzed cases take their sizes and kinds from it */
    bool any_size;    /* its kinds are fair even at a large case's size */
    struct {
        const char *n, *rows, *cols;
    } names; /* for messages; the first case gives them for all */
};
#define MINUTE .tiny = true, .what = "tiny values"

/* Fuzzed cases are numbered apart from the list's. Patterned ones come first,
   and then as many of middling size. */
enum { FIRST_FUZZED = 1001, PATTERNED = 400, FUZZED = 2 * PATTERNED };

struct limit {
    const char *count;
    int most;
    const char *what; /* in words, for messages */
};

struct rate {
    const char *count, *per;
    double least, most;
    const char *what, *advice;
};

struct pipeline {
    int bytes;   /* to be copied in, written by kernels, and copied out */
    int percent; /* of the time for those three, one after another */
    int warm_up; /* timing begins at the first work on more bytes than this */
};

struct resources {
    int registers;    /* for each thread */
    int shared_bytes; /* declared in a kernel; here zero means none */
};

struct graph_limits {
    int kernels; /* that one launch of a graph runs; 0 sets no limits */
    int outside; /* kernels launched in the ordinary way */
    int builds;  /* instantiations, and updates from another graph */
    int written; /* the fewest bytes that all the kernels may write */
};

struct exchange {
    int host; /* bytes to and from the host, all moved by the puzzle itself */
    int each; /* bytes that a device may send to its peers, or receive */
};

struct budget {
    int reads, writes; /* of global memory, by any one thread */
    int flops;         /* floating-point operations, exactly, a thread */
    int blocks;        /* in the launch */
    int threads;       /* in each block, exactly */
    int updates;       /* of one element of global memory, by one block */
    bool via_shared;   /* results must come out of shared memory */
    bool own_index;    /* in global memory, a thread keeps to its index */
    bool no_divergence;
    /* In these four, bit i stands for the array of the kernel's parameter i. */
    int touch_once;  /* no element is touched twice */
    int write_first; /* a block publishes here before it looks */
    int fenced;      /* a block stores here, fences, and then publishes */
    int by_ticket;   /* a block keeps to the tile whose number it drew */
    struct limit limits[6];
    bool optimised; /* count the optimised code, not that of -G */
    struct rate rates[6];
    struct pipeline pipeline;
    struct graph_limits graphs;
    struct exchange exchange;
    struct resources resources;
    bool hands_over; /* a thread reads in shared memory what another stored */
};

struct cell {
    double actual, expected;
    bool written, right;
};

struct array {
    const char *name;
    int rows, cols;
    bool holds_ints;
    union {
        float *actual;
        int *actual_ints;
        void *actual_items;
    };
    union {
        float *expected; /* NULL for an input */
        int *expected_ints;
        void *expected_items;
    };
    double tolerance; /* 0 for the usual */
    const char *members; /* these two are for other types */
    struct cell (*look)(const struct array *array, int i);
};

struct trial {
    struct size size;
    struct budget budget;
    struct array arrays[8];
    int count;
    unsigned long long random;
    bool fuzzed, patterned;
};

struct puzzle {
    const char *name;
    void (*play)(struct trial *t, struct size s);
    struct size cases[32];
};
extern const struct puzzle puzzle;

float *input(struct trial *t, const char *name, int rows, int cols);
struct array output(struct trial *t, const char *name, int rows, int cols);
int *input_ints(struct trial *t, const char *name, int n, int below);
struct array output_ints(struct trial *t, const char *name, int n);
struct array output_any_ints(struct trial *t, const char *name, int n);
int draw_below(struct trial *t, int limit);
void draw_floats(struct trial *t, float *a, int n, float low, float high);

int count_cases(void);
bool has_case(long number); /* counting from 1; it may be a fuzzed one */
struct size size_of_case(int index, unsigned seed);
const char *sizes_in_words(struct size s); /* valid until the next call */
struct trial play_case(int index, unsigned seed);
struct cell look_at(const struct array *array, int i);
int report_wrong_cells(const struct trial *t);
void free_trial(struct trial *t);

#endif
