/* Which cases the judge plays, and in what process. The puzzle is week1.nw's,
   with other cases, each of which notes its process and size in a file. */
#include "support/sheet.h"

#include <stdlib.h>

static void set_puzzle(void)
{
    enter_classroom();
    write_file(
        "edits",
        "s|^void double_cpu(.*;|#include <stdio.h>\\n#include <stdlib.h>\\n"
        "int getpid(void);\\n&|\n"
        "s|^    double_cpu(.*|&\\nFILE *log = fopen(getenv(\"PLAYED\"), \"a\");"
        "\\nfprintf(log, \"%d %d\\\\n\", getpid(), s.n); fclose(log);|\n"
        "s|{COUNTING, .n = 4}|{COUNTING, .n = 3}|\n"
        "s|{RANDOM, .n = 1}, .*|{RANDOM, .n = 16, .large = true, .what = "
        "\"whole blocks\"},\\n{RANDOM, .n = 5, .more = {.n = 10, .step = "
        "2}},|\n");
    must_run(
        "sed -f edits \"$ROOT/tests/puzzle/fixtures/week1.nw\" >week.nw && "
        "PLAYED=/dev/null FROM=week.nw TO=set "
        "\"$ROOT/tools/puzzle/homework/homework.sh\"");
}

static const char *puzzle_path = "set";

static struct result check(const char *options, const char *body)
{
    setenv("PUZZLE_PATH", puzzle_path, 1);
    write_file(
        "answer.cu",
        format("__device__ int launches;\n"
               "__global__ void double_kernel(const float *a, float "
               "*out, int n)\n{ int i = blockIdx.x * 4 + threadIdx.x;\n%s }\n",
               body));
    return run("rm -f played; PLAYED=$PWD/played puzzle check double answer.cu "
               "%s",
               options);
}

#define RIGHT "if (i < n) out[i] = 2 * a[i];"
#define SIZES "cut -d' ' -f2 played | xargs"

START_TEST(a_right_answer_takes_one_process_and_ends_with_the_large_case)
{
    assert_status(check("", RIGHT), 0);
    ck_assert_str_eq(
        must_run("cut -d' ' -f1 played | uniq -c | awk '{print $1}'"), "3\n");
    assert_contains(must_run(SIZES), " 16\n");
}
END_TEST

START_TEST(a_large_case_waits_for_the_small_ones_to_pass)
{
    assert_status(check("", "if (i < n) out[i] = 3 * a[i];"), 1);
    assert_lacks(must_run(SIZES), "16");

    struct result result = check("", "if (i < n && i < 15) out[i] = 2 * a[i];");
    assert_status(result, 1);
    assert_contains(result.out, "in case 2 (n = 16, whole blocks)");
    assert_contains(run("PLAYED=/dev/null puzzle show double answer.cu").err,
                    "Drew case 2 (n = 16, whole blocks), which fails");
}
END_TEST

START_TEST(each_case_finds_device_variables_as_they_were_declared)
{
    assert_status(check("", "if (i == n && launches++) out[0] = 0;\n" RIGHT),
                  0);
}
END_TEST

START_TEST(a_seed_varies_a_size_by_its_steps)
{
    for (int seed = 1; seed <= 6; seed++) {
        assert_status(check(format("--seed %d", seed), RIGHT), 0);
        must_run("sed -n '2s/.* //p' played >>sizes");
    }
    ck_assert_str_eq(must_run("awk '$1 < 5 || $1 > 15 || $1 %% 2 == 0' sizes"),
                     "");
    ck_assert_int_ge(strtol(must_run("sort -u sizes | wc -l"), NULL, 10), 3);
}
END_TEST

static void add_sweep(void)
{
    must_run("mkdir -p swept && cp -r set/puzzles swept && sed -i 's|^}};|"
             "{RANDOM, .n = 1, .kind = 7, .what = \"sevens\"}, {RANDOM, .n = 1,"
             " .more.n = 299, .sweep = 16, .kinds = {7}},&|' "
             "swept/puzzles/double/cases.c");
    puzzle_path = "swept";
}

START_TEST(a_sweep_tries_each_power_of_two_with_each_kind)
{
    add_sweep();
    struct result result = check("", RIGHT);
    assert_contains(result.out, "right in all 20 cases");
    ck_assert_str_eq(
        must_run(
            "tail -16 played | awk '{ for (u = 1; $2 %% (2 * u) == 0; u *= "
            "2); print $2 <= 300 ? u : 0 }' | xargs"),
        "1 2 4 8 16 32 64 128 1 2 4 8 16 32 64 128\n");

    result = check("", "if (n % 64 != 32) { " RIGHT " }");
    assert_status(result, 1);
    assert_contains(result.out, "in case 10 (n = ");
    assert_contains(result.out, ", sevens)");
}
END_TEST

START_TEST(the_budget_holds_in_a_sweep)
{
    add_sweep();
    struct result result =
        check("", "if (i < n) out[i] = n > 16 ? a[i] + a[i] : 2 * a[i];");
    assert_status(result, 1);
    assert_contains(result.out, "over budget in case 5 (");
    assert_contains(check("", "if (i < n) out[i] = a[i] + a[i];").out,
                    "Over budget");
}
END_TEST

START_TEST(show_agrees_with_check_where_optimised_code_is_counted)
{
    struct result result = run(
        "puzzle show %1$s \"$ROOT/tangled/%1$s/solution.cu\" --output %1$s.svg",
        _i ? "attention" : "fast-sum");
    assert_status(result, 0);
    assert_lacks(result.err, "fails");
    assert_lacks(read_file(_i ? "attention.svg" : "fast-sum.svg"), "budget");
}
END_TEST

static const struct {
    const char *edit, *said;
} launches[] = {
    {"s/ + block.. - 1//g", "its grid, (0,0,1), has no blocks"},
    {"s/grid(.*/grid(6, 6);/", "a grid of 6 x 6 blocks and blocks of 16 x 16"},
};

START_TEST(a_wrong_launch_is_told_its_grid)
{
    struct result result =
        run("sed '%s' \"$ROOT/tangled/launch/solution.cu\" >launch.cu; "
            "puzzle check launch launch.cu 2>&1",
            launches[_i].edit);
    assert_status(result, 1);
    assert_contains(result.out, launches[_i].said);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cases");
    TCase *tcase = add_case(suite, "cases");
    tcase_add_unchecked_fixture(tcase, set_puzzle, NULL);
    tcase_add_test(
        tcase, a_right_answer_takes_one_process_and_ends_with_the_large_case);
    tcase_add_test(tcase, a_large_case_waits_for_the_small_ones_to_pass);
    tcase_add_test(tcase,
                   each_case_finds_device_variables_as_they_were_declared);
    tcase_add_test(tcase, a_seed_varies_a_size_by_its_steps);
    tcase_add_test(tcase, a_sweep_tries_each_power_of_two_with_each_kind);
    tcase_add_test(tcase, the_budget_holds_in_a_sweep);
    tcase_add_loop_test(
        tcase, show_agrees_with_check_where_optimised_code_is_counted, 0, 2);
    tcase_add_loop_test(tcase, a_wrong_launch_is_told_its_grid, 0,
                        COUNT(launches));
    return suite;
}
