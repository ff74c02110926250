import { expect, test } from "vitest";
import { execution } from "../../tests/support.ts";
import { isNearLimit, ruleOnLimits } from "./limits.ts";

const LIMITS = { timeMs: 1000, memoryBytes: 1000, outputBytes: 1000 };
const verdictOf = (figures, symptoms = {}) =>
  ruleOnLimits(execution(figures), LIMITS, { outOfMemory: false, stackOverflow: false, ...symptoms })
    ?.verdict;

/** They are in their order of precedence. */
const FAULTS = [
  ["OLE", { stdout: { size: 1001 } }],
  ["MLE", { memoryBytes: 1001 }],
  ["TLE", { cpuMs: 1001 }],
  ["RE", { exitCode: 1 }],
] as const;

test("of any faults together, the first in the order OLE, MLE, TLE, RE gives the verdict", () => {
  for (let set = 0; set < 2 ** FAULTS.length; set++) {
    const faults = FAULTS.filter((_, at) => set & (1 << at));
    expect(verdictOf(Object.assign({}, ...faults.map(([, figures]) => figures)))).toBe(faults[0]?.[0]);
  }
});

test("a run may use exactly its limits", () => {
  expect(verdictOf({ cpuMs: 1000, memoryBytes: 1000, stdout: { size: 1000 } })).toBeUndefined();
});

test.for([
  ["output", "OLE"],
  ["wall", "TLE"],
  ["cpu", "TLE"],
  ["processes", "RE"],
])("a run that was killed for %s is %s", ([killedFor, verdict]) => {
  expect(verdictOf({ killedFor, exitCode: null, signal: "SIGKILL" })).toBe(verdict);
});

test("a runtime's word that the heap ran out makes a crash MLE, and a good end nothing", () => {
  expect([1, 0].map((exitCode) => verdictOf({ exitCode }, { outOfMemory: true }))).toEqual([
    "MLE",
    undefined,
  ]);
});

test.for([
  ["AC", { cpuMs: 700, memoryBytes: 850 }, false],
  ["AC", { cpuMs: 850 }, true],
  ["AC", { memoryBytes: 950 }, true],
  ["TLE", { cpuMs: 1150 }, true],
  ["TLE", { cpuMs: 1400 }, false],
  ["TLE", { cpuMs: 1400, disturbed: true }, true],
  ["TLE", { cpuMs: 1050, exitCode: 1 }, false],
  ["TLE", { cpuMs: 1240, killedFor: "cpu", exitCode: null }, false],
  ["TLE", { cpuMs: 900, killedFor: "wall", exitCode: null }, false],
  ["MLE", { memoryBytes: 1050 }, true],
  ["MLE", { memoryBytes: 1050, cpuMs: 1400 }, false],
  ["MLE", { memoryBytes: 1300 }, false],
  ["WA", { cpuMs: 990 }, false],
])("%s with %j is near a limit: %s", ([verdict, figures, isNear]) => {
  expect(isNearLimit(verdict, execution(figures), LIMITS)).toBe(isNear);
});
