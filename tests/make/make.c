/* make and make test, from end to end. The tests share one checkout and each
   puts back the chapters that it edits. */
#include "support/checkout.h"

static char *first_make;

static void build(void)
{
    enter_checkout();
    first_make = must_run("cp -r book saved && make -j2");
}

static void restore(void)
{
    must_run("cp saved/* book/ && rm -rf work");
}

START_TEST(make_says_where_kernels_ran_and_where_the_book_is)
{
    assert_contains(first_make, "Kernels ran on gpusim, not on a GPU");
    assert_contains(first_make, "Read the book: build/html/index.html\n"
                                "           or: build/book.pdf\n");
    ck_assert(file_exists("build/book.pdf"));
    must_run("grep -rq 'Right in all 22 cases' build/html");
}
END_TEST

START_TEST(a_second_make_does_nothing)
{
    must_run("make");
    must_run("touch stamp && make");
    ck_assert_str_eq(must_run("find build tangled -type f -newer stamp"), "");
}
END_TEST

START_TEST(a_prose_edit_is_only_woven)
{
    char *out =
        must_run("sed -i '2a An added sentence.\\n' book/02-*.nw && make");
    assert_contains(out, "weave");
    assert_lacks(out, "nvcc");
    assert_lacks(out, "  run ");
    must_run("grep -rq 'An added sentence' build/html");
}
END_TEST

static const char *const slips[][2] = {
    {"/^<<map.solution/,/^@/s/+ 10/+ 11/", "map"},
    {"/^<<guards.solution/,/^@/{/if (i < n)/d}", "guards"},
};

START_TEST(a_wrong_kernel_fails_make_by_name)
{
    must_run("sed -i '%s' book/02-*.nw", slips[_i][0]);
    for (int attempt = 0; attempt < 2; attempt++) {
        struct result result = run("make");
        assert_status(result, 2);
        assert_contains(result.out, format("Failed: %s\n", slips[_i][1]));
    }
    assert_contains(run("make test PUZZLE=%s", slips[_i][1]).out,
                    format("Failed: %s %s -G\n", slips[_i][1], slips[_i][1]));
}
END_TEST

START_TEST(a_failing_command_in_the_text_names_its_line)
{
    write_file("book/03-more.nw", "# More\n\n``` {.run #more in=map}\n"
                                  "echo trouble; false\n```\n");
    struct result result = run("make html; s=$?; rm book/03-more.nw; exit $s");
    assert_status(result, 2);
    assert_contains(result.err, "book/03-more.nw:3: error: map: a command "
                                "exited with 1, not 0");
    assert_contains(result.err, "trouble");
}
END_TEST

START_TEST(a_program_with_no_suite_is_refused)
{
    write_file("book/03-more.nw", "<<more/more.c>>=\nint main(void) {}\n@\n");
    struct result result = run("make; s=$?; rm book/03-more.nw; exit $s");
    assert_status(result, 2);
    assert_contains(result.err, "tangled/more has no suite");
}
END_TEST

START_TEST(tests_can_be_narrowed)
{
    char *out = must_run("make test CHAPTER=1");
    assert_contains(out, "round-trip");
    assert_lacks(out, "zip");
    ck_assert_str_eq(must_run("make test PUZZLE=zip | tail -n 1"),
                     "4 passed, 0 failed\n");
}
END_TEST

static const char *const wrong_calls[][2] = {
    {"make test PUZZLE=mpa", "PUZZLE=mpa: no such puzzle"},
    {"make test CHAPTER=77", "CHAPTER=77: no chapter"},
    {"make test CHAPTER=01 PUZZLE=map", "in chapter 01"},
    {"CK_RUN_CASE=none make test PUZZLE=map", "the suite ran no test"},
    {"make DEVICE=gpu", "this machine has no NVIDIA GPU"},
};

START_TEST(a_wrong_call_fails_and_says_why)
{
    struct result result = run("%s 2>&1", wrong_calls[_i][0]);
    assert_status(result, 2);
    assert_contains(result.out, wrong_calls[_i][1]);
}
END_TEST

START_TEST(chapter_lines_puts_a_finding_in_the_chapter)
{
    must_run("sed -i '%s' book/02-*.nw", slips[1][0]);
    char *line = must_run("awk '/^<<guards.solution/ { k = 1 } "
                          "k && /out.i. =/ { printf NR; exit }' book/02-*.nw");
    struct result result = run("make test PUZZLE=guards CHAPTER_LINES=1");
    assert_status(result, 2);
    assert_contains(result.out, format("book/02-threads.nw:%s: error: ", line));
}
END_TEST

START_TEST(make_gives_a_puzzle_command_and_leaves_work_alone)
{
    must_run(
        "build/bin/puzzle start map && cp tangled/map/solution.cu work/map.cu");
    char *answer = read_file("work/map.cu");
    assert_contains(must_run("make && build/bin/puzzle check map"), "Solved");
    ck_assert_str_eq(read_file("work/map.cu"), answer);
}
END_TEST

START_TEST(a_transcript_follows_what_puzzle_would_print)
{
    write_file(
        "book/03-more.nw",
        "# More\n\n``` {.run #judged in=map}\n"
        "puzzle check map solution.cu\n```\n\n``` {.run #hinted in=zip}\n"
        "puzzle hint zip\n```\n");
    must_run("make html");
    char *out = must_run("sed -i 's/^One index serves/An index serves/' "
                         "book/02-*.nw && make html");
    assert_contains(read_file("build/runs/hinted.txt"), "An index serves");
    assert_lacks(out, "03-more.map");

    struct result result =
        run("sed -i '/^<<map.reference/,/^@/s/+ 10/+ 11/' book/02-*.nw && "
            "make -k html; s=$?; rm book/03-more.nw; exit $s");
    assert_status(result, 2);
    assert_contains(result.err, "Not solved");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("make");
    TCase *tcase = add_case(suite, "make");
    tcase_add_unchecked_fixture(tcase, build, NULL);
    tcase_add_checked_fixture(tcase, restore, NULL);
    tcase_add_test(tcase, make_says_where_kernels_ran_and_where_the_book_is);
    tcase_add_test(tcase, a_second_make_does_nothing);
    tcase_add_test(tcase, a_prose_edit_is_only_woven);
    tcase_add_loop_test(tcase, a_wrong_kernel_fails_make_by_name, 0,
                        COUNT(slips));
    tcase_add_test(tcase, a_failing_command_in_the_text_names_its_line);
    tcase_add_test(tcase, a_program_with_no_suite_is_refused);
    tcase_add_test(tcase, tests_can_be_narrowed);
    tcase_add_loop_test(tcase, a_wrong_call_fails_and_says_why, 0,
                        COUNT(wrong_calls));
    tcase_add_test(tcase, chapter_lines_puts_a_finding_in_the_chapter);
    tcase_add_test(tcase, make_gives_a_puzzle_command_and_leaves_work_alone);
    tcase_add_test(tcase, a_transcript_follows_what_puzzle_would_print);
    return suite;
}
