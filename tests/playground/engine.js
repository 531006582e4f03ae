"use strict";
// The engine's four calls, and its limits. parity.js has the verdicts.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { ENGINE, PUZZLES, openEngine } = require("./engine/open");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "engine-"));
const progress = [];
let engine;

before(async () => {
    engine = await openEngine((...counts) => progress.push(counts));
    fs.mkdirSync(`${scratch}/work`);
});
after(() => fs.rmSync(scratch, { recursive: true }));

const read = (file) => fs.readFileSync(file, "utf8");
const mapWith = (body, before = "") =>
    `${before}__global__ void map_kernel(const float *a, float *out)\n{\n    ${body}\n}\n`;
const checkMap = (body, before) =>
    engine.check({ puzzle: "map", source: mapWith(body, before) });

/** What a command prints on both streams, with that answer in work/. */
function inTerminal(puzzle, source, command, input) {
    fs.writeFileSync(`${scratch}/work/${puzzle}.cu`, source);
    const options = { cwd: scratch, encoding: "utf8", input };
    return spawnSync("sh", ["-c", `${command} 2>&1`], options).stdout;
}

const ADD = `__global__ void add(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = a[i] + 0.1f;
}`;
const addOf = (n, changes) => ({
    source: ADD,
    grid: [2],
    block: [4],
    arguments: [
        { name: "a", type: "float", length: 5, fill: "index" },
        { name: "out", type: "float", length: 5, fill: "unset" },
        { name: "n", type: "int", value: n },
    ],
    ...changes,
});
const runAlone = (source, changes) =>
    engine.scratch({
        source,
        grid: [1],
        block: [1],
        arguments: [],
        ...changes,
    });

test("progress ends at the size of all that is loaded", () => {
    const [loaded, total] = progress.at(-1);
    assert.equal(loaded, total);
    assert.ok(total > 20e6 && total < 30e6, `${total} bytes`);
});

test("no solution is shipped", () => {
    const shipped = JSON.stringify([
        PUZZLES,
        JSON.parse(read(`${ENGINE}/cases.json`)),
    ]);
    const line = "sum += a_tile[ty][k] * b_tile[k][tx];";
    assert.ok(read("tangled/matmul/solution.cu").includes(line));
    assert.ok(!shipped.includes(line));
});

for (const [puzzle, file] of [
    ["matmul", "tangled/matmul/solution.cu"],
    ["matmul", "tests/answers/matmul/no-second-barrier.cu"],
    ["matmul", "tests/answers/matmul/transposed-result.cu"],
    ["matmul", "tests/answers/matmul/whole-strips.cu"],
    ["map", "tests/answers/map/one-thread-loops.cu"],
])
    test(`check prints what the terminal does for ${file}`, async () => {
        const source = read(file);
        const { text } = await engine.check({ puzzle, source, seed: 7 });
        const command = `puzzle check ${puzzle} work/${puzzle}.cu --seed 7`;
        assert.equal(text, inTerminal(puzzle, source, command));
    });

test("an error is marked at its line and column", async () => {
    const { kind, marks, summary } = await checkMap("out[0] = b;");
    assert.equal(kind, "compile");
    assert.equal(summary, "Not solved: it does not compile.");
    const message = "use of undeclared identifier 'b'";
    assert.deepEqual(marks, [
        { line: 3, column: 14, severity: "error", message },
    ]);
});

test("a finding and a breach of the budget are marked at their lines", async () => {
    const overrun = await checkMap("out[threadIdx.x + 1] = 0;");
    assert.equal(overrun.kind, "out-of-bounds");
    assert.equal(overrun.caseAtFault, 1);
    assert.equal(overrun.marks[0].line, 3);
    const costly = await engine.check({
        puzzle: "map",
        source: read("tests/answers/map/one-thread-loops.cu"),
    });
    assert.match(costly.marks[0].message, /^over budget: /);
});

test("a changed signature, an empty file and a huge one are each explained", async () => {
    const reasonFor = async (source) =>
        (await engine.check({ puzzle: "map", source })).reason;
    assert.match(
        await reasonFor("__global__ void map_kernel(float *out) {}"),
        /the signature of map_kernel has changed/,
    );
    assert.match(
        await reasonFor('extern "C" __global__ void map_kernel(int n) {}'),
        /no kernel map_kernel with the program's parameters/,
    );
    assert.match(await reasonFor(" \n"), /the file is empty/);
    assert.match(
        await reasonFor("x".repeat(300e3)),
        /over the limit of 256 KB/,
    );
});

test("a byte-order mark and CR LF change nothing", async () => {
    const source = mapWith("out[threadIdx.x + 1] = 0; /* é \ud800 */");
    const saved = `\ufeff${source.replaceAll("\n", "\r\n")}`;
    assert.deepEqual(
        await engine.check({ puzzle: "map", source: saved }),
        await engine.check({ puzzle: "map", source }),
    );
});

test("a wrong request is refused", async () => {
    const source = mapWith("");
    for (const puzzle of ["launch", "nothing", "constructor"])
        await assert.rejects(engine.check({ puzzle, source }), /cannot judge/);
    await assert.rejects(
        engine.check({ puzzle: "map", source, seed: -1 }),
        /seed must be a whole number/,
    );
    await assert.rejects(engine.show({ puzzle: "map", source, case: 99 }), {
        message: "map has 22 cases",
    });
});

for (const [what, body, before, expected] of [
    ["an endless loop", "for (;;) out[threadIdx.x] = 1;", "", /error: hang: /],
    [
        "endless recursion",
        "out[0] = deep(1);",
        "__device__ int deep(int n) { return deep(n + 1) + 1; }\n",
        /stack/,
    ],
    [
        "a huge global array",
        "out[threadIdx.x] = huge[threadIdx.x];",
        "__device__ float huge[1 << 30];\n",
        /there is no room for the variable huge/,
    ],
    [
        "a huge local array",
        "float huge[1 << 28]; huge[threadIdx.x] = 1; out[0] = huge[0];",
        "",
        /out of memory/,
    ],
    [
        "a huge shared array",
        "__shared__ float huge[1 << 28]; huge[0] = 1; out[0] = huge[0];",
        "",
        /too much shared/,
    ],
    [
        "a flood of printf",
        'for (;;) printf("%1000d", 1);',
        "",
        /error: hang: |printed too much|ran past the limit/,
    ],
])
    test(`${what} gets a message, and the next check is unharmed`, async () => {
        const { solved, text } = await checkMap(body, before);
        assert.equal(solved, false);
        assert.match(text, expected);
        assert.ok(text.length < 5000, `${text.length} characters`);
        const right = "out[threadIdx.x] = a[threadIdx.x] + 10;";
        assert.equal((await checkMap(right)).solved, true);
    });

test("show draws and records what the terminal does", async () => {
    const puzzle = "matmul";
    const source = read("tests/answers/matmul/transposed-result.cu");
    const { svg, recording, caption } = await engine.show({ puzzle, source });
    const command = "puzzle show matmul --output a.svg --player a.json";
    assert.ok(inTerminal(puzzle, source, command).includes(`Drew ${caption}.`));
    assert.equal(svg, read(`${scratch}/a.svg`));
    assert.deepEqual(recording, {
        ...JSON.parse(read(`${scratch}/a.json`)),
        file: "work/matmul.cu",
        source,
    });
});

test("show draws a run that a fault cut short", async () => {
    const source = mapWith("out[threadIdx.x + 1] = 0;");
    const { recording, marks } = await engine.show({ puzzle: "map", source });
    assert.match(recording.trouble, /out\[4\]/);
    assert.equal(marks[0].line, 3);
});

test("debug replies as the terminal does, and starts again", async () => {
    const source = mapWith("int i = threadIdx.x;\n    out[i] = a[i] + 1;");
    const commands = ["break 4", "run", "print/w i", "run", "info breakpoints"];
    commands.push("cuda thread 2", "print a[i]", "nonsense", "continue");
    const debug = (commands) =>
        engine.debug({ puzzle: "map", source, commands });
    const { replies, line, finished } = await debug(commands);
    assert.equal(
        replies
            .map(
                (reply, i) =>
                    (i ? `(gpusim) ${commands[i - 1]}\n` : "") + reply,
            )
            .join(""),
        inTerminal("map", source, "puzzle debug map", commands.join("\n")),
    );
    assert.deepEqual([line, finished], [null, true]);
    const stopped = await debug(["break work/map.cu:4", "run"]);
    assert.deepEqual([stopped.line, stopped.finished], [4, false]);
});

test("debug steps into the answer after the puzzle's own kernels", async () => {
    const { replies, line } = await engine.debug({
        puzzle: "compact",
        source: read("tangled/compact/solution.cu"),
        commands: ["break compact_kernel", "run"],
    });
    assert.match(replies[2], /compact_kernel at work\/compact\.cu:/);
    assert.ok(line > 1);
});

test("debug has a reply for each command, even after quit", async () => {
    const { source, ...scratch } = addOf(5);
    const commands = ["start", "next", "print n", "quit", "next"];
    const session = await engine.debug({ scratch, source, commands });
    assert.equal(session.replies[3], "$1 = 5\n");
    assert.equal(session.replies[5], "The session is over.\n");
    assert.equal(session.finished, true);
});

test("scratch gives the arrays as the kernel left them", async () => {
    const { ok, text, arrays, recording } = await engine.scratch(addOf(4));
    assert.deepEqual([ok, text], [true, ""]);
    assert.deepEqual(arrays, [
        { name: "a", values: [0, 1, 2, 3, 4] },
        { name: "out", values: [0.1, 1.1, 2.1, 3.1, null] },
    ]);
    assert.deepEqual(recording.launches[0].grid, [2, 1, 1]);
});

test("scratch marks a finding, and still has the arrays", async () => {
    const { ok, marks, arrays, recording } = await engine.scratch(addOf(6));
    assert.equal(ok, false);
    assert.equal(marks[0].line, 5);
    assert.match(marks[0].message, /^out-of-bounds: .* reads a\[5\]/);
    assert.equal(arrays[1].values[0], 0.1);
    assert.ok(recording.trouble);
});

test("scratch refuses a launch that does not suit the kernel", async () => {
    const [a, out, n] = addOf(1).arguments;
    for (const [changes, message] of [
        [
            { arguments: [a, out] },
            /add takes 3 arguments, and the launch gives 2/,
        ],
        [{ arguments: [a, n, out] }, /n is a single int, but parameter 2/],
        [{ arguments: [{ ...a, type: "int" }, out, n] }, /is float\*/],
        [{ arguments: [a, out, { ...n, value: 0.5 }] }, /n must be a whole/],
        [{ arguments: [{ ...a, length: 2e9 }, out, n] }, /length of a must/],
        [{ arguments: Array(9).fill(a) }, /may have 8 arrays/],
        [{ kernel: "sub" }, /no kernel called sub, only add/],
        [{ grid: [0] }, /size of the grid must/],
        [{ source: "int x;" }, /no __global__ function/],
        [{ source: `${ADD}\n__global__ void b() {}` }, /Name the kernel/],
    ])
        await assert.rejects(engine.scratch(addOf(1, changes)), message);
    const { ok, text } = await engine.scratch(addOf(1, { block: [2000] }));
    assert.equal(ok, false);
    assert.match(text, /add never ran, because its block.* limit is 1024/);
});

test("scratch stops a grid that would take for ever", async () => {
    const { ok, text } = await runAlone("__global__ void idle() {}", {
        grid: [2e9],
        block: [1024],
    });
    assert.equal(ok, false);
    assert.match(text, /ran past the limit of 10 seconds/);
});

test("each rounding mode gives the bits that the processor's own does", async () => {
    const file = path.resolve("tests/playground/engine/rounding.cu");
    const native = spawnSync("gpusim", [file], { encoding: "utf8" }).stdout;
    assert.equal(native.split("\n").length, 4 * 22 + 1);
    assert.equal((await runAlone(read(file))).text, native);
});
