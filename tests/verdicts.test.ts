// Each verdict is earned once with the supervisor of this machine and once with the one that needs no compiler.
import { beforeAll, describe, expect, test } from "vitest";
import { EARNED_VERDICTS } from "../judge/core/verdict.ts";
import { pathWithOnly, SAMPLE, SUM, workspaces } from "./support.ts";

const workspace = workspaces();

const PROGRAMS = {
  AC: [SUM, /^$/],
  WA: ["console.log(4);", /expected "3", got "4"/],
  TLE: ["for (;;);", /of CPU time; the limit is 200 ms/],
  MLE: [`new Uint8Array(3e8).fill(1); ${SUM}`, /limit is 128 MiB/],
  OLE: ['console.log("x".repeat(2e6));', /more than 1 MiB/],
  RE: ["\nnull.a;", /^TypeError: .*\(solutions\/RE\/a\.ts:2\)$/],
  CE: ["const a = (;", /^solutions\/CE\/a\.ts:1:12: /],
  JE: [SUM, /check\.js/],
};

/** Each verdict is a problem of its own. Only the endless loop has a time limit that load could reach. */
const FILES = Object.entries(PROGRAMS).flatMap(([verdict, [source]]) => [
  [`solutions/${verdict}/a.ts`, source],
  [
    `problems/${verdict}/problem.yaml`,
    `${SAMPLE}limits: { time: ${verdict === "TLE" ? "200ms" : "60s"}, memory: 128MiB, output: 1MiB }
${verdict === "JE" ? "checker: { run: check.js }" : ""}`,
  ],
]);

describe.for(["as the machine is", "with only Node"])("%s", (machine) => {
  let problems;
  beforeAll(async () => {
    const folder = workspace({ ...Object.fromEntries(FILES), "problems/JE/check.js": "process.exit(1);" });
    ({ problems } = await folder.json("run", {
      env: machine === "with only Node" ? pathWithOnly(folder) : {},
    }));
  });

  test.for([...EARNED_VERDICTS, "JE"])("%s is given, with its reason", (verdict) => {
    expect(problems.find((each) => each.problem === verdict).solutions).toMatchObject([
      { verdict, message: expect.stringMatching(PROGRAMS[verdict][1]) },
    ]);
  });
});
