/* What a learner does: list, start, hint, check, watch and run. */
#include "support/sheet.h"

#include <stdlib.h>

START_TEST(start_gives_the_exercise_and_never_overwrites)
{
    assert_contains(must_run("puzzle start map"), "Add ten to each element");
    ck_assert_str_eq(read_file("work/map.cu"),
                     must_run("tail -n +2 \"$ROOT/tangled/map/exercise.cu\""));
    write_file("work/map.cu", "mine");
    assert_contains(must_run("puzzle start map"), "left as it was");
    ck_assert_str_eq(read_file("work/map.cu"), "mine");
}
END_TEST

START_TEST(hint_gives_one_more_each_time)
{
    char *first = must_run("puzzle hint map");
    assert_contains(first, "Hint 1 of 2\nYou have not been told");
    assert_lacks(first, "Hint 2");
    char *second = must_run("puzzle hint map");
    assert_contains(second, "Hint 2 of 2\nThread 2 is responsible");
    assert_lacks(second, "no more hints");
    assert_contains(must_run("puzzle hint map"), "no more hints");
}
END_TEST

START_TEST(list_has_every_puzzle_in_the_books_order)
{
    ck_assert_str_eq(must_run("puzzle list | awk '/^  / { print $1 }'"),
                     must_run("sed -n 's/^## .*\\.puzzle.* name=\\([^ "
                              "}]*\\).*/\\1/p' \"$ROOT\"/book/*.nw"));
    ck_assert_str_eq(must_run("ls -A"), "");
}
END_TEST

static const char *standing(void)
{
    return must_run("puzzle list | sed -n 's/^  map  *Map *//p'");
}

START_TEST(list_follows_the_learners_progress)
{
    ck_assert_str_eq(standing(), "\n");
    struct result result = run("puzzle start map && puzzle check map");
    assert_status(result, 1);
    assert_contains(result.out,
                    "  0          0         10          -  <- never written");
    assert_contains(result.out, "is still the exercise");
    ck_assert_str_eq(standing(), "started\n");

    write_file("work/map.cu", map_answer(MAP_BODY));
    assert_contains(must_run("puzzle check map"), "Next: puzzle start zip");
    ck_assert_str_eq(standing(), "solved\n");
    must_run("echo >>work/map.cu");
    ck_assert_str_eq(standing(), "solved, and edited since\n");
}
END_TEST

static const char *const strange_progress[][2] = {
    {"{\n\"version\": 1,\n<<<", "work/.progress.json:3: "},
    {"{\"version\": 2, \"puzzles\": {}}", "a later version"},
};

START_TEST(progress_that_is_not_understood_is_left_alone)
{
    hand_in("work/.progress.json", strange_progress[_i][0]);
    struct result result = run("puzzle hint map");
    assert_status(result, 2);
    assert_contains(result.err, strange_progress[_i][1]);
    ck_assert_str_eq(read_file("work/.progress.json"), strange_progress[_i][0]);
}
END_TEST

static const char *const wrong_calls[][2] = {
    {"puzzle", "Usage: puzzle"},
    {"puzzle chekc map", "did you mean check?"},
    {"puzzle check", "usage: puzzle check NAME [FILE]"},
    {"puzzle check --fast map", "usage: puzzle check"},
    {"puzzle start gaurds", "did you mean guards?"},
    {"puzzle check work/ZIP.cu", "did you mean zip?"},
    {"puzzle hint xylophone", "`puzzle list` names them all"},
    {"puzzle check map", "begin with `puzzle start map`"},
    {"puzzle run map absent.cu", "cannot read absent.cu"},
    {"puzzle watch", "there is no work/"},
    {"PUZZLE_PATH=nowhere puzzle list", "nowhere/puzzles/catalogue"},
    {"NVCC=absent puzzle check map \"$ROOT/tangled/map/solution.cu\"",
     "NVCC is 'absent'"},
    {"puzzle list >/dev/full", "cannot write the output"},
};

START_TEST(a_wrong_call_says_why)
{
    struct result result = run("%s", wrong_calls[_i][0]);
    assert_status(result, 2);
    assert_contains(result.err, wrong_calls[_i][1]);
}
END_TEST

/* `script` gives a command a terminal. */
START_TEST(colour_is_only_for_a_terminal_that_wants_it)
{
    setenv("TERM", "xterm", 1);
    assert_contains(must_run("script -qec 'puzzle list' /dev/null"), "\033[");
    assert_lacks(must_run("NO_COLOR=1 script -qec 'puzzle list' /dev/null"),
                 "\033[");
    assert_lacks(must_run("puzzle list"), "\033[");
}
END_TEST

START_TEST(watch_checks_each_save_and_no_other_time)
{
    write_file("right.cu", map_answer(MAP_BODY));
    write_file("broken.cu", map_answer("oops"));
    char *log = must_run(
        "await() { timeout 60 sh -c \"until grep -qs '$1' log; do sleep 0.1; "
        "done\"; }; "
        "puzzle start map >/dev/null; puzzle watch >log 2>&1 & await Watching; "
        "cp broken.cu work/map.cu; await 'Not solved'; "
        "mv right.cu work/map.cu; await Next; sleep 0.5; kill $!; wait; cat "
        "log");
    assert_contains(log, "work/map.cu:3: error");
    assert_contains(log, "Solved: map");
    ck_assert_str_eq(must_run("grep -c Checking log"), "2\n");
}
END_TEST

START_TEST(run_keeps_a_program_that_names_the_learners_lines)
{
    hand_in("work/map.cu",
            format("%sint main(void) { return 7; }\n", map_answer(MAP_BODY)));
    char *out = must_run("puzzle run map");
    assert_contains(out, "Running on gpusim, not on a GPU.");
    assert_contains(out, "Right in all 22 cases.");
    assert_contains(must_run("gpusim --counters=lines work/bin/map 1 2>&1"),
                    "work/map.cu");
}
END_TEST

/* The mock driver can name a GPU, but not run a kernel. */
START_TEST(run_chooses_a_gpu_and_does_not_fall_back)
{
    write_file("map.cu", map_answer(MAP_BODY));
    struct result result = run("cc -shared -fPIC -o libcuda.so.1 "
                               "\"$ROOT/tests/make/fixtures/driver.c\" && "
                               "DRIVER='0 99000 8 6' DEVICE=auto "
                               "LD_LIBRARY_PATH=$PWD puzzle run map map.cu");
    assert_status(result, 1);
    assert_contains(result.out, "Running on a GPU: ");
    assert_contains(result.err, "arrays.h:");
    ck_assert(!file_exists("work"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("learn");
    TCase *tcase = add_case(suite, "learn");
    tcase_add_checked_fixture(tcase, enter_classroom, NULL);
    tcase_add_test(tcase, start_gives_the_exercise_and_never_overwrites);
    tcase_add_test(tcase, hint_gives_one_more_each_time);
    tcase_add_test(tcase, list_has_every_puzzle_in_the_books_order);
    tcase_add_test(tcase, list_follows_the_learners_progress);
    tcase_add_loop_test(tcase, progress_that_is_not_understood_is_left_alone, 0,
                        COUNT(strange_progress));
    tcase_add_loop_test(tcase, a_wrong_call_says_why, 0, COUNT(wrong_calls));
    tcase_add_test(tcase, colour_is_only_for_a_terminal_that_wants_it);
    tcase_add_test(tcase, watch_checks_each_save_and_no_other_time);
    tcase_add_test(tcase, run_keeps_a_program_that_names_the_learners_lines);
    tcase_add_test(tcase, run_chooses_a_gpu_and_does_not_fall_back);
    return suite;
}
