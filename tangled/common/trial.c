/* Warp and Weave: tangled from book/92-harness.nw. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "patterns.h"

static_assert(sizeof(int) == sizeof(float), "an array can hold either");

static void *new_blanks(int count)
{
    void *elements = malloc(count * sizeof(float));
    if (!elements) {
        perror(puzzle.name);
        exit(EXIT_FAILURE);
    }
    return memset(elements, 0xff, count * sizeof(float));
}

static struct array *new_array(struct trial *t, const char *name, int rows,
                               int cols)
{
    assert(t->count < (int)(sizeof t->arrays / sizeof *t->arrays));
    struct array *array = &t->arrays[t->count++];
    *array = (struct array){.name = name, .rows = rows, .cols = cols};
    array->actual = new_blanks(rows * cols);
    return array;
}

int draw_below(struct trial *t, int limit)
{
    t->random = t->random * 6364136223846793005u + 1442695040888963407u;
    return (int)((t->random >> 32) * limit >> 32);
}

float *input(struct trial *t, const char *name, int rows, int cols)
{
    float *elements = new_array(t, name, rows, cols)->actual;
    enum fill fill = t->size.fill;
    float scale = t->size.tiny ? 0x1p-50f : 1;
    for (int i = 0; i < rows * cols; i++)
        if (fill == RANDOM)
            elements[i] = ((float)draw_below(t, 1024) / 64 - 8) * scale;
        else
            elements[i] = (float)(fill == COUNTING ? i : fill == ONES);
    if (t->patterned)
        fuzz_floats(t, elements, rows, cols, -8, 8, scale);
    return elements;
}

struct array output(struct trial *t, const char *name, int rows, int cols)
{
    struct array *array = new_array(t, name, rows, cols);
    array->expected = new_blanks(rows * cols);
    return *array;
}

void draw_floats(struct trial *t, float *a, int n, float low, float high)
{
    for (int i = 0; i < n; i++)
        a[i] = low + (high - low) * ((float)draw_below(t, 1 << 24) / 0x1p24f);
    if (t->patterned && -8 <= low && low <= 0 && 1 <= high && high <= 8)
        fuzz_floats(t, a, 1, n, low, high, 1);
}

int *input_ints(struct trial *t, const char *name, int n, int below)
{
    struct array *array = new_array(t, name, 1, n);
    array->holds_ints = true;
    enum fill fill = t->size.fill;
    for (int i = 0; i < n; i++)
        if (fill == RANDOM)
            array->actual_ints[i] = draw_below(t, below);
        else
            array->actual_ints[i] = fill == COUNTING ? i % below : fill == ONES;
    if (t->patterned)
        fuzz_ints(t, array->actual_ints, 1, n, (struct range){0, below, 1});
    return array->actual_ints;
}

struct array output_ints(struct trial *t, const char *name, int n)
{
    output(t, name, 1, n);
    t->arrays[t->count - 1].holds_ints = true;
    return t->arrays[t->count - 1];
}

static struct cell look_at_any_int(const struct array *array, int i)
{
    int actual = array->actual_ints[i], expected = array->expected_ints[i];
    return (struct cell){actual, expected, .right = actual == expected,
                         .written = actual != -1 || expected == -1};
}

struct array output_any_ints(struct trial *t, const char *name, int n)
{
    output_ints(t, name, n);
    t->arrays[t->count - 1].look = look_at_any_int;
    return t->arrays[t->count - 1];
}

enum { ROOM = sizeof puzzle.cases / sizeof *puzzle.cases };

static int cases_in(const struct size *entry)
{
    return entry->sweep > 0 ? entry->sweep : 1;
}

int count_cases(void)
{
    int count = 0;
    for (int i = 0; i < ROOM && puzzle.cases[i].fill; i++)
        count += cases_in(&puzzle.cases[i]);
    return count;
}

/* `twos` chooses the power of two. If it is negative, any size will do. */
static int draw_size(struct trial *t, int least, int more, int step, int twos)
{
    int size = least + step * draw_below(t, more / step + 1);
    if (twos < 0 || more == 0)
        return size;
    int unit = 1 << twos % (ilogb(least + more) + 1);
    int near = size / (2 * unit) * (2 * unit) + unit;
    near -= near > least + more ? 2 * unit : 0;
    return near >= least && (near - least) % step == 0 ? near : size;
}

/* A kind has the description that the list first gave it. */
static void choose_kind(struct size *s, int turn)
{
    int count = 0, room = sizeof s->kinds / sizeof *s->kinds;
    while (count < room && s->kinds[count])
        count++;
    if (turn % (count + 1) == 0)
        return;
    s->kind = s->kinds[turn % (count + 1) - 1];
    for (int i = ROOM - 1; i >= 0; i--)
        if (puzzle.cases[i].kind == s->kind) {
            s->what = puzzle.cases[i].what;
            s->tiny = puzzle.cases[i].tiny;
        }
}

static struct size take_turn(struct size s, int turn, int index, unsigned seed)
{
    int shift = turn / 8, twos[] = {-1, -1, -1};
    for (int i = 0; s.sweep > 0 && i < 3; i++)
        twos[i] = (turn + i * shift) % 8;
    choose_kind(&s, turn % 8 + shift);

    struct trial t = {.random = 0xbf58476d1ce4e5b9u * (seed * 100ull + index)};
    int step = s.more.step > 0 ? s.more.step : 1;
    s.n = draw_size(&t, s.n, s.more.n, step, twos[0]);
    s.rows = draw_size(&t, s.rows, s.more.rows, step, twos[1]);
    s.cols = draw_size(&t, s.cols, s.more.cols, step, twos[2]);
    return s;
}

static int count_marked(void)
{
    int count = 0;
    for (int i = 0; i < ROOM; i++)
        count += puzzle.cases[i].fuzz;
    return count;
}

bool has_case(long number)
{
    if (number >= FIRST_FUZZED && number < FIRST_FUZZED + FUZZED)
        return count_marked() > 0;
    return number >= 1 && number <= count_cases();
}

static struct size marked_entry(int turn)
{
    int skipped = turn % count_marked();
    const struct size *entry = puzzle.cases;
    while (!entry->fuzz || skipped-- > 0)
        entry++;
    return *entry;
}

/* The marked entries take turns. Every other turn keeps the entry's kind. */
static struct size size_of_patterned(int place, unsigned seed)
{
    int pair = place / 2, turn = pair / count_marked();
    struct size s = marked_entry(pair);
    if (turn % 2 == 0)
        s.kinds[0] = 0;
    if (s.tiny && !s.kind) /* a 1 should be a 1 */
        s.tiny = false, s.what = NULL;
    return take_turn(s, 3 * (turn / 2) + 4, FIRST_FUZZED + pair, seed);
}

/* Euclid's algorithm, to find what the list's sizes are all multiples of. */
static int common_step(int step, int size)
{
    return size == 0 ? step : common_step(size, step % size);
}

/* With `round`, a third of these are round, and a third are just past that. */
static int draw_between(struct trial *t, int from, int to, double share,
                        int step, bool round)
{
    if (from == 0 || to == 0 || from == to)
        return from;
    int size = (int)(pow(from, 1 - share) * pow(to, share)) / step;
    int unit = size < 8 ? 1 : 1 << (ilogb(size) - draw_below(t, 3));
    int past = draw_below(t, 3), near = size / unit * unit + past;
    size = step * (round && past < 2 && near <= size ? near : size);
    int least = from < to ? from : to;
    return size > least ? size : least;
}

/* A bit for each pair of sizes that is in order. */
static int order_of(struct size s)
{
    int sizes[] = {s.n, s.rows, s.cols}, bits = 0;
    for (int i = 0; i < 9; i++)
        bits |= (sizes[i / 3] <= sizes[i % 3]) << i;
    return bits;
}

static struct size size_of_middling(int place, unsigned seed)
{
    struct trial t = {.random = 0x94d049bb133111ebu * (seed * 1000ull + place)};
    int marked = count_marked(), found = 0;
    int pair = 2 * marked * place + place % marked; /* keeps its own kind */
    struct size near = size_of_patterned(2 * pair, seed);
    struct size far = near, step = {0};
    for (const struct size *e = puzzle.cases; e < puzzle.cases + ROOM; e++) {
        step.n = common_step(step.n, e->n);
        step.rows = common_step(step.rows, e->rows);
        step.cols = common_step(step.cols, e->cols);
        if (e->fill == RANDOM && e->large && e->kind == near.kind &&
            e->tiny == near.tiny && draw_below(&t, ++found) == 0)
            far = *e;
    }
    double f = draw_below(&t, 1000) / 1000.0;
    /* Rounding must not make one size pass another. */
    int order = order_of(near) & order_of(far);
    near.large = true;
    if (near.any_size) {
        near.kinds[0] = marked_entry(place).kinds[0];
        choose_kind(&near, place / marked);
    }
    for (int round = 1; round >= 0; round--) {
        struct size s = near;
        s.n = draw_between(&t, s.n, far.n, f, step.n, round);
        s.rows = draw_between(&t, s.rows, far.rows, f, step.rows, round);
        s.cols = draw_between(&t, s.cols, far.cols, f, step.cols, round);
        if ((order_of(s) & order) == order)
            return s;
    }
    return near;
}

struct size size_of_case(int index, unsigned seed)
{
    assert(has_case(index + 1));
    int place = index + 1 - FIRST_FUZZED;
    if (index >= count_cases())
        return place < PATTERNED ? size_of_patterned(place, seed)
                                 : size_of_middling(place - PATTERNED, seed);
    const struct size *entry = puzzle.cases;
    int turn = index;
    while (turn >= cases_in(entry))
        turn -= cases_in(entry++);
    return take_turn(*entry, turn, index, seed);
}

const char *sizes_in_words(struct size s)
{
    static char text[3 * 64];
    struct size first = puzzle.cases[0];
    const char *usual[] = {"rows", "cols", "n"};
    const char *own[] = {first.names.rows, first.names.cols, first.names.n};
    int sizes[] = {s.rows, s.cols, s.n}, length = 0;
    bool shown[] = {s.rows > 0, s.rows > 0 || (own[1] && s.cols > 0),
                    s.rows <= 0 || s.n > 0};
    /* A matrix's shape comes before n, and otherwise n comes first. */
    for (int turn = 0; turn < 3; turn++) {
        int i = s.rows > 0 ? turn : 2 - turn;
        if (shown[i])
            length += snprintf(text + length, sizeof text - length,
                               "%s%.40s = %d", length ? ", " : "",
                               own[i] ? own[i] : usual[i], sizes[i]);
    }
    return text;
}

/* The usual tolerance would let 0 pass for any tiny result. */
static void scale_tolerance(struct array *a)
{
    if (!a->expected || a->holds_ints || a->look || a->tolerance > 0)
        return;
    for (int i = 0; i < a->rows * a->cols; i++)
        if (1e-5 * fabsf(a->expected[i]) > a->tolerance)
            a->tolerance = 1e-5 * fabsf(a->expected[i]);
}

struct trial play_case(int index, unsigned seed)
{
    struct trial t = {.size = size_of_case(index, seed)};
    t.random = 0x9e3779b97f4a7c15u * (seed * 100ull + index);
    t.fuzzed = index >= count_cases();
    t.patterned = t.fuzzed && index + 1 < FIRST_FUZZED + PATTERNED;
    puzzle.play(&t, t.size);
    for (int i = 0; t.size.tiny && i < t.count; i++)
        scale_tolerance(&t.arrays[i]);
    if (t.patterned)
        t.budget = (struct budget){0};
    return t;
}

void free_trial(struct trial *t)
{
    for (int i = 0; i < t->count; i++) {
        free(t->arrays[i].actual);
        free(t->arrays[i].expected);
    }
    t->count = 0;
}

static bool is_close(struct cell element, double tolerance)
{
    double room = tolerance > 0 ? tolerance : 1e-5;
    return fabs(element.actual - element.expected) <=
           room * (1 + fabs(element.expected));
}

static bool is_blank(const void *elements, int i)
{
    int bits;
    memcpy(&bits, (const char *)elements + i * sizeof bits, sizeof bits);
    return bits == -1;
}

static double value_of(const struct array *array, const void *elements, int i)
{
    return array->holds_ints ? (double)((const int *)elements)[i]
                             : (double)((const float *)elements)[i];
}

struct cell look_at(const struct array *array, int i)
{
    if (array->look)
        return array->look(array, i);
    const void *expected = array->expected ? array->expected : array->actual;
    struct cell element = {value_of(array, array->actual, i),
                           value_of(array, expected, i),
                           .written = !is_blank(array->actual, i)};
    element.right = array->holds_ints ? element.actual == element.expected
                                      : is_close(element, array->tolerance);
    if (is_blank(expected, i)) {
        element.expected = NAN;
        element.right = !element.written;
    }
    return element;
}

static void print_element(const struct array *array, int i)
{
    printf("%s[%d]", array->name, i);
    if (array->rows > 1)
        printf(" (row %d, column %d)", i / array->cols, i % array->cols);
    struct cell element = look_at(array, i);
    int digits = array->holds_ints ? 10 : 6;
    if (element.written)
        printf(" is %.*g;", digits, element.actual);
    else
        printf(" was never written;");
    if (isnan(element.expected))
        printf(" it should be left alone.\n");
    else
        printf(" it should be %.*g.\n", digits, element.expected);
}

int report_wrong_cells(const struct trial *t)
{
    int wrong = 0;
    for (const struct array *a = t->arrays; a < t->arrays + t->count; a++)
        for (int i = 0; a->expected && i < a->rows * a->cols; i++)
            if (!look_at(a, i).right && wrong++ == 0)
                print_element(a, i);
    return wrong;
}
