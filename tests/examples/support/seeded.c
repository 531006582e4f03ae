/* Plays every case of a puzzle's own description against its CPU reference. */
#include "common/puzzle.h"
#include "examples.h"

enum { SEEDS = 3 };

/* One test for them all, since a GPU takes seconds to start in each. */
START_TEST(every_case_matches_the_reference)
{
    ck_assert_msg(count_cases() >= 3, "%s has too few cases", puzzle.name);
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        for (int i = 0; i < count_cases(); i++) {
            /* The judge plays the solution's sweeps. */
            struct size size = size_of_case(i, seed);
            if (size.sweep > 0 || (seed > 1 && size.large))
                continue;
            struct trial trial = play_case(i, seed);
            ck_assert_msg(report_wrong_cells(&trial) == 0,
                          "%s is wrong in case %d with seed %u", puzzle.name,
                          i + 1, seed);
            free_trial(&trial);
        }
    }
}
END_TEST

Suite *puzzle_suite(const TTest *classic)
{
    TCase *tcase;
    Suite *suite = device_suite(puzzle.name, &tcase);
    tcase_add_test(tcase, classic);
    tcase_add_test(tcase, every_case_matches_the_reference);
    return suite;
}
