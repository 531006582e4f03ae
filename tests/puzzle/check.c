/* What `puzzle check` prints for each kind of fault. */
#include "support/sheet.h"

static const char *const examples[][2] = {
    {"shared", "local-index-into-a"}, {"broadcast", "column-major"},
    {"reverse", "no-barrier"},        {"blocks", "local-index"},
    {"zip", "adds-in-place"},
};

START_TEST(a_verdict_reads_the_same_each_time_and_leaves_nothing)
{
    const char *puzzle = examples[_i][0], *answer = examples[_i][1];
    struct result result =
        run("cp \"$ROOT/tests/answers/%s/%s.cu\" wrong.cu && "
            "puzzle check %s wrong.cu 2>&1",
            puzzle, answer, puzzle);
    assert_status(result, 1);
    assert_golden(result.out, format("tests/puzzle/golden/%s.txt", answer));
    ck_assert_str_eq(must_run("ls -A"), "wrong.cu\n");
}
END_TEST

/* block-sum's budget allows no atomics, and dot's does. */
static const char *const racy_sums[][4] = {
    {"dot", "const float *b, ", "*out += a[threadIdx.x]", "use an atomic"},
    {"block-sum", "", "*out += a[threadIdx.x]", "let one thread do it"},
    {"block-sum", "", "*out = a[threadIdx.x]", "an element of its own."},
    {"block-sum", "", "*(volatile float *)out += a[threadIdx.x]", "let one"},
    {"block-sum", "", "atomicAdd_block(out, a[threadIdx.x])", "allows none"},
};

START_TEST(an_atomic_is_suggested_only_if_the_budget_allows_one)
{
    const char *const *row = racy_sums[_i];
    write_file("racy.cu",
               format("__global__ void %s_kernel(const float *a, %sfloat *out, "
                      "int n) { if (threadIdx.x < n) %s; }",
                      _i ? "block_sum" : "dot", row[1], row[2]));
    char *said = run("puzzle check %s racy.cu 2>&1 | tr '\\n' ' '", row[0]).out;
    assert_contains(said, row[3]);
    if (_i)
        assert_lacks(said, "an atomic");
}
END_TEST

/* A copy does no arithmetic. matmul's budget is not about speed. */
static const char *const bounds[][2] = {
    {"wide-copy", "memory-bound, at most 3352 GB/s."},
    {"fuse", "memory-bound, at most 3352 GB/s."},
    {"attention", "compute-bound, at most 66.9 TFLOP/s."},
    {"matmul", NULL},
};

START_TEST(a_speed_puzzles_answer_is_told_its_roofline_bound)
{
    char *said = must_run("puzzle check %s \"$ROOT/tangled/%s/solution.cu\" | "
                          "tr '\\n' ' '",
                          bounds[_i][0], bounds[_i][0]);
    if (bounds[_i][1])
        assert_contains(said, bounds[_i][1]);
    else
        assert_lacks(said, "Roofline");
}
END_TEST

static const char *const uncompilable[][2] = {
    {"__global__ void map_kernel(const float *a, float *out)\n{\n  out[0] = "
     "b;\n}",
     "my é.cu:3: error: identifier \"b\" is undefined\n    3 | out[0] = b;\n"},
    {"\n__global__ void map_kernel(float *a, float *out, int n) {}",
     "my é.cu:2: error: the signature of map_kernel has changed\n"
     "The puzzle calls it as:\n"
     "  __global__ void map_kernel(const float *a, float *out)\n"},
    {"__global__ void mine(const float *a, float *out) {}",
     "my é.cu:1: error: there is no map_kernel\n"},
    {"\n#include <absent.h>\n", "my é.cu:2: error: absent.h: No such file"},
    {"\n__global__ void map_kernel(const float *a, float *out)\n"
     "{ __shared__ float big[20000]; big[threadIdx.x] = 1; *out = *big; }",
     "my é.cu:2: error: Entry function 'map_kernel' uses too much shared data "
     "(80000 bytes"},
    {"const char *s = \u201chello\u201d;", "retype this line's curly quotes"},
};

START_TEST(a_compile_error_is_at_the_learners_line)
{
    write_file("my é.cu", uncompilable[_i][0]);
    struct result result = run("puzzle check map 'my é.cu'");
    assert_status(result, 1);
    assert_contains(result.err, uncompilable[_i][1]);
    ck_assert_str_eq(result.out, "Not solved: it does not compile.\n");
}
END_TEST

START_TEST(host_code_with_a_changed_signature_is_shown_the_right_one)
{
    write_file("mine.cu",
               "void round_trip_gpu(const float *a, float *out, int n) {}");
    struct result result = run("puzzle check round-trip mine.cu");
    assert_status(result, 1);
    assert_contains(result.err,
                    "  extern \"C\" void round_trip_gpu(const float *a");
}
END_TEST

START_TEST(a_computed_nan_is_not_called_unwritten)
{
    write_file("nan.cu", map_answer("out[threadIdx.x] = sqrtf(-100 + a[0]);"));
    struct result result = run("puzzle check map nan.cu");
    assert_status(result, 1);
    assert_contains(result.out, "out[0] is nan; it should be");
    ck_assert_ptr_null(strstr(result.out, "an output starts as NaN"));
    write_file("sum.cu", map_answer("atomicAdd(&out[threadIdx.x], 10.0f);"));
    result = run("puzzle check map sum.cu");
    assert_contains(result.out, "out[0] is nan;");
    assert_contains(result.out, "an output starts as NaN");
}
END_TEST

static const char *const diagnoses[][3] = {
    {"warp-scan", "active-mask", "__activemask() need not name every lane"},
    {"launch", "non-blocking-stream", "\narrays.h:"},
    {"gpt", "scratch-in-logits", "that line is the puzzle's own"},
    {"gpt", "attends-in-place", "that line is the puzzle's own"},
    {"conv2d", "flat-guard", "check the index and the guard"},
    {"cluster-bins", "share-plus-one", "An atomic counts as a read"},
    {"cluster-bins", "each-block-reads-all", "Another block got there first"},
    {"lookback", "reads-twice", "Make one pass"},
};

START_TEST(a_diagnosis_fits_the_fault)
{
    const char *const *row = diagnoses[_i];
    struct result result =
        run("puzzle check %s \"$ROOT/tests/answers/%s/%s.cu\" 2>&1", row[0],
            row[0], row[1]);
    assert_status(result, 1);
    assert_contains(result.out, row[2]);
}
END_TEST

/* Runs the check, and gives its output and then the programs that it ran. */
static char *check_watched(const char *puzzle, const char *edit)
{
    must_run("puzzle check %s \"$ROOT/tangled/%s/solution.cu\"", puzzle,
             puzzle);
    write_file("watched", "#!/bin/sh\necho nvcc ran >>\"$CALLS\"\n"
                          "exec \"$REAL\" \"$@\"\n");
    return must_run(
        "chmod +x watched; : >calls; sed '%s' \"$ROOT/tangled/%s/"
        "solution.cu\" >a.cu; CALLS=$PWD/calls REAL=${NVCC_CCBIN:-g++} "
        "NVCC_CCBIN=$PWD/watched puzzle check %s a.cu 2>&1; cat calls",
        edit, puzzle, puzzle);
}

START_TEST(nvcc_runs_only_where_nvrtc_will_not_do)
{
    char *said = check_watched("softmax", "");
    assert_contains(said, "Solved");
    assert_lacks(said, "nvcc ran");
    said = check_watched("softmax", "1i #include <stdlib.h>");
    assert_contains(said, "Solved");
    assert_contains(said, "nvcc ran");
    said = check_watched(
        "softmax", "1i #include <cfloat>\\nstatic_assert(FLT_MAX > 3.4e38f "
                   "&& FLT_MIN < 1.2e-38f && 1 + FLT_EPSILON > 1);");
    assert_contains(said, "Solved");
    assert_lacks(said, "nvcc ran");
}
END_TEST

/* An edit of conv2d, and whether it leaves the array's type to nvcc. */
static const struct {
    const char *edit;
    bool needs_nvcc;
} declarations[] = {
    {"", false},
    {"s/__shared__/static __shared__ volatile/", false},
    {"s/__shared__/extern __shared__ int more[]; &/", false},
    {"s/__global__/extern \"C\" &/", false},
    {"s/__shared__/{ & short tile[3]; tile[0] = 0; } &/", false},
    {"1i struct s { static constexpr int n = 1; };", true},
};

START_TEST(a_finding_gives_a_shared_array_its_own_indices)
{
    char *said = check_watched(
        "conv2d", format("/__syncthreads/d; %s", declarations[_i].edit));
    assert_contains(said, "reads tile[1][0], which");
    ck_assert_int_eq(!!strstr(said, "nvcc ran"), declarations[_i].needs_nvcc);
}
END_TEST

START_TEST(a_fault_that_only_optimised_code_has_is_said_to_be_so)
{
    struct result result =
        run("puzzle check wmma "
            "\"$ROOT/tests/answers/wmma/float4-out-if-even.cu\" 2>&1");
    assert_status(result, 1);
    assert_contains(result.out, "error: misaligned");
    assert_contains(result.out, "only in the optimised code");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("check");
    TCase *tcase = add_case(suite, "check");
    tcase_add_checked_fixture(tcase, enter_classroom, NULL);
    tcase_add_loop_test(tcase,
                        a_verdict_reads_the_same_each_time_and_leaves_nothing,
                        0, COUNT(examples));
    tcase_add_loop_test(tcase, a_compile_error_is_at_the_learners_line, 0,
                        COUNT(uncompilable));
    tcase_add_test(tcase,
                   host_code_with_a_changed_signature_is_shown_the_right_one);
    tcase_add_loop_test(tcase,
                        an_atomic_is_suggested_only_if_the_budget_allows_one, 0,
                        COUNT(racy_sums));
    tcase_add_test(tcase,
                   a_fault_that_only_optimised_code_has_is_said_to_be_so);
    tcase_add_test(tcase, a_computed_nan_is_not_called_unwritten);
    tcase_add_loop_test(tcase, a_diagnosis_fits_the_fault, 0, COUNT(diagnoses));
    tcase_add_test(tcase, nvcc_runs_only_where_nvrtc_will_not_do);
    tcase_add_loop_test(tcase, a_finding_gives_a_shared_array_its_own_indices,
                        0, COUNT(declarations));
    tcase_add_loop_test(tcase,
                        a_speed_puzzles_answer_is_told_its_roofline_bound, 0,
                        COUNT(bounds));
    return suite;
}
