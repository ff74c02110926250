import { expect, test } from "vitest";
import { execution } from "../../../tests/support.ts";
import { MIB } from "../../core/units.ts";
import { OSR_FLAGS } from "./commands.ts";
import { DEEP_STACK, retryWithMoreRoom } from "./rerun.ts";

const LIMITS = { timeMs: 1000, memoryBytes: 256 * MIB, outputBytes: MIB };
const NODE = { plainRun: ["plain"], run: ["roomy"], stackOverflow: /too deep/, outOfMemory: /no heap/ };
const DEEP = `too deep\nf();\n^\n\nMaximum call stack size exceeded\n${"    at f (a.js:1:1)\n".repeat(10)}`;
const graded = (verdict, figures = {}) => ({ verdict, message: "", run: execution(figures) });

async function attempts(language, ...results) {
  const commands = [];
  const { verdict, notes } = await retryWithMoreRoom(
    language,
    LIMITS,
    async ([command]) => results[commands.push(command) - 1],
  );
  return { commands, verdict, notes };
}

test.for([
  ["AC", { stderr: "too deep" }, false],
  ["WA", {}, false],
  ["RE", {}, false],
  ["OLE", {}, false],
  ["JE", { stderr: "too deep" }, false],
  ["TLE", { killedFor: "wall" }, false],
  ["TLE", { killedFor: "cpu" }, OSR_FLAGS.length > 0],
  ["RE", { stderr: DEEP }, true],
  ["RE", { stderr: "no heap" }, true],
  ["MLE", {}, true],
])("%s with %j is run again with more room: %s", async ([verdict, figures, isRepeated]) => {
  expect(await attempts(NODE, graded(verdict, figures), graded("AC"))).toMatchObject(
    isRepeated ? { commands: ["plain", "roomy"], verdict: "AC" } : { commands: ["plain"], verdict },
  );
});

test("a language with one command runs once", async () => {
  expect(await attempts({ run: ["only"] }, graded("MLE"))).toMatchObject({
    commands: ["only"],
    verdict: "MLE",
  });
});

test("a pass that took a deep stack has a note, and one that took a large heap has none", async () => {
  expect((await attempts(NODE, graded("RE", { stderr: DEEP }), graded("AC"))).notes).toEqual([
    expect.stringContaining(DEEP_STACK),
  ]);
  expect((await attempts(NODE, graded("MLE"), graded("AC"))).notes).toBeUndefined();
});

const STOPPED = { killedFor: "cpu", cpuMs: 1230, stackGrewMs: 1200, stackBytes: 60 * MIB };

test.for([
  ["fills the memory", "MLE", { memoryBytes: 290 * MIB, stackBytes: 150 * MIB }, "RE"],
  [
    "fills the stack, and is stopped as it unwinds",
    "TLE",
    { ...STOPPED, stackGrewMs: 300, stackBytes: 243 * MIB },
    "RE",
  ],
  ["is stopped on its way down, for time", "TLE", STOPPED, "RE"],
  [
    "is stopped on its way down, for memory",
    "MLE",
    { ...STOPPED, killedFor: "memory", memoryBytes: 290 * MIB },
    "RE",
  ],
  ["ended early in a slow run", "TLE", { ...STOPPED, stackGrewMs: 300, stackBytes: 150 * MIB }, "TLE"],
  ["ended early in a greedy run", "MLE", { ...STOPPED, stackGrewMs: 300, memoryBytes: 290 * MIB }, "MLE"],
  ["goes down slowly", "TLE", { ...STOPPED, stackBytes: 5 * MIB }, "TLE"],
  ["ends, and then waits", "TLE", { ...STOPPED, killedFor: "wall" }, "TLE"],
  ["ends just too late", "TLE", { ...STOPPED, killedFor: null }, "TLE"],
  ["only just fits", "AC", { stackBytes: 240 * MIB }, "AC"],
])("a recursion that %s: %s in the second run", async ([, second, figures, verdict]) => {
  expect(await attempts(NODE, graded("RE", { stderr: DEEP }), graded(second, figures))).toMatchObject({
    verdict,
  });
});
