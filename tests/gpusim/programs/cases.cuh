/* A test program holds many cases, and runs the one that its argument names. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FULL_MASK 0xffffffffu

#define EXPECT(condition)                                                      \
    do {                                                                       \
        if (!(condition)) {                                                    \
            printf("%s:%d: expected %s\n", __FILE__, __LINE__, #condition);    \
            exit(1);                                                           \
        }                                                                      \
    } while (0)

#define OK(call) EXPECT((call) == cudaSuccess)

struct test_case {
    const char *name;
    void (*run)(void);
};

static test_case cases[100];
static int case_count;

static int add_case(const char *name, void (*run)(void))
{
    cases[case_count] = {name, run};
    return case_count++;
}

#define CASE(name)                                                             \
    static void case_##name(void);                                             \
    static int index_##name = add_case(#name, case_##name);                    \
    static void case_##name(void)

static void *owned[16];
static int owned_count;

/* Device memory that main frees. */
template <typename T> static T *unset(size_t count)
{
    T *memory;
    OK(cudaMalloc(&memory, count * sizeof(T)));
    owned[owned_count++] = memory;
    return memory;
}

/* The same, holding 0, step, 2 * step and so on. */
template <typename T> static T *ramp(size_t count, int step = 1)
{
    T *memory = unset<T>(count), *values = (T *)malloc(count * sizeof(T));
    for (size_t i = 0; i < count; i++)
        values[i] = (T)(i * step);
    OK(cudaMemcpy(memory, values, count * sizeof(T), cudaMemcpyHostToDevice));
    free(values);
    return memory;
}

template <typename T> static T *zeros(size_t count)
{
    return ramp<T>(count, 0);
}

template <typename T> static T fetch(const T *element)
{
    T value;
    OK(cudaMemcpy(&value, element, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

static cudaGraph_t graphs[16];
static cudaGraphExec_t executables[16];
static int graph_count, executable_count;

/* A graph that main destroys. */
static cudaGraph_t own(cudaGraph_t graph)
{
    return graphs[graph_count++] = graph;
}

static cudaGraphExec_t own(cudaGraphExec_t executable)
{
    return executables[executable_count++] = executable;
}

/* With no argument, lists the cases. */
int main(int count, char **arguments)
{
    for (int i = 0; i < case_count; i++) {
        if (count == 1) {
            puts(cases[i].name);
        } else if (strcmp(arguments[1], cases[i].name) == 0) {
            cases[i].run();
            while (owned_count > 0)
                cudaFree(owned[--owned_count]);
            while (graph_count > 0)
                cudaGraphDestroy(graphs[--graph_count]);
            while (executable_count > 0)
                cudaGraphExecDestroy(executables[--executable_count]);
            return 0;
        }
    }
    return count > 1;
}
