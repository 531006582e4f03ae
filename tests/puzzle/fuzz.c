/* Fuzzed cases, and the note on untested lines. */
#include "support/sheet.h"

static void write_map(const char *body)
{
    write_file("map.cu",
               format("__global__ void map_kernel(const float *a, float *out)\n"
                      "{\n"
                      "    float x = a[threadIdx.x], y = x + 10;\n"
                      "    %s\n"
                      "    out[threadIdx.x] = y;\n"
                      "}\n",
                      body));
}

static struct result check_map(const char *options)
{
    return run("puzzle check %s map map.cu 2>&1", options);
}

/* Each is right on every listed case, or it would fail before 1001. */
static const char *const short_cuts[] = {
    "if (blockDim.x > 31 && __all_sync(__activemask(), x == 0) && "
    "__activemask() == ~0u) y = 0;",
    "if (x == -1 && __popc(__match_any_sync(__activemask(), x)) > 7) y = 1;",
};

START_TEST(a_short_cut_on_patterned_values_fails)
{
    write_map(short_cuts[_i]);
    struct result result = check_map("");
    assert_status(result, 1);
    assert_contains(result.out, " in case 1");
    assert_contains(result.out, ", fuzzed)");
    ck_assert_str_eq(check_map("").out, result.out);
}
END_TEST

START_TEST(the_debugger_opens_on_the_fuzzed_case_that_failed)
{
    write_map(short_cuts[1]);
    char *number =
        must_run("puzzle check map map.cu | "
                 "sed -nE 's/^Not solved.* case ([0-9]+) .*/\\1/p' | "
                 "tr -d '\\n' || true");
    char *said = run("printf 'run\\n' | puzzle debug map map.cu 2>&1").out;
    assert_contains(said, format("Debugging case %s (", number));
    assert_contains(said, format("of case %s, ", number));
}
END_TEST

/* No listed case takes the first of these paths. Many take the second, but
   only at lengths for which it is right. */
static const char *const tiers[] = {
    "n > 9000 && n < 15000 ? i % 8192 : i",
    "n < 30000 && n > 7 ? i % 16384 : i",
};

START_TEST(a_path_for_middling_sizes_is_tried)
{
    write_file(
        "tiers.cu",
        format(
            "__global__ void blocks_kernel(const float *a, float *out, int n)\n"
            "{\n    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
            "    if (i < n) out[i] = a[%s] + 10;\n}\n",
            tiers[_i]));
    struct result result = run("puzzle check blocks tiers.cu 2>&1");
    assert_status(result, 1);
    assert_contains(result.out, ", fuzzed)");
}
END_TEST

/* Right for tame values at every size, and for all values in a short array. */
START_TEST(a_path_for_middling_sizes_meets_the_hard_values)
{
    write_file(
        "long.cu",
        "__global__ void blocks_kernel(const float *a, float *out, int n)\n"
        "{\n    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    if (i >= n) return;\n"
        "    if (n > 3000) out[i] = fminf(a[i], 1e9f) + 10;\n"
        "    else out[i] = a[i] + 10;\n}\n");
    struct result result = run("puzzle check blocks long.cu 2>&1");
    assert_status(result, 1);
    assert_contains(result.out, ", fuzzed)");
}
END_TEST

START_TEST(the_instances_of_a_template_are_covered_together)
{
    write_file(
        "both.cu",
        "template <bool WIDE>\n"
        "__global__ void add(const float *a, float *out, int rows, int cols)\n"
        "{\n    int col = blockIdx.x * 16 + threadIdx.x;\n"
        "    int row = blockIdx.y * 16 + threadIdx.y, i = row * cols + col;\n"
        "    if (row >= rows || col >= cols) return;\n"
        "    float x = a[i];\n    if (cols > rows) x += 10;\n"
        "    out[i] = WIDE ? x : x + 10;\n}\n"
        "void launch_cover(const float *a, float *out, int rows, int cols)\n"
        "{\n    dim3 block(16, 16), grid((cols + 15) / 16, (rows + 15) / 16);\n"
        "    if (cols > rows) add<true><<<grid, block>>>(a, out, rows, cols);\n"
        "    else add<false><<<grid, block>>>(a, out, rows, cols);\n}\n");
    struct result result = run("puzzle check launch both.cu 2>&1");
    assert_contains(result.out, "Solved");
    assert_lacks(result.out, "Untested");
}
END_TEST

/* The driver plays hundreds of cases for an answer whose path follows its data.
 */
START_TEST(a_late_case_has_its_arrays_as_far_apart_as_the_first)
{
    write_map("if (x > 0) y = 10 + x; if (llabs(out - a) < 1ll << 32) y = 0;");
    assert_status(check_map(""), 0);
}
END_TEST

static const struct {
    int number, status;
} numbers[] = {{1000, 2}, {1001, 0}, {1800, 0}, {1801, 2}};

START_TEST(a_fuzzed_case_can_be_asked_for_by_number)
{
    write_map("");
    assert_status(run("puzzle show map map.cu --case %d", numbers[_i].number),
                  numbers[_i].status);
}
END_TEST

static const char *const conditions[][2] = {
    {"if (x != x) y = x;", "a condition on line 4 came out the same way."},
    {"if (blockDim.x > 0) y = 10 + x;", "on line 4 came"},
    {"if (x > 0) y = 10 + x;", NULL},
    {"if (blockDim.x == 7) y = 10 + x;", NULL},
    {"float zeros[9] = {}; y += zeros[threadIdx.x % 9];", NULL},
};

START_TEST(a_condition_that_never_changes_is_named)
{
    write_map(conditions[_i][0]);
    char *said = must_run("puzzle check map map.cu | tr '\\n' ' '");
    assert_contains(said, "Solved: map is right in all 22 cases");
    if (conditions[_i][1])
        assert_contains(said, conditions[_i][1]);
    else
        assert_lacks(said, "Untested");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("fuzz");
    TCase *tcase = add_case(suite, "fuzz");
    tcase_add_checked_fixture(tcase, enter_classroom, NULL);
    tcase_add_loop_test(tcase, a_short_cut_on_patterned_values_fails, 0,
                        COUNT(short_cuts));
    tcase_add_test(tcase, the_debugger_opens_on_the_fuzzed_case_that_failed);
    tcase_add_loop_test(tcase, a_fuzzed_case_can_be_asked_for_by_number, 0,
                        COUNT(numbers));
    tcase_add_loop_test(tcase, a_condition_that_never_changes_is_named, 0,
                        COUNT(conditions));
    tcase_add_loop_test(tcase, a_path_for_middling_sizes_is_tried, 0,
                        COUNT(tiers));
    tcase_add_test(tcase, a_path_for_middling_sizes_meets_the_hard_values);
    tcase_add_test(tcase, a_late_case_has_its_arrays_as_far_apart_as_the_first);
    tcase_add_test(tcase, the_instances_of_a_template_are_covered_together);
    return suite;
}
