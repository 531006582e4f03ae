/* Each bug draws its message, and its corrected twin draws none. */
#include "support/programs.h"

#include <string.h>

#define FEW_STEPS "--max-steps 100000"

static const char *const topics[] = {
    "addresses", "races", "waiting", "unset",    "calls",      "textures",
    "graphs",    "swaps", "copies",  "locals",   "not_finite", "signals",
    "queues",    "mma",   "wgmma",   "clusters", "bulk"};

enum { TOPIC_COUNT = sizeof topics / sizeof *topics };

static bool is_correct(const char *name)
{
    return strstr(name, "_fixed") != NULL;
}

/* "error: race", or the like, for each finding. */
static char *kinds_in(const char *text)
{
    char *kinds = "";
    for (const char *at = text; (at = strstr(at, ": ")); at++) {
        const char *label = at + 2;
        if (strncmp(label, "error: ", 7) != 0 &&
            strncmp(label, "warning: ", 9) != 0)
            continue;
        const char *end = strchr(strchr(label, ' '), ':');
        kinds = format("%s%.*s\n", kinds, (int)(end - label), label);
    }
    return kinds;
}

START_TEST(bugs_draw_their_messages)
{
    char *program = format("debug/%s", topics[_i]), *transcript = "";
    for (char **name = cases_of(program); *name; name++) {
        if (is_correct(*name))
            continue;
        struct result result = run_case(FEW_STEPS, program, *name);
        ck_assert_msg(*kinds_in(result.out), "%s drew no finding", *name);
        assert_status(result, strstr(result.out, ": error: ") ? 66 : 0);
        assert_lacks(result.out, ": expected ");
        transcript = format("%s== %s\n%s", transcript, *name, result.out);
    }
    /* CUDA 12's error for a bad launch shape is CUDA 13's invalid value, and
     * each ptxas counts registers differently. */
    enter_scratch();
    write_file("transcript", transcript);
    assert_golden(
        must_run("sed -E 's/InvalidConfiguration/InvalidValue/; "
                 "/ registers/s/(needs|have) [0-9]+/\\1 N/g' transcript"),
        format("tests/gpusim/expected/%s.txt", topics[_i]));
}
END_TEST

static bool optimiser_removes(const char *name)
{
    /* Only -G says where one local array ends and the next begins. */
    return strncmp(name, "into_the_", strlen("into_the_")) == 0 ||
           strcmp(name, "accumulator") == 0 ||
           strcmp(name, "fragment_never_filled") == 0 ||
           strcmp(name, "variable_set_in_one_branch") == 0;
}

START_TEST(optimised_code_draws_the_same_kinds)
{
    char *debug = format("debug/%s", topics[_i]);
    char *optimised = format("optimised/%s", topics[_i]);
    for (char **name = cases_of(debug); *name; name++) {
        if (optimiser_removes(*name))
            continue;
        char *wanted = kinds_in(run_case(FEW_STEPS, debug, *name).out);
        char *got = run_case(FEW_STEPS, optimised, *name).out;
        ck_assert_msg(strcmp(kinds_in(got), wanted) == 0,
                      "%s should draw\n%sbut drew\n%s", *name, wanted, got);
        assert_lacks(got, "/include/");
    }
}
END_TEST

START_TEST(correct_code_draws_nothing_in_any_order)
{
    for (int seed = 0; seed < 4; seed++) {
        char *program =
            format("%s/%s", seed % 2 ? "optimised" : "debug", topics[_i]);
        for (char **name = cases_of(program); *name; name++) {
            if (!is_correct(*name))
                continue;
            struct result result =
                run_case(format("--seed %d", seed), program, *name);
            ck_assert_msg(result.status == 0 && !*result.out,
                          "%s %s, with seed %d:\n%s", program, *name, seed,
                          result.out);
        }
    }
}
END_TEST

START_TEST(races_are_found_in_any_order)
{
    for (char **name = cases_of("debug/races"); *name; name++)
        if (!is_correct(*name))
            assert_contains(
                run_case(format("--seed %d", _i), "debug/races", *name).out,
                ": race: ");
}
END_TEST

START_TEST(optimised_code_takes_names_from_the_source)
{
    assert_contains(run_case("", "optimised/addresses", "write_past_end").out,
                    "addresses.cu:8: error: out-of-bounds: thread (16,0,0) of "
                    "block (39,0,0) writes out[10000], but out has only 10000");
}
END_TEST

START_TEST(optimised_code_is_told_of_a_wrap_too)
{
    static const char *const names[] = {
        "product_of_a_loaded_row_wraps", "offset_wraps_in_the_caller",
        "offset_cut_to_32_bits", "index_cut_to_16_bits"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(run_case("", "optimised/addresses", names[i]).out,
                        "the offset does not fit in");
}
END_TEST

START_TEST(no_checks_leaves_only_what_stops_a_kernel)
{
    struct result race =
        run_case("--no-checks", "debug/races", "within_a_warp");
    assert_status(race, 0);
    ck_assert_str_eq(race.out, "");
    ck_assert_str_eq(run_case("--no-checks", "debug/calls", "never_freed").out,
                     "");
    assert_status(run_case("--no-checks", "debug/addresses", "read_past_end"),
                  66);
}
END_TEST

START_TEST(an_endless_kernel_is_stopped_by_default)
{
    struct result result = run_case("", "debug/waiting", "endless_loop");
    assert_status(result, 66);
    assert_contains(result.out, "is still in this loop");
    result = run_case("", "debug/waiting", "flag_never_set");
    assert_status(result, 66);
    assert_contains(result.out, "for memory that no running thread changes");
}
END_TEST

START_TEST(a_long_loop_is_let_run_only_if_it_nears_its_end)
{
    for (char **name = cases_of("debug/loops"); *name; name++) {
        struct result result = run_case("", "debug/loops", *name);
        ck_assert_msg(is_correct(*name)
                          ? result.status == 0 && !*result.out
                          : strstr(result.out, "run 50000000 instr") != NULL,
                      "%s:\n%s", *name, result.out);
    }
    assert_status(
        run_case("--max-steps 5000000", "debug/loops", "one_long_loop_fixed"),
        66);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("gpusim findings");
    TCase *tcase = add_case(suite, "findings");
    tcase_add_loop_test(tcase, bugs_draw_their_messages, 0, TOPIC_COUNT);
    tcase_add_loop_test(tcase, optimised_code_draws_the_same_kinds, 0,
                        TOPIC_COUNT);
    tcase_add_loop_test(tcase, correct_code_draws_nothing_in_any_order, 0,
                        TOPIC_COUNT);
    tcase_add_loop_test(tcase, races_are_found_in_any_order, 1, 4);
    tcase_add_test(tcase, optimised_code_takes_names_from_the_source);
    tcase_add_test(tcase, optimised_code_is_told_of_a_wrap_too);
    tcase_add_test(tcase, no_checks_leaves_only_what_stops_a_kernel);
    tcase_add_test(tcase, an_endless_kernel_is_stopped_by_default);
    tcase_add_test(tcase, a_long_loop_is_let_run_only_if_it_nears_its_end);
    return suite;
}
