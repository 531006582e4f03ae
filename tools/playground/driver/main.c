/* In place of puzzle/driver/main.c. */
#include "../../puzzle/driver/play.h"
#include "driver.h"
#include "enrol.h"

/* The harness only reads it, and so declares it const. */
struct puzzle chosen_puzzle __asm__("puzzle");

/* The harness's main. */
int play_alone(int count, char **words);

void *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    char *bytes = NEW(char, size + 1);
    if (fread(bytes, 1, size, file) != size)
        abort();
    fclose(file);
    return bytes;
}

void enrol_puzzle(const struct puzzle *offered)
{
    if (is_chosen(offered->name, strlen(offered->name)))
        chosen_puzzle = *offered;
}

void *find_loaded(const char *name)
{
    static const struct {
        const char *name;
        void *address;
    } known[] = {
        {"count_cases", count_cases},       {"size_of_case", size_of_case},
        {"play_case", play_case},           {"look_at", look_at},
        {"free_trial", free_trial},         {"gpusimBeginRun", gpusimBeginRun},
        {"sizes_in_words", sizes_in_words}, {"has_case", has_case},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(known[i].name, name) == 0)
            return known[i].address;
    abort();
}

/* Returns if another case may follow, and otherwise exits. */
EXPORTED void play(void)
{
    if (!records) {
        open_outputs();
        records = fopen("/dev/records", "w");
    }
    const struct play *asked = read_file("/play");
    const char *kernel = getenv("KERNEL");
    play_one(*asked, kernel);
    fflush(NULL);
    if (!kernel || !gpusimIsClean())
        exit(EXIT_SUCCESS);
}

/* As `puzzle debug` runs the stand-alone program. */
EXPORTED void debug(void)
{
    open_outputs();
    char *words[] = {"program", getenv("CASE") ?: "1", NULL};
    sim->options.max_steps =
        steps_for((struct play){.number = strtol(words[1], NULL, 10)});
    add_observer(sim, SLOT_GARBLER,
                 &(struct observer){.block_end = show_progress,
                                    .block_goes_on = show_progress});
    if (getenv("KERNEL"))
        exit(play_alone(2, words));
    play_case(0, 1);
    exit(EXIT_SUCCESS);
}
