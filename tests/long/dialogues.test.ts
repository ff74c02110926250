// Every pairing of a solution and an interactor that misbehave ends, blames the right side, and leaves no process.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { execaSync } from "execa";
import { expect, test, vi } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { hasSandbox, IS_THOROUGH, needs, pathWithOnly, problem, workspaces } from "../support.ts";

const workspace = workspaces();

/** A program is a list of steps, which each language spells. `hear` exits with END at the end of its input. */
const LANGUAGES = {
  c: {
    program: (steps, end) => `#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
char *line; size_t room; volatile int turns;
void hear(void) { if (getline(&line, &room, stdin) < 0) exit(${end}); }
void say(void) { puts("guess 1"); fflush(stdout); }
int main(void) { ${steps.join("; ")}; }`,
    exit: (status) => `exit(${status})`,
    hear: "hear()",
    say: "say()",
    echo: "for (;;) hear(), say()",
    listen: "for (;;) hear()",
    flood: 'for (;;) puts("guess 1")',
    ramble: 'for (;;) printf("%0999d", 1)',
    sleep: "sleep(999)",
    spin: "for (;;) turns++",
    closeIn: "close(0)",
    closeOut: "close(1)",
    fork: "if (!fork()) setsid(), sleep(999)",
  },
  py: {
    program: (steps, end) => `import os, sys, time
def hear(): sys.stdin.readline() or sys.exit(${end})
def say(): print("guess 1", flush=True)
${steps.join("\n")}`,
    exit: (status) => `sys.exit(${status})`,
    hear: "hear()",
    say: "say()",
    echo: "while True: hear(); say()",
    listen: "while True: hear()",
    flood: 'while True: print("guess 1")',
    ramble: 'while True: print(end="1" * 999)',
    sleep: "time.sleep(999)",
    spin: "while True: pass",
    closeIn: "os.close(0)",
    closeOut: "os.close(1)",
    fork: "if not os.fork(): os.setsid(); time.sleep(999)",
  },
  js: {
    program: (steps, end) => `const fs = require("fs"), bytes = Buffer.alloc(1 << 16);
let text = "", ends = 0;
function hear() {
  while (ends === 0) {
    const more = bytes.toString("latin1", 0, fs.readSync(0, bytes) || process.exit(${end}));
    [text, ends] = [text + more, more.split("\\n").length - 1];
  }
  [text, ends] = ["", ends - 1];
}
const say = () => fs.writeSync(1, "guess 1\\n");
${steps.join(";\n")}`,
    exit: (status) => `process.exit(${status})`,
    hear: "hear()",
    say: "say()",
    echo: "for (;;) hear(), say()",
    listen: "for (;;) hear()",
    flood: 'for (;;) fs.writeSync(1, "guess 1\\n".repeat(99))',
    ramble: 'for (;;) fs.writeSync(1, "1".repeat(999))',
    sleep: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0)",
    spin: "for (;;);",
    closeIn: "fs.closeSync(0)",
    closeOut: "fs.closeSync(1)",
    fork: 'require("child_process").spawn("/bin/sleep", ["999"], { stdio: "inherit", detached: true })',
  },
};

function spell(ending, steps, end) {
  const language = LANGUAGES[ending];
  const spelt = steps.split(" ").map((step) => (/^\d/.test(step) ? language.exit(step) : language[step]));
  return language.program(spelt, end);
}

const SOLUTIONS = {
  talks: "say hear 0",
  floods: "flood",
  rambles: "ramble",
  silent: "listen",
  sleeps: "sleep",
  ends: "0",
  crashes: "1",
  "closes-in": "closeIn say 0",
  "closes-out": "say closeOut listen",
  forks: "fork say 0",
};

// A row has the verdict on each of the solutions, in their order. ANY is a broken limit: which goes first is a race.
// prettier-ignore
const INTERACTORS = {
  //                                        talks floods rambles silent sleeps ends crashes closes-in closes-out forks
  "answers once":      ["hear say 42",         "AC ANY ANY TLE TLE WA RE AC AC AC"],
  "answers each line": ["echo",                "WA TLE ANY TLE TLE WA RE WA WA WA"],
  floods:              ["flood",               "JE JE  JE  JE  JE  JE JE JE JE JE"],
  rambles:             ["ramble",              "JE JE  JE  JE  JE  JE JE JE JE JE"],
  "is silent":         ["listen",              "TLE ANY ANY TLE TLE WA RE WA WA WA"],
  sleeps:              ["sleep",               "JE JE  JE  JE  JE  JE RE JE JE JE"],
  "accepts at once":   ["42",                  "AC ANY ANY AC  TLE AC RE AC AC AC"],
  "rejects at once":   ["43",                  "WA WA  WA  WA  WA  WA WA WA WA WA"],
  crashes:             ["1",                   "JE JE  JE  JE  JE  JE JE JE JE JE"],
  "closes its input":  ["closeIn say sleep",   "JE JE  JE  JE  JE  JE RE JE JE JE"],
  "closes its output": ["closeOut listen",     "WA ANY ANY WA  TLE WA RE WA WA WA"],
  "leaves a child":    ["fork hear say 42",    "AC ANY ANY TLE TLE WA RE AC AC AC"],
};

/** Every program, supervisor and shell of a run has the workspace in its command line or for its folder. */
function processesIn({ root }) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const facts = `${readFileSync(`/proc/${pid}/cmdline`, "utf8")} ${readlinkSync(`/proc/${pid}/cwd`)}`;
      return facts.includes(root) ? [facts] : [];
    } catch {
      return [];
    }
  });
}

function dialogues(solutions, [name, interactor], spec = "") {
  return workspace(
    problem(`limits: { time: 500ms, output: 8MiB }\ninteractor: { run: ${name} }\n${spec}`, solutions, {
      [`problems/p/${name}`]: interactor,
      "cases/p/1.in": "1",
    }),
  );
}

/** With no compiler on its PATH, the judge uses the polling supervisor. */
function envFor(folder, supervisor) {
  if (supervisor !== "polling") return {};
  // A version manager's stand-in for Python would need more of the PATH.
  const python3 = execaSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout;
  return pathWithOnly(folder, { python3, ...(hasSandbox && { bwrap: findProgram("bwrap") }) });
}

async function expectRow(context, [solver, partner, sandbox, supervisor], interactor, chosen) {
  needs(
    context,
    process.platform === "linux" && findProgram("gcc") && findProgram("python3"),
    "Linux, C and Python",
  );
  needs(context, sandbox === "off" || hasSandbox, "bubblewrap");
  const [steps, row] = INTERACTORS[interactor];
  const pairs = Object.keys(SOLUTIONS)
    .map((name, at) => [name, row.split(/ +/)[at]])
    .filter(([name]) => chosen?.includes(name) ?? true);
  const folder = dialogues(
    Object.fromEntries(pairs.map(([name]) => [`${name}.${solver}`, spell(solver, SOLUTIONS[name], 0)])),
    [`i.${partner}`, spell(partner, steps, 43)],
  );
  const env = envFor(folder, supervisor);
  const { verdicts, approximate } = await folder.json(`p --jobs 10 --sandbox ${sandbox}`, { env });
  const expected = pairs.map(([name, verdict]) => [
    `${name}.${solver}`,
    verdict === "ANY" ? expect.stringMatching(/^[TMO]LE$/) : verdict,
  ]);
  expect(verdicts).toEqual(Object.fromEntries(expected));
  expect([approximate, processesIn(folder)]).toEqual([supervisor === "polling", []]);
}

const SETTINGS = [
  ["c", "c", "on", "native"],
  ["py", "js", "off", "native"],
  ["js", "py", "off", "polling"],
  ["py", "py", "on", "polling"],
];

// Each row is run in C, and in one of the other settings.
const ROWS = Object.keys(INTERACTORS).flatMap((interactor, at) =>
  [0, 1 + (at % 3)].map((setting) => [interactor, SETTINGS[setting]] as const),
);

test.concurrent.for(IS_THOROUGH ? ROWS : [])(
  "every solution, where the interactor %s: %j",
  ([interactor, setting], context) => expectRow(context, setting, interactor, undefined),
);

test.concurrent.for([
  ["answers each line", ["floods", "ends", "crashes", "forks"], 0],
  ["accepts at once", ["floods", "rambles", "silent"], 1],
  ["sleeps", ["ends", "crashes"], 1],
  ["leaves a child", ["talks", "closes-in", "closes-out", "forks"], 2],
] as const)("some solutions, where the interactor %s", ([interactor, chosen, setting], context) =>
  expectRow(context, SETTINGS[setting], interactor, chosen),
);

// A runtime with many threads looks so for a moment as it exits, and for long on a busy machine.
test.concurrent.for(["native", "polling"])(
  "a crash is RE when the first thread has ended long before, under the %s supervisor",
  async (supervisor, context) => {
    needs(context, process.platform === "linux" && findProgram("python3"), "Linux and Python");
    const solution = `import ctypes, os, threading, time
threading.Thread(target=lambda: (time.sleep(1), os._exit(1))).start()
ctypes.CDLL(None).pthread_exit(None)`;
    const folder = dialogues({ "a.py": solution }, ["i.py", spell("py", "echo", 43)]);
    const { verdicts } = await folder.json("p", { env: envFor(folder, supervisor) });
    expect(verdicts).toEqual({ "a.py": "RE" });
  },
);

/**
 * `held(n)` has the first thread wait for another, which the system holds up for n ms. That one cannot be made to
 * wait for a core. But it waits in vfork as it would for the disk, and the judge takes the two alike.
 */
const heldUp = (steps) => `#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
void *hold(void *ms) { if (!vfork()) usleep(1000 * (long)ms), _exit(0); return NULL; }
void held(long ms) { pthread_t other; pthread_create(&other, NULL, hold, (void *)ms); pthread_join(other, NULL); }
int main(void) { ${steps} }`;

const HOLD_UPS = [
  ["as it ends", "while (getchar() != EOF); held(600); return 43;", "listen", "TLE"],
  ["before it rejects a solution that has crashed", "getchar(); held(600); return 43;", "say 1", "WA"],
  ["before it answers", 'getchar(); held(5000); puts("right"); return 42;', "say hear 0", "AC"],
];

test.concurrent.for(HOLD_UPS.flatMap((row) => ["native", "polling"].map((name) => [row[0], name, row])))(
  "the verdict stands when the interactor is held up %s, under the %s supervisor",
  async ([, supervisor, [, interactor, solution, verdict]], context) => {
    needs(
      context,
      process.platform === "linux" && findProgram("gcc") && findProgram("python3"),
      "Linux, C and Python",
    );
    // It is built here, since the polling supervisor is for a judge that finds no compiler.
    const folder = dialogues({ "a.py": spell("py", solution, 0) }, ["i.py", ""]);
    const built = folder.path("interactor");
    execaSync("gcc", ["-pthread", "-x", "c", "-o", built, "-"], { input: heldUp(interactor) });
    folder.write({ "problems/p/i.py": `import os\nos.execv(${JSON.stringify(built)}, ["i"])` });
    const { verdicts, approximate } = await folder.json("p --sandbox off", {
      env: envFor(folder, supervisor),
    });
    expect([verdicts, approximate]).toEqual([{ "a.py": verdict }, supervisor === "polling"]);
  },
);

const ECHO = ["i.js", spell("js", "echo", 43)] as const;

test("a solution that stops reading in a later pass is told so, and its dialogue is shown", async () => {
  // The first pass ends at once, and with it the solution's wait for a reply.
  const first = `const files = require("fs");
  if (files.readFileSync("input", "utf8") !== "2") files.writeFileSync("feedback/nextpass.in", "2"), process.exit(42);`;
  const solutions = { "a.js": spell("js", "say hear flood", 0) };
  const { of } = await dialogues(solutions, ["i.js", first + ECHO[1]], "passes: 2").json("p");
  expect(of["a.js"]).toMatchObject({
    verdict: "TLE",
    message: expect.stringMatching(/^pass 2: .*\nIt stopped reading/),
  });
  expect(of["a.js"].cases[0].evidence.dialogue.at(-2)).toMatch(/^[<>] guess 1$/);
});

// Once the pipe is full, console.log queues its lines in memory, so that side never blocks.
const QUEUES = `require("readline").createInterface({ input: process.stdin })
  .on("line", () => console.log("higher")).on("close", () => process.exit(43));`;

test("a flood is the solution's fault where it uses console.log", async () => {
  const { verdicts } = await dialogues({ "a.js": 'for (;;) console.log("guess 1");' }, ECHO).json("p");
  expect(verdicts["a.js"]).toMatch(/^[TMO]LE$/);
});

// The limits decide which side is stopped first, and whether the other then has replies left to send.
test.for(
  IS_THOROUGH
    ? [
        ["js", "time: 500ms, tools: 2s, output: 1MiB"],
        ["py", "time: 300ms, tools: 2s, output: 1MiB"],
        ["py", "time: 1s, output: 1MiB"],
      ]
    : [],
)(
  "a flood in %s is the solution's fault where the interactor uses console.log, under %s",
  async ([ending, limits], context) => {
    needs(context, findProgram("python3"), "Python");
    const { verdicts } = await dialogues({ [`a.${ending}`]: spell(ending, "flood", 0) }, ["i.js", QUEUES])
      .write({ "problems/p/problem.yaml": `limits: { ${limits} }\ninteractor: { run: i.js }` })
      .json("p");
    expect(verdicts[`a.${ending}`]).toMatch(/^[TMO]LE$/);
  },
);

test("an interactor that spins on a long question is to blame", async () => {
  const solution =
    'const fs = require("fs"); fs.writeSync(1, "1".repeat(999_999)); fs.readSync(0, Buffer.alloc(9));';
  const { verdicts } = await dialogues({ "a.js": solution }, ["i.js", spell("js", "spin", 43)])
    .write({ "problems/p/problem.yaml": "limits: { tools: 1s }\ninteractor: { run: i.js }" })
    .json("p");
  expect(verdicts).toEqual({ "a.js": "JE" });
});

test("a recorded dialogue has the words that no line end follows", async () => {
  const { of } = await dialogues(
    { "a.js": 'const fs = require("fs"); fs.readSync(0, Buffer.alloc(9)); fs.writeSync(1, "é\\n7");' },
    ["i.js", 'const fs = require("fs"); fs.writeSync(1, "go?"); fs.readFileSync(0); process.exit(43);'],
  ).json("p");
  expect(of["a.js"].cases[0].evidence.dialogue).toEqual(["< é", "< 7", "> go?"]);
});

test("the kit rejects a line that never ends", async () => {
  const { of } = await dialogues(
    { "a.js": 'for (const ones = Buffer.alloc(1 << 20, "1"); ; ) require("fs").writeSync(1, ones);' },
    ["i.ts", 'import { interact } from "knight-judge/kit"; interact(({ output }) => output.int());'],
  )
    .write({ "problems/p/problem.yaml": "limits: { time: 9s, output: 1MiB }\ninteractor: { run: i.ts }" })
    .json("p");
  expect(of["a.js"]).toMatchObject({
    verdict: "WA",
    message: expect.stringContaining("longer than 256 MiB"),
  });
});

test.concurrent.for([
  ["SIGTERM", "pipe"],
  ["SIGTERM", "tap"],
  ["SIGINT", "tap"],
  ["SIGKILL", "tap"],
] as const)("%s ends the judge and both sides, once there is a %s", async ([signal, pipe], context) => {
  needs(context, process.platform === "linux", "Linux");
  const folder = dialogues({ "a.js": spell("js", "flood", 0) }, ECHO);
  const judge = folder.judge("p --sandbox off");
  const patiently = { timeout: 120_000, interval: 50 };
  // The run that is recorded has taps.
  await vi.waitUntil(
    () => folder.files(".judge").some((file) => file.endsWith(`/${pipe}`)) && processesIn(folder).length > 4,
    patiently,
  );
  process.kill(judge.pid, signal);
  const { stderr } = await judge;
  await vi.waitUntil(() => processesIn(folder).length === 0, patiently);
  expect(stderr.includes("Interrupted.")).toBe(signal !== "SIGKILL");
});
