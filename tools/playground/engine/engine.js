// The judge, for a worker or for Node. `make playground` puts it, bundled, in
// build/playground/engine/ with the files that it loads.

import { debugSession } from "./debugger.js";
import { askJudge } from "./judge.js";
import { layOut, valuesIn } from "./launch.js";
import { marksIn } from "./marks.js";
import { loadParts } from "./parts.js";

/**
 * What puzzles.json lists, in the book's order. It holds no solution.
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} title
 * @property {string} chapter
 * @property {string} exercise as `puzzle start` writes it
 * @property {string[]} hints plain text
 * @property {string | null} terminalOnly why the page cannot judge it, to
 *     follow "This puzzle needs ": "host code", "ptxas", ...
 */

/**
 * @typedef {object} Mark
 * @property {number} line from 1
 * @property {number} [column] from 1
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} solved
 * @property {string} text as `puzzle check` prints it, for work/NAME.cu
 * @property {string} summary its last line: "Solved: ..." or "Not solved: ..."
 * @property {string} kind "solved", "compile", "stopped", "values", "budget",
 *     or the kind of gpusim's finding, such as "race"
 * @property {string} reason the whole fault in a line, as `puzzle grade` has it
 * @property {Mark[]} marks
 * @property {number} caseAtFault from 1, or 0
 * @property {number} caseCount the puzzle's cases; 0 if it did not compile
 */

/**
 * If it does not compile, there are only `text` and `marks`.
 * @typedef {object} Picture
 * @property {object} [recording] for picture/player, with `file` and `source`
 * @property {string} [svg]
 * @property {string} [caption] "case 2 (n = 7), which fails"
 * @property {string} text
 * @property {Mark[]} marks
 */

/**
 * An argument of a scratch kernel: a number, or an array that the launch owns.
 * @typedef {object} Argument
 * @property {string} name
 * @property {"int" | "unsigned" | "float" | "double"} type
 * @property {number} [value] of a number
 * @property {number} [length] of an array. A launch may have eight, with
 *     1,048,576 elements in all
 * @property {"zeros" | "ones" | "index" | "random" | "unset" | number[]} [fill]
 *     of an array; a list is repeated to the length
 */

/**
 * @typedef {object} Launch
 * @property {string} [kernel] its name; may be left out if there is only one
 * @property {number[]} grid one to three numbers
 * @property {number[]} block likewise
 * @property {number} [shared] bytes of dynamic shared memory
 * @property {Argument[]} arguments in the kernel's order
 */

/**
 * @typedef {object} ScratchRun
 * @property {boolean} ok it compiled, and ran to its end with no finding
 * @property {string} text messages, findings and what it printed
 * @property {Mark[]} marks
 * @property {{ name: string, values: (number | null)[] }[]} arrays as the
 *     kernel left them; null is an element that was never set
 * @property {object} [recording] unless the run is too large to draw
 */

/**
 * @typedef {object} Session
 * @property {string[]} replies the opening text, then one for each command.
 *     If it does not compile there is only the first, and `finished` is true.
 * @property {number | null} line where the focus now is, in the source
 * @property {boolean} finished the program has ended, or `quit` was given
 * @property {Mark[]} marks of the compiler's errors
 */

/**
 * A call rejects with an Error, whose message is for the reader, if the request
 * is wrong (no such puzzle or case, a launch that cannot be made) or a file
 * cannot be loaded. Calls block their thread while they run; to stop one,
 * terminate the worker.
 * @typedef {object} Engine
 * @property {(request: { puzzle: string, source: string, seed?: number })
 *     => Promise<Verdict>} check
 * @property {(request: { puzzle: string, source: string, case?: number })
 *     => Promise<Picture>} show the first case that fails, or else the first
 * @property {(request: { puzzle?: string, case?: number, scratch?: Launch,
 *     source: string, commands: string[] }) => Promise<Session>} debug
 *     gives all the commands again from the start
 * @property {(request: Launch & { source: string })
 *     => Promise<ScratchRun>} scratch
 */

/**
 * @typedef {object} Options
 * @property {(path: string) => Promise<Uint8Array>} load gives a file of
 *     build/playground/engine/; files.json there lists each with its size
 * @property {(loaded: number, total: number) => void} [onProgress] in bytes
 */

/**
 * What cases.json has for a puzzle that the page can judge.
 * @typedef {object} Cases
 * @property {string} exercise
 * @property {string} arch "75"
 * @property {string[]} kernels mangled
 * @property {Record<string, string>} files PTX, for the driver
 */

const BOOK_SEED = 1;
const MOST_UNSIGNED = 2 ** 32 - 1;
// A terminal allows 10 s of a processor. This is slower, and has only a clock.
const CASE_SECONDS = 40;
const SCRATCH_SECONDS = 10;
const KEPT_COMPILATIONS = 4;

/** @type {(what: string, value: number, least: number) => number} */
function inRange(what, value, least) {
    if (Number.isInteger(value) && value >= least && value <= MOST_UNSIGNED)
        return value;
    throw new Error(
        `The ${what} must be a whole number from ${least} to ${MOST_UNSIGNED}.`,
    );
}

/** @type {(options: Options) => Promise<Engine>} */
export async function createEngine(options) {
    const { judge, driver, compiler, puzzles } = await loadParts(options);

    /** Pictures and the debugger mostly follow a check of the same source. */
    const compiled = new Map();
    /** @type {(arch: string) => import("./judge.js").Compile} */
    const compilerFor = (arch) => (source, optimised) => {
        const key = `${arch} ${optimised} ${source}`;
        if (!compiled.has(key))
            compiled.set(key, compiler.compile({ source, optimised, arch }));
        if (compiled.size > KEPT_COMPILATIONS)
            compiled.delete(compiled.keys().next().value);
        return compiled.get(key);
    };

    /** @param {string} name */
    function puzzleTask(name) {
        if (!Object.hasOwn(puzzles, name))
            throw new Error(`This page cannot judge a puzzle called ${name}.`);
        const cases = puzzles[name];
        const environment = { PUZZLE: name, KERNEL: cases.kernels[0] };
        const file = `work/${name}.cu`;
        return { ...cases, name, file, environment, seconds: CASE_SECONDS };
    }

    /** @param {Record<string, string | Uint8Array>} files */
    const scratchTask = (files) => ({
        name: "scratch",
        file: "scratch.cu",
        exercise: "",
        arch: "90",
        kernels: [],
        files,
        environment: { PUZZLE: "scratch" },
        seconds: SCRATCH_SECONDS,
    });

    /**
     * @param {ReturnType<typeof puzzleTask | typeof scratchTask>} task
     * @param {string} source
     * @param {object} request
     */
    function ask(task, source, request) {
        const { name, file, files, seconds } = task;
        // Launches are counted only if there is to be a report.
        const environment = { ...task.environment, GPUSIM_REPORT: "1" };
        const job = { executable: driver, environment, files, seconds };
        const answered = askJudge(
            judge,
            { ...request, puzzle: name, file },
            {
                files: {
                    "/source": new TextEncoder().encode(source),
                    "/puzzle/exercise.cu": task.exercise,
                    "/puzzle/architecture": task.arch,
                    "/puzzle/kernels": task.kernels.join("\n"),
                },
                compile: compilerFor(task.arch),
                job,
            },
        );
        const { complaint, diagnosis } = answered.reply;
        const said = complaint ?? diagnosis ?? "";
        const marks = marksIn(said, file, answered.messages);
        return { ...answered, job, said, marks };
    }

    /** @type {(number: number | undefined) => number} */
    const caseOrFirst = (number) => (number ? inRange("case", number, 1) : 0);

    /** @type {{ key: string, prepared: ReturnType<typeof ask> } | undefined} */
    let debugged;

    return {
        async check({ puzzle, source, seed = BOOK_SEED }) {
            const request = { verb: "check", seed: inRange("seed", seed, 0) };
            const { reply, text, marks } = ask(
                puzzleTask(puzzle),
                source,
                request,
            );
            const { solved, kind, reason, caseAtFault, caseCount } = reply;
            const { line, what } = reply.breach;
            if (line > 0)
                marks.push({
                    line,
                    severity: "error",
                    message: `over budget: ${what}`,
                });
            const summary = text.trimEnd().split("\n").at(-1) ?? "";
            return {
                solved,
                text,
                summary,
                kind,
                reason,
                marks,
                caseAtFault,
                caseCount,
            };
        },

        async show({ puzzle, source, case: number }) {
            const request = { verb: "show", case: caseOrFirst(number) };
            const { reply, said, marks } = ask(
                puzzleTask(puzzle),
                source,
                request,
            );
            const { recording, svg, caption } = reply;
            return { recording, svg, caption, text: said, marks };
        },

        async debug({ puzzle = "", case: number, scratch, source, commands }) {
            const task = scratch
                ? scratchTask(layOut(scratch).files)
                : puzzleTask(puzzle);
            const key = JSON.stringify([puzzle, number, scratch, source]);
            if (debugged?.key !== key) {
                const request = {
                    verb: "debug",
                    case: caseOrFirst(number),
                    scratch: Boolean(scratch),
                };
                debugged = { key, prepared: ask(task, source, request) };
            }
            const { reply, said, marks, job, judge } = debugged.prepared;
            if (reply.complaint)
                return { replies: [said], line: null, finished: true, marks };
            return {
                ...debugSession(judge, reply, job, task.file, commands),
                marks,
            };
        },

        async scratch({ source, ...launch }) {
            const { files, arrays, draw } = layOut(launch);
            const { reply, said, marks } = ask(scratchTask(files), source, {
                verb: "scratch",
                draw,
            });
            /** @type {string[]} */
            const results = reply.arrays ?? [];
            return {
                ok: reply.ok ?? false,
                text: said + (reply.printed ?? ""),
                marks,
                arrays: results.map((words, index) => ({
                    name: arrays[index].name,
                    values: valuesIn(words, arrays[index].type),
                })),
                recording: reply.recording,
            };
        },
    };
}
