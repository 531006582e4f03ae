#include "memory.h"

#include "bulk.h"

#include <stdlib.h>
#include <string.h>

/* Linux puts nothing here: programs begin above, and sanitizers below. */
#define ARENA_START 0x200000000000ull
#define ARENA_END 0x500000000000ull

/* The first regions are far enough apart for any 32-bit index of a double. The
   gaps are not powers of two, so that round offsets miss the next region. */
#define WIDE_GAP (73ull << 30)
#define NARROW_GAP (17ull << 20)
enum { WIDELY_SPACED = 256 };

/* Anything larger is mapped on demand, and is poisoned only this far. */
#define LARGE (64ull << 20)

enum { CACHE_LINE = 64, DEFAULT_HEAP = 8 << 20 };

void clear_notes(struct notes *notes)
{
    uintptr_t any = 0;
#pragma GCC unroll MAX_OBSERVERS
    for (int i = 0; i < MAX_OBSERVERS; i++)
        any |= (uintptr_t)notes->slot[i];
    for (int i = 0; any && i < MAX_OBSERVERS; i++) {
        if (notes->slot[i])
            free(notes->slot[i]);
        notes->slot[i] = NULL;
    }
}

void *allocate_aligned(size_t size)
{
    size = round_up(GREATER(size, 1), CACHE_LINE);
    void *memory = aligned_alloc(CACHE_LINE, size);
    if (!memory)
        out_of_memory();
    return memset(memory, 0, size);
}

struct memory *new_memory(size_t total)
{
    struct memory *memory = NEW(struct memory, 1);
    memory->next_base = ARENA_START + WIDE_GAP;
    memory->total = total;
    memory->heap_limit = DEFAULT_HEAP;
    return memory;
}

void free_whole_memory(struct memory *memory)
{
    while (memory->regions.count > 0) {
        size_t last = memory->regions.count - 1;
        struct region *region = memory->regions.items[last];
        if (!region->freed)
            memory_release(memory, region);
        memory->regions.count = last;
        free(region);
    }
    FOR_EACH (texture, memory->textures)
        free(*texture);
    free(memory->textures.items);
    free(memory->regions.items);
    free(memory);
}

struct region *memory_region(const struct memory *memory, size_t index)
{
    return index < memory->regions.count ? memory->regions.items[index] : NULL;
}

bool memory_has_wide_gaps(const struct memory *memory, size_t count)
{
    return memory->regions.count + count <= WIDELY_SPACED;
}

/* How many regions begin at or below the address. */
static size_t count_below(const struct memory *memory, uint64_t address)
{
    size_t low = 0, high = memory->regions.count;
    while (low != high) {
        size_t middle = (low + high) / 2;
        if (memory->regions.items[middle]->base <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool in_arena(uint64_t address)
{
    return address >= ARENA_START && address < ARENA_END;
}

struct region *memory_find(const struct memory *memory, uint64_t address)
{
    size_t index = count_below(memory, address);
    struct region *below = index ? memory->regions.items[index - 1] : NULL;
    if (below && address - below->base < below->size)
        return below;
    if (!in_arena(address))
        return NULL;
    struct region *above = memory_region(memory, index);
    if (below && !in_arena(below->base))
        below = NULL;
    if (!above || !in_arena(above->base))
        return below;
    if (below && address - below->base - below->size < above->base - address)
        return below;
    return above;
}

static struct region *record(struct memory *memory, uint64_t base, size_t size,
                             void *data, enum origin origin)
{
    struct region *region = NEW(struct region, 1);
    *region = (struct region){.base = base,
                              .size = size,
                              .data = data,
                              .space = SPACE_GLOBAL,
                              .origin = origin,
                              .device = memory->device};
    if (!host_can_touch(region))
        region->peers = &memory->peers[memory->device];
    size_t index = count_below(memory, base);
    PUSH(memory->regions, region);
    for (size_t i = memory->regions.count - 1; i > index; i--)
        memory->regions.items[i] = memory->regions.items[i - 1];
    memory->regions.items[index] = region;
    return region;
}

static bool is_shared_with_host(enum origin origin)
{
    return origin == ORIGIN_MANAGED || origin == ORIGIN_PINNED;
}

static void *new_bytes(struct memory *memory, int device, size_t size,
                       enum origin origin)
{
    if (size > memory->total - memory->in_use[device])
        return NULL;
    void *data = is_shared_with_host(origin)
                     ? map_pages(memory->next_base, size)
                 : size > LARGE ? map_pages(0, size)
                                : allocate_bulk(size);
    if (!data)
        return NULL;
    bulk_fill(memory->threads, data, POISON, LESSER(size, LARGE));
    if (origin != ORIGIN_PINNED)
        memory->in_use[device] += size;
    return data;
}

struct region *memory_allocate(struct memory *memory, size_t size,
                               enum origin origin)
{
    uint64_t base = memory->next_base;
    if (size <= memory->total && base + size > ARENA_END) {
        memory->out_of_addresses = true;
        return NULL;
    }
    void *data = new_bytes(memory, memory->device, size, origin);
    if (!data)
        return NULL;
    memory->next_base +=
        round_up(size, 1 << 20) +
        (memory_has_wide_gaps(memory, 1) ? WIDE_GAP : NARROW_GAP);
    return record(memory, is_shared_with_host(origin) ? (uintptr_t)data : base,
                  size, data, origin);
}

bool memory_revive(struct memory *memory, struct region *region)
{
    region->data =
        new_bytes(memory, region->device, region->size, region->origin);
    region->freed = !region->data;
    return !region->freed;
}

struct region *memory_register(struct memory *memory, void *start, size_t size)
{
    return record(memory, (uintptr_t)start, size, start, ORIGIN_REGISTERED);
}

void memory_release(struct memory *memory, struct region *region)
{
    clear_notes(&region->notes);
    region->freed = true;
    if (region->origin != ORIGIN_REGISTERED) {
        if (is_shared_with_host(region->origin) || region->size > LARGE)
            unmap_pages(region->data, region->size);
        else
            free(region->data);
        if (region->origin != ORIGIN_PINNED)
            memory->in_use[region->device] -= region->size;
    }
    /* The host may use any address outside the arena again. */
    if (!in_arena(region->base)) {
        for (size_t i = count_below(memory, region->base);
             i < memory->regions.count; i++)
            memory->regions.items[i - 1] = memory->regions.items[i];
        memory->regions.count--;
    }
}
