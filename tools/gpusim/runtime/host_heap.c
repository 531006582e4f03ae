/* Learns the size of each block that the program gets from malloc or new.

   The runtime may be loaded too late to take the place of those functions, so
   it changes the addresses by which they are called. It follows only the
   allocations of the program and of libraries that hold kernels, but every
   library's frees. */
#include "host_buffers.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *plain_new(size_t size) __asm__("_Znwm");
void *array_new(size_t size) __asm__("_Znam");
void glibc_free(void *block) __asm__("__libc_free");

/* A program with very many small blocks has them for something else. */
enum { MANY_BLOCKS = 1024, SMALL_BLOCK = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool busy; /* the tree itself allocates and frees */
_Thread_local void *last_freed;
static void *blocks;
static _Atomic size_t block_count;
static unsigned long long objects_watched;

static void hold(void)
{
    busy = true;
    pthread_mutex_lock(&lock);
}

static void let_go(void)
{
    pthread_mutex_unlock(&lock);
    busy = false;
}

/* Blocks never adjoin, so each can claim the address just past its end. */
static int compare(const void *left, const void *right)
{
    const struct host_buffer *a = left, *b = right;
    return (a->start > b->end) - (a->end < b->start);
}

static void forget(const void *start, size_t size)
{
    if (!start || busy)
        return;
    struct host_buffer key = {.start = (uintptr_t)start,
                              .end = (uintptr_t)start + size};
    hold();
    for (void **node; (node = tfind(&key, &blocks, compare));) {
        void *block = *node;
        tdelete(block, &blocks, compare);
        glibc_free(block);
        block_count--;
    }
    let_go();
}

static void *remember(void *start, size_t size, void *caller)
{
    if (block_count > MANY_BLOCKS && size < SMALL_BLOCK)
        return start;
    forget(start, size);
    struct host_buffer *block = start && !busy ? malloc(sizeof *block) : NULL;
    if (!block)
        return start;
    *block = (struct host_buffer){(uintptr_t)start, (uintptr_t)start + size,
                                  NULL, caller};
    hold();
    tsearch(block, &blocks, compare);
    block_count++;
    let_go();
    return start;
}

#define CALLER __builtin_return_address(0)

static void *on_malloc(size_t size)
{
    return remember(malloc(size), size, CALLER);
}

static void *on_calloc(size_t count, size_t size)
{
    return remember(calloc(count, size), count * size, CALLER);
}

static void *on_aligned_alloc(size_t alignment, size_t size)
{
    return remember(aligned_alloc(alignment, size), size, CALLER);
}

static void *on_new(size_t size)
{
    return remember(plain_new(size), size, CALLER);
}

static void *on_array_new(size_t size)
{
    return remember(array_new(size), size, CALLER);
}

static void *on_library_realloc(void *old, size_t size)
{
    forget(old, 0);
    return realloc(old, size);
}

static void *on_realloc(void *old, size_t size)
{
    return remember(on_library_realloc(old, size), size, CALLER);
}

static void on_free(void *block)
{
    forget(block, 0);
    last_freed = block;
    glibc_free(block);
}

/* A slot outside the PLT may be a variable that only began as one of these
   functions, and is left alone if the program has changed it. */
static void *hook_for(const char *name, void *const *variable, bool in_program)
{
    static const struct {
        const char *name;
        void *original, *in_program, *in_library;
    } hooks[] = {
        {"malloc", malloc, on_malloc, NULL},
        {"calloc", calloc, on_calloc, NULL},
        {"aligned_alloc", aligned_alloc, on_aligned_alloc, NULL},
        {"_Znwm", plain_new, on_new, NULL},
        {"_Znam", array_new, on_array_new, NULL},
        {"realloc", realloc, on_realloc, on_library_realloc},
        {"free", free, on_free, on_free},
    };
    for (size_t i = 0; i < COUNT_OF(hooks); i++)
        if (*name == *hooks[i].name && strcmp(name, hooks[i].name) == 0 &&
            (!variable || *variable == hooks[i].original))
            return in_program ? hooks[i].in_program : hooks[i].in_library;
    return NULL;
}

static bool redirect(const struct elf *elf, const char *section, uint64_t base,
                     bool in_program)
{
    struct table symbols = table_named(elf, ".dynsym", sizeof(Elf64_Sym));
    struct table table = table_named(elf, section, sizeof(Elf64_Rela));
    const Elf64_Rela *all = table.items;
    bool is_plt = strcmp(section, ".rela.plt") == 0;
    for (size_t i = 0; i < table.count; i++) {
        size_t index = ELF64_R_SYM(all[i].r_info);
        if (index == 0 || index >= symbols.count)
            continue;
        const Elf64_Sym *symbol = (const Elf64_Sym *)symbols.items + index;
        uint64_t slot = base + all[i].r_offset;
        void *hook = hook_for(string_at(elf, symbols.strings, symbol->st_name),
                              is_plt ? NULL : as_pointer(slot), in_program);
        if (!hook)
            continue;
        if (mprotect(as_pointer(slot - slot % getpagesize()), 1,
                     PROT_READ | PROT_WRITE) != 0)
            return false;
        memcpy(as_pointer(slot), &hook, sizeof hook);
    }
    return true;
}

/* Stops at an object that cannot be watched, or that has an allocator of its
   own, as a sanitizer does. */
static int watch_object(struct dl_phdr_info *object, size_t size, void *own)
{
    (void)size;
    bool is_program = !*object->dlpi_name;
    if (strcmp(object->dlpi_name, own) == 0 ||
        (!is_program && !strchr(object->dlpi_name, '/')))
        return 0;
    struct elf elf =
        open_elf(is_program ? "/proc/self/exe" : object->dlpi_name);
    bool is_users =
        is_program ||
        (elf.sections && table_named(&elf, ".nv_fatbin", 1).count > 0);
    bool watched = elf.sections &&
                   (!defines(&elf, ".dynsym", "_Znwm") ||
                    strstr(object->dlpi_name, "/libstdc++.")) &&
                   redirect(&elf, ".rela.dyn", object->dlpi_addr, is_users) &&
                   redirect(&elf, ".rela.plt", object->dlpi_addr, is_users);
    close_elf(&elf);
    objects_watched = watched ? object->dlpi_adds : 0;
    return !watched;
}

void watch_host_heap(void)
{
    Dl_info own;
    if (settings()->no_checks || !dladdr(&blocks, &own) ||
        dlsym(RTLD_DEFAULT, "free") != dlsym(RTLD_DEFAULT, "__libc_free"))
        return;
    pthread_atfork(hold, let_go, let_go);
    dl_iterate_phdr(watch_object, (void *)own.dli_fname);
}

static int is_unchanged(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size, (void)unused;
    return object->dlpi_adds == objects_watched ? 1 : -1;
}

bool find_heap_block(uint64_t address, struct host_buffer *block)
{
    struct host_buffer key = {.start = address, .end = address};
    hold();
    struct host_buffer **node = tfind(&key, &blocks, compare);
    if (node)
        *block = **node;
    let_go();
    /* A library that was loaded later may have freed it unseen. */
    return node && dl_iterate_phdr(is_unchanged, NULL) > 0;
}
