/* The simulated address space, and the regions that lie in it.

   Regions are placed far apart, so that an address which misses one still
   tells which it was meant for. Device addresses are not mapped in the host
   process, and their bytes are kept elsewhere, so host code cannot touch them.
 */
#ifndef GPUSIM_MEMORY_H
#define GPUSIM_MEMORY_H

#include "../../base/models.h"
#include "../ptx/module.h"

/* The top byte of a generic address says which space it is in. */
#define WINDOW_SHIFT 56
#define SHARED_WINDOW (1ull << WINDOW_SHIFT)
#define LOCAL_WINDOW (2ull << WINDOW_SHIFT)
#define ARGUMENT_WINDOW (3ull << WINDOW_SHIFT)
#define FUNCTION_WINDOW (4ull << WINDOW_SHIFT)

static inline uint64_t window_of(uint64_t address)
{
    return (address + SHARED_WINDOW / 2) >> WINDOW_SHIFT << WINDOW_SHIFT;
}

/* Fills memory that nothing has set, so that it is never conveniently zero. */
enum { POISON = 0xcd };

enum observer_slot {
    SLOT_FAULTS,
    SLOT_RACES,
    SLOT_OWNERS, /* more notes of the race check */
    SLOT_UNSET_MEMORY,
    SLOT_UNSET_VARIABLES,
    SLOT_SUSPECTS,
    SLOT_SYNC,
    SLOT_LOCALS,
    SLOT_ASYNC_COPIES,
    SLOT_WARPGROUPS,
    SLOT_BULK_COPIES,
    SLOT_MBARRIERS, /* the executor's own notes */
    SLOT_NOT_FINITE,
    SLOT_COUNTERS,
    SLOT_TRACE,
    SLOT_DEBUGGER,
    SLOT_CLIENT, /* these two are for the library's user */
    SLOT_GARBLER,
    MAX_OBSERVERS,
};

enum { MAX_CALL_SITES = 6 };

/* Each observer may hang one block from malloc on a region, frame or block,
   in its own slot. It is freed with its owner. */
struct notes {
    void *slot[MAX_OBSERVERS];
};

void clear_notes(struct notes *notes);

/* Zeroed host memory that starts and ends on a cache line. */
void *allocate_aligned(size_t size);

enum origin {
    ORIGIN_DEVICE,     /* cudaMalloc */
    ORIGIN_ARRAY,      /* cudaMallocArray */
    ORIGIN_MANAGED,    /* cudaMallocManaged, __managed__ */
    ORIGIN_PINNED,     /* cudaMallocHost */
    ORIGIN_REGISTERED, /* cudaHostRegister */
    ORIGIN_HEAP,       /* malloc in a kernel */
    ORIGIN_DECLARED,   /* a variable, a stack frame or a kernel's arguments */
};

/* Return addresses in the host program, innermost first. */
struct call_site {
    void *returns[MAX_CALL_SITES];
};

struct region {
    uint64_t base; /* a generic address */
    size_t size;
    uint8_t *data;
    size_t lane_stride; /* local memory has a copy for each lane */
    enum space space;
    enum origin origin;
    bool freed;
    bool is_input; /* that the running kernel must not write */
    int device; /* that holds it or, for the host's memory, that asked for it */
    /* A bit for each other device that may touch it; NULL if all may. */
    const unsigned *peers;
    const struct ptx_variable *variable; /* may be NULL */
    const struct ptx_function *function; /* whose locals these are */
    const struct block *block; /* whose shared array, in a cluster of several */
    const struct call_site *allocated_at, *freed_at; /* may be NULL */
    struct notes notes; /* a speculation copies only what comes before these */

    /* For one thread's copy in a speculation, which has notes of its own. */
    struct region *original;
    bool only_read;  /* the speculation counts only if no block writes it */
    unsigned waived; /* a bit for the slot of each that need not see reads */
};

static inline bool region_holds(const struct region *region, uint64_t address,
                                size_t size)
{
    return size <= region->size &&
           address - region->base <= region->size - size;
}

static inline bool host_can_touch(const struct region *region)
{
    return region->base == (uintptr_t)region->data;
}

static inline bool can_reach(const struct region *region, int device)
{
    return region->device == device || !region->peers ||
           *region->peers >> device & 1;
}

/* Devices share one address space, as they do under unified addressing. */
struct memory {
    LIST(struct region *) regions; /* by address, freed ones included */
    LIST(struct texture *) textures;
    uint64_t next_base;
    bool out_of_addresses;
    unsigned threads; /* as in the options */
    int device;       /* on which memory is allocated and kernels run */
    unsigned peers[MAX_DEVICES]; /* of each device's regions */
    size_t total, in_use[MAX_DEVICES];
    size_t heap_limit, heap_in_use[MAX_DEVICES]; /* for malloc in a kernel */
};

struct memory *new_memory(size_t total);
void free_whole_memory(struct memory *memory);

/* Returns NULL when the device's memory, or the machine's, is exhausted. */
struct region *memory_allocate(struct memory *memory, size_t size,
                               enum origin origin);

/* Makes the host's own memory reachable from kernels. */
struct region *memory_register(struct memory *memory, void *start, size_t size);

/* The region stays on record, marked as freed, unless it was registered. */
void memory_release(struct memory *memory, struct region *region);

/* Gives a freed region of device memory new bytes, at the same address. */
bool memory_revive(struct memory *memory, struct region *region);

/* The global or constant region that the address is in or was meant for;
   NULL for an ordinary host address. */
struct region *memory_find(const struct memory *memory, uint64_t address);

/* Whether that many more allocations would still lie gigabytes apart. */
bool memory_has_wide_gaps(const struct memory *memory, size_t count);

/* Regions in order of address, freed ones included; NULL after the last. */
struct region *memory_region(const struct memory *memory, size_t index);

#endif
