/* In place of puzzle/answer/compile.c. The engine has the compiler. */
#include "requests.h"

static void compile(struct answer *answer, const char *output, bool optimised)
{
    json_t *compiled = ask_engine(json_pack("{ss ss ss sb}", "ask", "compile",
                                            "folder", answer->folder, "output",
                                            output, "optimised", optimised));
    if (exists(text_of("%s/%s", answer->folder, output)))
        return;
    const char *messages = text_at(compiled, "messages");
    answer->complaint =
        explain_compiler(answer, messages)
            ?: text_of("%s:1: error: the compiler failed: %s\n", answer->name,
                       as_user_sees(answer, text_of("%.600s", messages)));
}

void compile_answer(struct answer *answer)
{
    if (answer->complaint)
        return;
    compile(answer, "answer.ptx", false);
    require_kernels(answer);
}

bool describe_shared_arrays(struct answer *answer)
{
    (void)answer;
    return false;
}

void compile_optimised(struct answer *answer)
{
    if (!exists(text_of("%s/optimised.ptx", answer->folder)))
        compile(answer, "optimised.ptx", true);
}

void assemble_optimised(struct answer *answer)
{
    refuse("%s needs ptxas, so it can be checked only in a terminal",
           answer->puzzle->name);
}
