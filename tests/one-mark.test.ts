// One program gets one verdict, whatever the machine does meanwhile.
import { expect, test } from "vitest";
import { problem, refilledWorkspace, SAMPLE } from "./support.ts";

const workspace = refilledWorkspace();

/** It is right, once it has used so much CPU time. That is the same on a busy machine as on a quiet one. */
const spinning = (ms) =>
  `#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)) {} puts("3"); }\n`;

test("a case is marked as near the limit on either side of it, with the language's multiplier", async () => {
  const solutions = { "far.c": 200, "under.c": 350, "over.c": 430, "endless.c": 100_000 };
  const { of } = await workspace(
    problem(
      `${SAMPLE}limits: { time: 200ms }`,
      Object.fromEntries(Object.entries(solutions).map(([name, ms]) => [name, spinning(ms)])),
      { "judge.yaml": "languages: { c: { timeMultiplier: 2 } }" },
    ),
  ).json("p");
  expect(Object.keys(solutions).map((name) => [of[name].verdict, of[name].cases[0].nearLimit])).toEqual([
    ["AC", undefined],
    ["AC", true],
    ["TLE", true],
    ["TLE", undefined],
  ]);
});
