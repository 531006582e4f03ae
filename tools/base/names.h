/* The names that the programmer wrote, from those that a C++ compiler gives. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

/* With its scope and parameters; NULL if it is not a C++ name. */
char *demangled(const char *mangled);

/* A mangled name as the source spells it, without parameters or scope. */
char *source_name_of(const char *mangled);

#endif
