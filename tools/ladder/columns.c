/* What can be shown of a kernel. docs/ladder.md defines the derived columns. */
#include "ladder.h"

#include <math.h>

enum { SECTOR = 32, SCHEDULERS = 4 };

static double ratio(double count, double per)
{
    return per > 0 ? count / per : NAN;
}

/* Over the loads, stores and atomics of one space. */
static double traffic(struct subject s, const char *space, const char *part)
{
    static const char *const kinds[] = {"load", "store", "atomic"};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        sum += total(s.kernel, text_of("%s_%s", space, kinds[i]), part);
    return sum;
}

static double matrix_flop(struct subject s)
{
    return total(s.kernel, "matrix_flops", NULL);
}

static double flop(struct subject s)
{
    return total(s.kernel, "flops", NULL) + matrix_flop(s);
}

static double matrix_instructions(struct subject s)
{
    return total(s.kernel, "matrix_instructions", NULL);
}

static double launches(struct subject s)
{
    return (double)json_array_size(s.kernel->launches);
}

static double requests(struct subject s)
{
    return traffic(s, "global", "requests");
}

static double sectors(struct subject s)
{
    return traffic(s, "global", "sectors");
}

static double read_sectors(struct subject s)
{
    return ratio(total(s.kernel, "global_load", "sectors"),
                 total(s.kernel, "global_load", "requests"));
}

static double write_sectors(struct subject s)
{
    return ratio(total(s.kernel, "global_store", "sectors"),
                 total(s.kernel, "global_store", "requests"));
}

static double request_bytes(struct subject s)
{
    return ratio(traffic(s, "global", "bytes"), requests(s));
}

static double shared_requests(struct subject s)
{
    return traffic(s, "shared", "requests");
}

static double wavefronts(struct subject s)
{
    return traffic(s, "shared", "wavefronts");
}

static double conflicts(struct subject s)
{
    return traffic(s, "shared", "conflicts");
}

static double instructions(struct subject s)
{
    return total(s.kernel, "warp_instructions", NULL);
}

static double lanes(struct subject s)
{
    return ratio(total(s.kernel, "active_lanes", NULL), instructions(s));
}

static double divergent(struct subject s)
{
    return total(s.kernel, "divergent_branches", NULL);
}

static double in_flight(struct subject s)
{
    return ratio(total(s.kernel, "bytes_in_flight", NULL),
                 total(s.kernel, "shared_load", "requests"));
}

static double barriers(struct subject s)
{
    return total(s.kernel, "barriers", NULL);
}

static double atomics(struct subject s)
{
    return total(s.kernel, "atomics", NULL);
}

static double intensity(struct subject s)
{
    double twice = total(s.kernel, "global_atomic", "bytes");
    return ratio(flop(s), traffic(s, "global", "bytes") + twice);
}

static double moved_intensity(struct subject s)
{
    return ratio(flop(s), SECTOR * sectors(s));
}

static double footprint(struct subject s)
{
    return total(s.kernel, "footprint_bytes", NULL);
}

static double dram_intensity(struct subject s)
{
    return ratio(flop(s), footprint(s));
}

static double shared_intensity(struct subject s)
{
    return ratio(flop(s), traffic(s, "shared", "bytes"));
}

static double registers(struct subject s)
{
    return s.kernel->registers;
}

static double spills(struct subject s)
{
    return s.kernel->spilled;
}

static double shared_bytes(struct subject s)
{
    return s.kernel->shared;
}

/* The kernel's rate, if it took that long. */
static double rate(struct subject s, double seconds)
{
    return s.in_flop ? ratio(flop(s), seconds) / 1e12
                     : ratio(traffic(s, "global", "bytes"), seconds) / 1e9;
}

/* Cycles a second, over all the SMs. */
static double cycles(const struct model *gpu)
{
    return gpu->sms * (gpu->clock_mhz * 1e6);
}

static double rate_if_dram_moves(struct subject s, double bytes)
{
    double cores = (flop(s) - matrix_flop(s)) / peak_flops(s.gpu);
    double tensor_cores = matrix_flop(s) / (s.gpu->tensor_tflops * 1e12);
    return rate(s,
                fmax(bytes / peak_bandwidth(s.gpu), fmax(cores, tensor_cores)));
}

/* A report from before footprints were counted gives no bound. */
static double roofline(struct subject s)
{
    return footprint(s) > 0 || requests(s) == 0
               ? rate_if_dram_moves(s, footprint(s))
               : NAN;
}

static double no_cache(struct subject s)
{
    return rate_if_dram_moves(s, SECTOR * sectors(s));
}

static double shared_limit(struct subject s)
{
    return rate(s, wavefronts(s) / cycles(s.gpu));
}

static double issue_limit(struct subject s)
{
    return rate(s, instructions(s) / (SCHEDULERS * cycles(s.gpu)));
}

const struct column columns[] = {
    {"launches", "", "launches", 0, false, launches},
    {"requests", "global", "requests", 0, false, requests},
    {"sectors", "", "sectors", 0, false, sectors},
    {"footprint", "footprint", "in bytes", 0, false, footprint},
    {"read-sectors", "sectors", "a read", 1, false, read_sectors},
    {"write-sectors", "sectors", "a write", 1, false, write_sectors},
    {"request-bytes", "bytes a", "request", 0, false, request_bytes},
    {"shared-requests", "shared", "requests", 0, false, shared_requests},
    {"wavefronts", "", "wavefronts", 0, false, wavefronts},
    {"conflicts", "", "conflicts", 0, false, conflicts},
    {"instructions", "warp", "instructions", 0, false, instructions},
    {"mma", "matrix", "instructions", 0, false, matrix_instructions},
    {"lanes", "active", "lanes", 1, false, lanes},
    {"divergent", "divergent", "branches", 0, false, divergent},
    {"in-flight", "bytes in", "flight", 0, false, in_flight},
    {"barriers", "", "barriers", 0, false, barriers},
    {"atomics", "", "atomics", 0, false, atomics},
    {"intensity", "FLOP", "a byte", 2, false, intensity},
    {"moved-intensity", "FLOP a", "byte moved", 2, false, moved_intensity},
    {"dram-intensity", "FLOP a", "DRAM byte", 2, false, dram_intensity},
    {"shared-intensity", "FLOP a", "shared byte", 2, false, shared_intensity},
    {"registers", "", "registers", 0, true, registers},
    {"spills", "bytes", "spilled", 0, true, spills},
    {"shared-bytes", "shared", "bytes", 0, true, shared_bytes},
    {"roofline", "roofline", NULL, 0, false, roofline},
    {"no-cache", "with no cache", NULL, 0, false, no_cache},
    {"shared-limit", "shared limit", NULL, 0, false, shared_limit},
    {"issue-limit", "issue limit", NULL, 0, false, issue_limit},
    /* Other names for the last two, which users' commands may have. */
    {"shared-roof", "shared limit", NULL, 0, false, shared_limit},
    {"issue-roof", "issue limit", NULL, 0, false, issue_limit},
    {0},
};
