/* The reader of chapters, and that all who take its model see the same book. */
#include "support/book.h"

#define THREADS "book/01-threads.nw"
#define BLOCKS "book/02-blocks.nw"
#define READ "tools/chapters/read.sh "

static char *through(const char *program, const char *chapters)
{
    return must_run(READ "%s | LC_ALL=C awk -f tools/chapters/model.awk "
                         "-f tools/puzzle/%s.awk",
                    chapters, program);
}

static char *scripts(void)
{
    return must_run("BUILD= tools/runs/scripts.sh scripts && cat scripts/*");
}

START_TEST(a_fence_hides_what_looks_like_structure)
{
    edit(THREADS, "It is `threadIdx.x`.",
         "~~~~\n```\n:::\n## No {.puzzle name=no}\n``` {.run #no in=map}\n"
         "![No.](figures/runs/no.svg)\n~~~\n~~~~\n\nAfterwards.");
    char *catalogue = through("sets/catalogue", "book/*.nw");
    assert_contains(catalogue, "|     ~~~\n|\n| Afterwards.\n");
    assert_lacks(catalogue, "puzzle no");
    assert_lacks(scripts(), "block no");
    ck_assert_str_eq(through("picture/book/requests", "book/*.nw"), "");
}
END_TEST

START_TEST(prose_may_begin_on_the_line_that_ends_a_chunk)
{
    edit(BLOCKS, "Nothing more.",
         "@ ~~~ {.run #tilde in=map status=3}\n[[ -f a ]] && cat @<<<b\n~~~\n\n"
         "![A.](figures/runs/a.svg){edit='s/@<</>>/'}");
    assert_contains(scripts(), "block tilde 3\nline [[ -f a ]] && cat <<<b\n");
    ck_assert_str_eq(through("picture/book/requests", BLOCKS),
                     BLOCKS ":45\ta\tedit=s/<</>>/\n");
}
END_TEST

START_TEST(quoted_code_is_code_in_a_terminal_too)
{
    edit(THREADS, "`threadIdx.x`.", "[[a[i]]].");
    assert_contains(through("sets/catalogue", THREADS), "| It is `a[i]`.\n");
}
END_TEST

START_TEST(a_terminal_keeps_a_tables_columns_and_a_sentences_number)
{
    edit(THREADS, "It is `threadIdx.x`.",
         "Up to\n130. Then stop.\n\n1. One\n2. Two\n\n"
         "| | b |\n|--|--|\n| long | 2 |");
    assert_contains(through("sets/catalogue", THREADS),
                    "| Up to 130. Then stop.\n|\n| 1. One\n| 2. Two\n|\n"
                    "|          b\n|   long   2\n");
}
END_TEST

/* A heading inside a region does not end the discussion, and a footnote goes
   with its mark. */
START_TEST(students_and_homework_lose_the_same_text)
{
    edit(THREADS, "::: exercise", "::: aside");
    edit(THREADS, "## Sums {#sec-sums}\n",
         "Hush one.[^far]\n\n::: aside\n### Hush two\n:::\n\nHush three.\n\n"
         "::: exercise\nShown one.[^near]\n:::\n\n[^near]: Shown two.\n\n"
         "## Sums {#sec-sums}\n\n[^far]: Hush four.\n\nShown three.\n");
    must_run("tools/dist/source.sh student copy runs copy-runs");
    const char *copies[] = {read_file("copy/" THREADS),
                            through("homework/conceal", THREADS)};
    for (int i = 0; i < COUNT(copies); i++) {
        assert_lacks(copies[i], "Hush");
        assert_contains(copies[i], "Shown one");
        assert_contains(copies[i], "Shown two");
        assert_contains(copies[i], "Shown three");
    }
}
END_TEST

static const char *const slips[][2] = {
    {"An [[open quote.", "this [[ is not closed"},
    {"A \x1f mark.", "this line holds a control character"},
    {"## Sums {two words}", "cannot read the attributes {two words}"},
    {"## P {.puzzle name=Big}", "a puzzle needs name=NAME"},
    {"## P {.puzzle name=map}",
     "duplicate puzzle 'map', first at " THREADS ":16"},
    {"### P {.puzzle name=p}", "a puzzle's heading begins with '##'"},
    {"# Another", "a file holds one chapter"},
    {"``` {.run #a in=map status=x}\n```", "status=x is not a number"},
    {"``` {.run #a in=absent}\n```", "no chapter defines a file in absent/"},
    {"``` {.run #map-output in=map}\n```",
     "#map-output is already used at " THREADS ":77"},
};

START_TEST(a_slip_names_its_line_and_leaves_the_scripts)
{
    char *before = scripts();
    edit(THREADS, "gpusim ./map", "./map");
    edit(BLOCKS, "Nothing more.", slips[_i][0]);
    struct result result = run("BUILD= tools/runs/scripts.sh scripts");
    assert_status(result, 1);
    assert_contains(result.err, format(BLOCKS ":41: error: %s", slips[_i][1]));
    ck_assert_str_eq(must_run("cat scripts/*"), before);
}
END_TEST

START_TEST(scripts_keep_their_dates_and_go_with_their_runs)
{
    scripts();
    must_run("touch -d 2001-01-01 scripts/* && sed -i '/\\.run/,$d' book/90*");
    edit(THREADS, "One function", "A new line.\nOne function");
    scripts();
    ck_assert_str_eq(must_run("find scripts -type f -printf '%%f %%TY'"),
                     "01-threads.map 2001");
}
END_TEST

START_TEST(a_kept_model_follows_the_chapters)
{
    must_run("KEPT_MODEL=kept " READ "book/*.nw");
    edit(BLOCKS, "Nothing more.", "Nothing else.");
    for (int attempt = 0; attempt < 2; attempt++)
        must_run("KEPT_MODEL=kept " READ "book/*.nw | cmp - <(" READ
                 "book/*.nw)");
    edit(BLOCKS, "Nothing else.", ":::");
    for (int attempt = 0; attempt < 2; attempt++)
        assert_status(run("KEPT_MODEL=kept " READ "book/*.nw"), 1);
    ck_assert_str_eq(must_run("ls kept | wc -l"), "1\n");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("weave/model");
    TCase *tcase = add_case(suite, "model");
    tcase_add_checked_fixture(tcase, enter_book, NULL);
    tcase_add_test(tcase, a_fence_hides_what_looks_like_structure);
    tcase_add_test(tcase, prose_may_begin_on_the_line_that_ends_a_chunk);
    tcase_add_test(tcase, quoted_code_is_code_in_a_terminal_too);
    tcase_add_test(tcase,
                   a_terminal_keeps_a_tables_columns_and_a_sentences_number);
    tcase_add_test(tcase, students_and_homework_lose_the_same_text);
    tcase_add_loop_test(tcase, a_slip_names_its_line_and_leaves_the_scripts, 0,
                        COUNT(slips));
    tcase_add_test(tcase, scripts_keep_their_dates_and_go_with_their_runs);
    tcase_add_test(tcase, a_kept_model_follows_the_chapters);
    return suite;
}
