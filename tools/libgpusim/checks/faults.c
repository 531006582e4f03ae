/* Explains bad addresses. */
#include "../memory/textures.h"
#include "pointers.h"

/* No index reaches further than this from its pointer. */
#define FURTHEST_INDEXED (1ull << 36)

static const struct block *block_of(const struct fault *fault)
{
    return fault->step->warp->block;
}

static struct finding *begin(const struct fault *fault, enum finding_kind kind)
{
    /* A line may overrun several arrays, and each is a finding. */
    uintptr_t array = fault->region && fault->region->variable
                          ? (uintptr_t)fault->region->variable
                          : 0;
    struct finding *finding =
        new_finding(launch_of(fault->step),
                    (struct identity){kind,
                                      SEVERITY_ERROR,
                                      step_place(fault->step),
                                      {0},
                                      array + fault->mode + 4ul * fault->kind});
    note_caller(finding, fault->step);
    return finding;
}

static const char *who(struct finding *finding, const struct fault *fault)
{
    return doer_name(finding, fault->step, fault->lane);
}

static struct array array_of(const struct fault *fault)
{
    uint64_t address = fault->address;
    struct target target =
        fault->region->function ? target_of(fault->step) : (struct target){0};
    if (target.array && &target.frame->locals == fault->region)
        address = fault->region->base + target.array->offset;
    return array_at(block_of(fault)->launch, fault->region, address,
                    fault->size);
}

/* "thread (4,0,0) of block (0,0,0) reads a[4]" */
static const char *deed(struct finding *finding, const struct fault *fault)
{
    struct array array = array_of(fault);
    return phrase(finding, "%s %s %s", who(finding, fault),
                  access_verb(fault->mode),
                  element_name(finding, &array, fault->address));
}

static const char *extent_of(struct finding *finding, const struct array *array)
{
    size_t count = array->size / array->shape.element;
    if (array->shape.rank < 2)
        return phrase(finding, "%zu element%s", count, plural(count));
    const char *text = phrase(finding, "%zu", array->shape.extent[0]);
    for (int axis = 1; axis < array->shape.rank; axis++)
        text = phrase(finding, "%s x %zu", text, array->shape.extent[axis]);
    return phrase(finding, "%s elements", text);
}

/* Where the sum cannot be seen, an array that is too long for an int tells. */
static bool has_overflowed(struct finding *finding, const struct fault *fault,
                           const struct array *array)
{
    const struct instruction *sum = find_overflow(fault->step, fault->lane);
    if (sum)
        add_note(finding, sum->place, "32-bit arithmetic overflows here");
    return sum || (array->size / array->shape.element > INT32_MAX &&
                   element_index(array, fault->address) < INT16_MIN);
}

/* NULL unless an offset was too large for its type. */
static const char *cure_for_wrap(struct finding *finding,
                                 const struct fault *fault)
{
    struct wrap wrap = find_wrap(fault);
    if (!wrap.at)
        return NULL;
    if (wrap.at->opcode != OP_CVT && wrap.at->opcode != OP_AND &&
        wrap.at->opcode != OP_LD) {
        add_note(finding, wrap.at->place, "%u-bit arithmetic overflows here",
                 wrap.bits);
        return phrase(finding,
                      "the offset does not fit in %u bits, and wraps round; "
                      "use a 64-bit index, and cast before multiplying, as in "
                      "`(size_t)row * width`",
                      wrap.bits);
    }
    add_note(finding, wrap.at->place, "a number is cut to %u bits here",
             wrap.bits);
    return phrase(finding,
                  "the offset does not fit in %u bits, and wraps round; keep "
                  "it in a wider type, such as size_t, all the way",
                  wrap.bits);
}

static const char *cure_for_overrun(struct finding *finding,
                                    const struct fault *fault,
                                    const struct array *array)
{
    const struct region *region = fault->region;
    int64_t index = element_index(array, fault->address);
    const char *wrapped = cure_for_wrap(finding, fault);
    if (wrapped)
        return wrapped;
    if (fault->step->instruction->action == DO_MATRIX)
        return cure_for_tile(fault);
    if (fault->step->instruction->action == DO_TEXTURE)
        return "the texture object describes more memory than was allocated; "
               "check its size, or its height and pitch";
    if (fault->step->instruction->opcode == OP_BULK)
        return "the copy, or its tensor map, describes more memory than was "
               "allocated; a map's extents are in elements, its strides in "
               "bytes";
    if (index > INT32_MAX && array->size / array->shape.element <= INT32_MAX)
        return "threadIdx and blockIdx are unsigned, so a difference below "
               "zero wraps round; compute the index as an int, and test it";
    if (index < 0 && has_overflowed(finding, fault, array))
        return "an int wraps round past 2147483647; use a 64-bit index, and "
               "cast before multiplying, as in `(size_t)row * width`";
    if (index < 0 && index_was_loaded(fault->step, fault->lane))
        return "the index is worked out from a value in memory; check that "
               "value, and the condition that leads here";
    if (index < 0)
        return "test the index before using it, as in `if (i >= 0)`";
    if (is_remote(region, block_of(fault)))
        return "a pointer from map_shared_rank reaches one block's array; "
               "count "
               "the index from the start of that";
    if (region->space == SPACE_SHARED && region->variable->external)
        return "an extern __shared__ array gets its size, in bytes, from the "
               "third value between <<< and >>>";
    if (region->space == SPACE_SHARED && block_of(fault)->number > 0)
        return "each block has its own copy of a shared array; index it by "
               "threadIdx, not by the global index";
    if (region->origin == ORIGIN_DECLARED)
        return "make the array large enough, or test the index before using it";
    if (array->size % array->shape.element)
        return "an allocation's size is in bytes; multiply the number of "
               "elements by the size of one";
    return "add a bounds check, or check the size of the allocation";
}

static void report_overrun(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    const struct region *region = fault->region;
    struct array array = array_of(fault);
    const char *name = array.name ? array.name : "it";
    const char *bytes =
        phrase(finding, "%zu byte%s", array.size, plural(array.size));
    if (!array.name && region->space != SPACE_GLOBAL)
        describe(finding, "%s %s outside its %s", who(finding, fault),
                 access_verb(fault->mode),
                 region->space == SPACE_LOCAL ? "local variables"
                                              : "kernel's arguments");
    else if (fault->address < (region->function ? array.start : region->base))
        describe(finding, "%s, before the start of %s", deed(finding, fault),
                 name);
    else if (fault->size > array.shape.element)
        describe(finding, "%s %s %u bytes at %s, but %s has only %s (%s)",
                 who(finding, fault), access_verb(fault->mode), fault->size,
                 element_name(finding, &array, fault->address), name,
                 extent_of(finding, &array), bytes);
    else if (region->origin == ORIGIN_DECLARED &&
             !(region->variable && region->variable->external))
        describe(finding, "%s, but %s has only %s", deed(finding, fault), name,
                 extent_of(finding, &array));
    else
        describe(finding, "%s, but %s has only %s (%s)", deed(finding, fault),
                 name, extent_of(finding, &array), bytes);
    advise(finding, "%s", cure_for_overrun(finding, fault, &array));
}

/* The kernel's parameter that a stray address was most likely reached by. */
static struct array stray_pointer(const struct fault *fault, bool null)
{
    const struct launch *launch = block_of(fault)->launch;
    struct array array = {0};
    FOR_EACH (each, launch->program->kernel->parameters) {
        uint64_t value;
        if (!pointer_argument(launch, *each, &value) ||
            fault->address - value >= FURTHEST_INDEXED ||
            (null ? value != 0
                  : !is_host_memory(value) ||
                        memory_find(launch->sim->memory, value)) ||
            (array.start && value <= array.start))
            continue;
        array.name = (*each)->source_name;
        array.start = value;
        array.shape.element = (*each)->shape.element;
    }
    if (!array.shape.element)
        array.shape.element = fault->size;
    return array;
}

static void report_foreign(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_WRONG_DEVICE);
    if (!finding)
        return;
    const struct gpusim *sim = launch_of(fault->step)->sim;
    const struct region *region = fault->region;
    int own = sim->memory->device;
    describe(finding,
             "%s, which is on device %d, but the kernel runs on device %d",
             deed(finding, fault), region->device, own);
    add_note(finding, place_of_call(sim, region->allocated_at),
             "allocated here");
    advise(
        finding,
        "a kernel runs on the device that cudaSetDevice last chose; "
        "choose device %d, or copy the data, or let device %d reach it with %s",
        region->device, own,
        region->peers == &sim->memory->peers[region->device]
            ? "cudaDeviceEnablePeerAccess"
            : "cudaMemPoolSetAccess");
}

static void report_stray(const struct fault *fault)
{
    bool null = fault->address < 1 << 20;
    struct array array = stray_pointer(fault, null);
    bool on_host = !null && (array.start || is_host_memory(fault->address));
    struct finding *finding =
        begin(fault, on_host ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    const char *start =
        phrase(finding, "%s %s", who(finding, fault), access_verb(fault->mode));
    if (array.name)
        describe(finding, "%s %s, but %s %s", start,
                 element_name(finding, &array, fault->address), array.name,
                 null ? "is a null pointer" : "points to host memory");
    else
        describe(finding, "%s %s", start,
                 null      ? "through a null pointer"
                 : on_host ? "through a pointer to host memory"
                           : "at an address that is in no array or allocation");
    const char *wrapped = cure_for_wrap(finding, fault);
    if (wrapped)
        advise(finding, "%s", wrapped);
    else if (on_host)
        advise(finding, "a kernel needs a pointer from cudaMalloc; copy the "
                        "data there with cudaMemcpy, and pass that pointer");
    else if (null)
        advise(finding, "check that cudaMalloc was called for it, and "
                        "succeeded; for 0 bytes it gives a null pointer, so "
                        "leave an empty array alone");
    else
        advise(finding, "check that the pointer and the index have been set");
}

static void report_freed(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_USE_AFTER_FREE);
    if (!finding)
        return;
    describe(finding, "%s, which %s", deed(finding, fault),
             why_gone(fault->region));
    add_note(
        finding,
        place_of_call(launch_of(fault->step)->sim, fault->region->freed_at),
        "freed here");
    advise(finding, "%s",
           awaits_graph(fault->region)
               ? LAUNCH_ITS_GRAPH
               : "free memory only after the last launch that uses it");
}

/* The executor sees no memory that the running device cannot reach. */
static void report_unmapped(const struct fault *fault)
{
    struct fault meant = *fault;
    meant.region =
        memory_find(launch_of(fault->step)->sim->memory, fault->address);
    if (!meant.region || !region_holds(meant.region, fault->address, 1))
        report_stray(fault);
    else if (meant.region->freed)
        report_freed(&meant);
    else
        report_foreign(&meant);
}

static void report_misaligned(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_MISALIGNED);
    if (!finding)
        return;
    struct array array = array_of(fault);
    describe(finding,
             "%s %s %u bytes at %s, but that address is not a multiple of %u",
             who(finding, fault), access_verb(fault->mode), fault->size,
             element_name(finding, &array, fault->address), fault->size);
    if (fault->region->origin == ORIGIN_DECLARED && array.name &&
        (fault->address - array.start) % fault->size == 0)
        advise(finding, ALIGN_THE_ARRAY, fault->size);
    else if (fault->step->instruction->action == DO_MATRIX)
        advise(finding, "%s", cure_for_tile(fault));
    else
        advise(finding, "cast a pointer to a wider type only where its address "
                        "is a multiple of that type's size");
}

static void report_bad_handle(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_API_ERROR);
    if (!finding)
        return;
    bool is_surface = fault->step->instruction->action == DO_SURFACE;
    describe(finding,
             "%s uses a %s object that was never created, or has been "
             "destroyed",
             who(finding, fault), is_surface ? "surface" : "texture");
    advise(finding,
           "check what cudaCreate%sObject returned, and destroy the "
           "object only after its last use",
           is_surface ? "Surface" : "Texture");
}

static int surface_coordinate(const struct fault *fault, int axis)
{
    const struct step *step = fault->step;
    return (int)read_lane(step->frame, &step->instruction->sources[axis],
                          fault->lane);
}

static void report_off_surface(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    const struct texels *texels =
        &find_texture(launch_of(fault->step)->sim->memory, fault->address, true)
             ->texels;
    const char *place =
        phrase(finding, "byte %d of row %d", surface_coordinate(fault, 0),
               surface_coordinate(fault, 1));
    const char *size =
        phrase(finding, "%zu row%s of %zu bytes", texels->extent[1],
               plural(texels->extent[1]), texels->pitch);
    if (texels->extent[2] > 1 || surface_coordinate(fault, 2)) {
        place = phrase(finding, "%s of slice %d", place,
                       surface_coordinate(fault, 2));
        size = phrase(finding, "%zu slice%s of %s", texels->extent[2],
                      plural(texels->extent[2]), size);
    }
    describe(finding, "%s uses %s, but the surface has %s", who(finding, fault),
             place, size);
    advise(finding, "test the coordinates before using them; x is in bytes");
}

static void report_bad_rank(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    unsigned rank = rank_at(block_of(fault), fault->address);
    unsigned size = block_of(fault)->cluster->size;
    describe(
        finding,
        "%s %s the shared memory of %s, but its cluster has only %u block%s",
        who(finding, fault), access_verb(fault->mode),
        rank == WILD_RANK ? "a negative or very high rank"
                          : phrase(finding, "rank %u", rank),
        size, plural(size));
    advise(finding, "%s",
           launch_of(fault->step)->explicit_cluster
               ? "a rank counts from 0 within each cluster; it is not blockIdx"
               : "ask for clusters with __cluster_dims__, or at the launch");
}

static void report_input(const struct fault *fault)
{
    struct finding *finding = begin(fault, FINDING_READ_ONLY);
    if (!finding)
        return;
    describe(finding, "%s, which was passed to it as const",
             deed(finding, fault));
    advise(finding, "the caller still needs its input; take out the cast, and "
                    "work in a variable or in shared memory");
}

static void report_other(const struct fault *fault)
{
    bool twice =
        fault->kind == FAULT_BAD_FREE && fault->region && fault->region->freed;
    struct finding *finding =
        begin(fault, twice ? FINDING_USE_AFTER_FREE : FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    if (fault->kind == FAULT_READ_ONLY) {
        describe(finding, "%s, which kernels may only read",
                 deed(finding, fault));
        advise(finding, "set __constant__ memory from the host, with "
                        "cudaMemcpyToSymbol");
    } else if (fault->kind == FAULT_WRONG_SPACE) {
        describe(finding, "%s, which is its own local variable",
                 deed(finding, fault));
        advise(finding, "atomics work only on global and shared memory");
    } else if (fault->kind == FAULT_BAD_FREE) {
        describe(finding, "%s frees memory that %s", who(finding, fault),
                 twice ? "has already been freed"
                       : "did not come from malloc in a kernel");
        advise(finding, "pass each pointer from malloc to free exactly once");
    } else if (fault->kind == FAULT_BAD_JUMP) {
        describe(finding, "%s calls something that is not a device function",
                 who(finding, fault));
        advise(finding, "take a function's address in device code, not on "
                        "the host");
    } else {
        describe(finding, "%s overflows its stack, %u calls deep",
                 who(finding, fault), fault->step->frame->depth);
        advise(finding, "check that the recursion ends, or write it as a loop");
    }
}

static void on_fault(const struct fault *fault)
{
    if (report_matrix_fault(fault))
        return;
    if (fault->kind == FAULT_OUT_OF_BOUNDS)
        report_overrun(fault);
    else if (fault->kind == FAULT_UNMAPPED)
        report_unmapped(fault);
    else if (fault->kind == FAULT_FREED)
        report_freed(fault);
    else if (fault->kind == FAULT_MISALIGNED)
        report_misaligned(fault);
    else if (fault->kind == FAULT_BAD_HANDLE)
        report_bad_handle(fault);
    else if (fault->kind == FAULT_OFF_SURFACE)
        report_off_surface(fault);
    else if (fault->kind == FAULT_BAD_RANK)
        report_bad_rank(fault);
    else if (fault->kind == FAULT_READ_ONLY && fault->region->is_input)
        report_input(fault);
    else
        report_other(fault);
}

const struct observer fault_check = {
    .fault = on_fault, .misuse = explain_misuse, .hang = explain_hang};
