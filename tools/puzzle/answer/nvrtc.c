/* Compiles kernels with NVRTC, which is several times quicker than nvcc. It has
   no host compiler and no system headers, so what it refuses may still be
   right: nvcc has the last word, and gives all the messages. */
#include "answer.h"

#include "../base/home.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* What answers use of the first five is built in, or else is refused. */
static const char *const header_names[] = {
    "math.h",         "cmath",   "stdio.h", "cstdio",
    "cuda_runtime.h", "float.h", "cfloat",  "cuda_fp16.h"};

static const char float_header[] = "#define FLT_MAX 0x1.fffffep127f\n"
                                   "#define FLT_MIN 0x1p-126f\n"
                                   "#define FLT_EPSILON 0x1p-23f\n";

/* The toolkit's own header, which lies beside the library's folder. */
static const char *fp16_header(const char *library)
{
    char *path = realpath(library, NULL);
    if (!path)
        return "#error";
    *strrchr(path, '/') = '\0';
    char *text = text_of("#include \"%s/../include/cuda_fp16.h\"", path);
    free(path);
    return text;
}

/* In a child process. The words are the library, the input, the output, and
   options. */
static int compile(int count, const char **words)
{
    /* Where there is a driver, its cache would cost a CUDA context. */
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    void *nvrtc = dlopen(words[0], RTLD_LAZY), *program;
    if (!nvrtc)
        return EXIT_FAILURE;
    int (*create)(void **, const char *, const char *, int, const char *const *,
                  const char *const *) = dlsym(nvrtc, "nvrtcCreateProgram");
    int (*build)(void *, int, const char **) =
        dlsym(nvrtc, "nvrtcCompileProgram");
    int (*get_size)(void *, size_t *) = dlsym(nvrtc, "nvrtcGetPTXSize");
    int (*get_ptx)(void *, char *) = dlsym(nvrtc, "nvrtcGetPTX");
    const char *header_texts[] = {
        "", "", "", "", "", float_header, float_header, fp16_header(words[0])};
    size_t size;
    if (!create || !build || !get_size || !get_ptx ||
        create(&program, read_text(words[1]), CLEAN_COPY,
               COUNT_OF(header_names), header_texts, header_names) != 0 ||
        build(program, count - 3, words + 3) != 0 ||
        get_size(program, &size) != 0)
        return EXIT_FAILURE;
    char *ptx = NEW(char, size);
    if (get_ptx(program, ptx) != 0)
        return EXIT_FAILURE;
    write_text(words[2], ptx);
    return EXIT_SUCCESS;
}

void preload_nvrtc(void)
{
    if (nvrtc_path())
        dlopen(nvrtc_path(), RTLD_LAZY);
}

bool try_nvrtc(struct command command, const char *input, const char *output,
               const char *const *options)
{
    const char *library = nvrtc_path();
    if (!library)
        return false;
    command.function = compile;
    ADD_WORDS(&command, library, input, output, "-w", "-DINFINITY=(1.0f/0.0f)");
    add_words(&command, options);
    return succeeded(run_command(command));
}
