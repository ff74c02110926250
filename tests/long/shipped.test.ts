import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { IS_THOROUGH, workspaces } from "../support.ts";

const workspace = workspaces();
const folder = workspace().copy(["problems", "solutions", "cases"]);

/** With the samples, these catch every wrong solution. A thorough run judges all of the cases. */
const TELLING_CASES = {
  knight: ["longest", "large-1"],
  pathfinding: ["a-must-wait", "far-niche", "open-far-corners"],
};

test.for(Object.entries(TELLING_CASES))(
  "every solution of %s gets the verdict that is expected of it",
  async ([id, telling]) => {
    const cases = IS_THOROUGH ? [] : ["sample", ...telling].flatMap((glob) => ["--case", glob]);
    // Other tests keep the other cores busy, so running ahead of a failure would only be waste.
    const { exitCode, warnings, solutions } = await folder.json([id, ...cases, "--jobs", "1"]);
    expect({ exitCode, warnings }).toEqual({ exitCode: 0, warnings: [] });
    for (const { verdict, expected } of solutions) expect(expected).toContain(verdict);
    expect(solutions.map(({ verdict }) => verdict).join(" ")).toMatch(/^AC AC AC (?=.*WA)(?=.*TLE)(?=.*MLE)/);
  },
);

test("min-turns has a right solution and a wrong one", async () => {
  const { exitCode, verdicts } = await folder.json([
    "min-turns",
    ...(IS_THOROUGH ? [] : ["--case", "sample"]),
  ]);
  expect({ exitCode, verdicts }).toEqual({
    exitCode: 0,
    verdicts: { "bfs.ts": "AC", "walks-through.ts": "WA" },
  });
});

const bundled = ["knight", "pathfinding"].flatMap((id) =>
  folder
    .files(`solutions/${id}`)
    .flatMap((name) => (name.startsWith("_") || !(IS_THOROUGH || name.startsWith("b")) ? [] : [[id, name]])),
);

test.for(bundled)("the bundle of %s's %s, by itself, earns the same verdict", async ([id, name]) => {
  const cases = ["sample", ...TELLING_CASES[id]].flatMap((glob) => ["--case", glob]);
  const empty = workspace();
  await folder.judge(["bundle", id, name, "--out", empty.path("a.js")]);
  const { solutions } = await folder.json([id, name, empty.path("a.js"), ...cases, "--jobs", "1"]);
  expect(solutions[0].expected).toContain(solutions[1].verdict);

  // It also runs with nothing of the judge's round it.
  const { input, output = "" } = parse(folder.read(`problems/${id}/problem.yaml`)).samples[0];
  const { stdout } = await execa(process.execPath, ["a.js"], { cwd: empty.root, input });
  expect(stdout.trim() === String(output).trim()).toBe(solutions[0].cases[0].verdict === "AC");
});
