/* A PTX file as read: its variables and functions, with names resolved and no
   meaning yet given to any instruction. */
#ifndef GPUSIM_MODULE_H
#define GPUSIM_MODULE_H

#include "../../base/names.h"
#include "../../base/narrow.h"
#include "../../base/util.h"

enum space {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_CONSTANT,
    SPACE_PARAMETER,
};

enum type_kind {
    TYPE_NONE,
    TYPE_BITS,
    TYPE_UNSIGNED,
    TYPE_SIGNED,
    TYPE_FLOAT,
    TYPE_PREDICATE,
    TYPE_HALF,
    TYPE_BFLOAT,
    /* Two values in one register, such as f16x2. The size is that of both. */
    TYPE_UNSIGNED_PAIR,
    TYPE_SIGNED_PAIR,
    TYPE_FLOAT_PAIR,
    TYPE_HALF_PAIR,
    TYPE_BFLOAT_PAIR,
};

struct type {
    uint8_t kind;
    uint8_t size; /* in bytes */
};

static inline bool is_half(struct type type)
{
    return type.kind == TYPE_HALF || type.kind == TYPE_BFLOAT;
}

static inline bool is_real(struct type type)
{
    return type.kind == TYPE_FLOAT || is_half(type);
}

static inline bool is_pair(struct type type)
{
    return type.kind >= TYPE_UNSIGNED_PAIR;
}

static inline bool is_real_pair(struct type type)
{
    return type.kind >= TYPE_FLOAT_PAIR && type.kind <= TYPE_BFLOAT_PAIR;
}

enum { MAX_RANK = 4 };

/* A variable's C type, as far as messages need it. Only -G records it. */
struct shape {
    size_t element; /* bytes in an element or a pointer's target; 0: unknown */
    int rank;       /* 0 for anything but an array */
    size_t extent[MAX_RANK];
    bool of_numbers;    /* and not of structures or pointers */
    const char *format; /* "bf16", "s8", where the size does not tell */
};

/* An address among a variable's initial bytes. */
struct ptx_relocation {
    size_t offset;
    struct ptx_variable *variable;
    struct ptx_function *function;
    int64_t addend;
    int byte; /* which byte of the address goes here, or -1 for all eight */
};

struct ptx_variable {
    const char *name;
    const char *source_name; /* may be NULL */
    struct shape shape;
    enum space space;
    size_t size, alignment;
    bool external, managed;
    bool is_argument; /* a kernel's parameter */
    size_t offset;    /* among its function's locals, parameters or arguments */
    LIST(uint8_t) initial;
    LIST(struct ptx_relocation) relocations;
    uint64_t address; /* of a global or constant, once the runtime places it */
};

struct ptx_register {
    struct type type;
    bool kept; /* a debugger may read it at any time, and must see it set */
    const char *source_name; /* may be NULL */
};

/* `.reg .b32 %r<4>` or, with a count of 0, `.reg .b32 temp`. */
struct ptx_register_range {
    const char *prefix;
    size_t first, count;
};

enum ptx_operand_kind {
    PTX_REGISTER,
    PTX_INTEGER,
    PTX_FLOAT,  /* value holds a float's bits */
    PTX_DOUBLE, /* value holds a double's bits */
    PTX_VARIABLE,
    PTX_FUNCTION,
    PTX_LABEL,
    PTX_NAME, /* a special register, `_`, or something unknown */
};

/* Operands are kept flat: the members of {a, b}, (a, b) or a|b share a
   position. */
struct ptx_operand {
    enum ptx_operand_kind kind;
    int position;
    char bracket; /* '[', '{', '(' or 0 */
    bool negated;
    int64_t value; /* a literal, or the offset added to a name */
    union {
        size_t index; /* of a register, or of a label's statement */
        struct ptx_variable *variable;
        struct ptx_function *function;
        const char *name;
    };
};

struct ptx_statement {
    const char *spelling; /* "ld.global.f32" */
    struct place place;   /* the innermost one outside the toolkit */
    bool in_toolkit;      /* written in one of its headers, even if inlined */
    bool starts_line;     /* a statement of the source begins here */
    bool unreadable;      /* its operands have a form that is not known */
    bool guarded;
    struct ptx_operand guard;
    LIST(struct ptx_operand) operands;
};

/* A C variable that lives in a function's local memory. */
struct ptx_local {
    const char *name;
    struct shape shape;
    size_t offset, size;
};

struct ptx_function {
    const char *name;
    size_t number; /* its index in the module */
    size_t file;   /* which of the module's files defined it */
    struct place place;
    bool is_kernel, defined, address_taken;
    unsigned max_threads; /* from __launch_bounds__, or 0 */
    bool needs_cluster;
    unsigned cluster[3], max_cluster_blocks; /* as compiled, or 0 */
    LIST(struct ptx_variable *) parameters, results;
    size_t argument_size, parameter_size, local_size;
    LIST(struct ptx_register) registers;
    LIST(struct ptx_register_range) ranges;
    LIST(struct ptx_local) locals;
    LIST(struct ptx_statement) statements;
};

struct ptx_module {
    int architecture;                      /* 75 for sm_75 */
    bool debug;                            /* compiled with -G */
    LIST(struct ptx_variable *) variables; /* global, constant and shared */
    LIST(struct ptx_function *) functions;
    LIST(struct dwarf *) debug_files;
    size_t file_count;
    void *symbols, *linked_symbols;
    char *error;
};

/* A variable of any module that asks for its grid's barrier. During a
   cooperative launch its first eight bytes point to the rest. */
#define GRID_WORKSPACE "$grid_workspace"

/* Reads a file into a module, which starts as zeros, joining the names that its
   files share. If the text is not PTX, gives false and sets `error`. */
bool ptx_link(struct ptx_module *module, const char *text);

struct ptx_function *ptx_find_function(const struct ptx_module *module,
                                       const char *name);
/* A kernel that the module defines, by either of its names. */
struct ptx_function *ptx_find_kernel(const struct ptx_module *module,
                                     const char *name);
struct ptx_variable *ptx_find_variable(const struct ptx_module *module,
                                       const char *name);

/* Looks up "f32" and the like; the kind is TYPE_NONE for any other word. */
struct type ptx_type_named(const char *word, size_t length);

/* Names a kernel's parameters from its source, where -G has not. */
void ptx_name_parameters(struct ptx_function *kernel);

/* NVRTC describes no shared variable that a function declares. `twin` is the
   same source compiled with those made local, which it does describe. */
void ptx_shape_shared(struct ptx_module *module, const struct ptx_module *twin);

#endif
