import { existsSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { findProgram } from "../judge/exec/machine.ts";
import { outcomes, WRONG } from "./exchange-support.ts";
import { needs, problem, READ, refilledWorkspace, SAMPLE, SUM } from "./support.ts";

const refilled = refilledWorkspace();
const INPUT = "reference: sum.ts\ninput:\n  - line: { a: 0..9, b: 0..9 }\n";
const SOLUTIONS = {
  "sum.ts": 'import { sum } from "./_sum.ts";\nconsole.log(await Promise.resolve(sum as number));\n',
  "_sum.ts": `${READ}export const sum = numbers[0] + numbers[1];\n`,
  "small.js": WRONG,
};

async function roundTrip(folder, id, out, format) {
  const exported = await folder.json(`export ${id} --out ${out} --format ${format}`);
  expect(exported).toMatchObject({ version: 1, ok: true, format });
  expect(await folder.json(`import ${out} --as again`)).toMatchObject({ ok: true, format });
  const [before, after] = [await folder.json(id), await folder.json("again")];
  expect(after).toMatchObject({ exitCode: 0, limits: before.limits });
  expect(outcomes(after)).toEqual(outcomes(before));
  return after;
}

const runScript = async (folder, script, input, args = []) =>
  (await execa(folder.path(script), args, { input, reject: false, cwd: folder.root })).exitCode;

describe.for(["2025-09", "legacy"])("export as %s, and import again", (format) => {
  test("keeps subtasks, generated cases and solutions that import helpers", async () => {
    const spec = `${INPUT}${SAMPLE}limits: { time: 2.5s }
generated:
  - { name: low, with: { a: 0..5 } }
  - { name: high, with: { a: 6..9 } }
subtasks:
  - { name: all of it, points: 60, cases: high-*, needs: low }
  - { name: low, points: 40, with: { a: 0..5 } }
expect: { small.js: { verdict: WA, score: 40 } }\n`;
    const after = await roundTrip(refilled(problem(spec, SOLUTIONS)), "p", "p.zip", format);
    expect(outcomes(after)).toEqual({ sum: ["AC", 100], small: ["WA", 40] });
  });

  test("keeps an interactor", async () => {
    const folder = refilled().copy(["problems/guess", "solutions/guess"], "docs/examples");
    await roundTrip(folder, "guess", "out", format);
    expect(folder.files("out/data/sample").some((file) => file.endsWith(".interaction"))).toBe(
      format === "legacy",
    );
  });
});

describe("an exported package", () => {
  test("has the format's layout, and an input validator that runs without the judge", async () => {
    const spec = `${INPUT}${SAMPLE}checker: { tolerance: 1e-6 }\ngenerated: [{ name: high, with: { a: 6..9 } }]\nexpect: { small.js: WA }\n`;
    const folder = refilled(problem(spec, SOLUTIONS, { "problems/p/statement.md": "# P\n\nAdd.\n" }));
    await folder.judge("export p --out out");
    expect(folder.files("out")).toEqual([
      "data/sample/1-sample-1.ans",
      "data/sample/1-sample-1.in",
      "data/sample/test_group.yaml",
      "data/secret/1-high-1.ans",
      "data/secret/1-high-1.in",
      "data/secret/test_group.yaml",
      "input_validators/input/build",
      "input_validators/input/main.cjs",
      "input_validators/input/run",
      "problem.yaml",
      "statement/problem.en.md",
      "submissions/accepted/sum.js",
      "submissions/wrong_answer/small.js",
    ]);
    expect(parse(folder.read("out/problem.yaml"))).toMatchObject({
      problem_format_version: "2025-09",
      name: "p",
      limits: { time_limit: 2, memory: 256 },
    });
    expect(parse(folder.read("out/data/secret/test_group.yaml"))).toEqual({
      output_validator_args: ["case_sensitive", "float_tolerance", "0.000001"],
    });
    expect(folder.read("out/statement/problem.en.md")).toBe("Add.\n");
    const statuses = ["1 2\n", "1 10\n", "1 2 \n", "1 2"].map((input) =>
      runScript(folder, "out/input_validators/input/run", input),
    );
    expect(await Promise.all(statuses)).toEqual([42, 43, 43, 43]);
  });

  test("compares by lines with a validator of its own", async () => {
    const solutions = { "rows.js": 'console.log("1 \\n2");\n', "row.js": 'console.log("1 2");\n' };
    const spec = 'checker: lines\nsamples: [{ input: a, output: "1\\n2" }]\nexpect: { row.js: WA }\n';
    const after = await roundTrip(refilled(problem(spec, solutions)), "p", "out", "legacy");
    expect(after.verdicts).toEqual({ "rows.js": "AC", "row.js": "WA" });
  });

  test("adapts a testlib checker", async () => {
    const check =
      'const [, output, answer] = process.argv.slice(2).map((path) => +require("fs").readFileSync(path));\nprocess.exit(output === answer ? 0 : 1);\n';
    const spec = `${SAMPLE}checker: { run: check.js, protocol: testlib }\nexpect: { zero.js: WA }\n`;
    const folder = refilled(
      problem(
        spec,
        { "sum.js": SUM, "zero.js": "console.log(0);\n" },
        { "problems/p/check.js": check, "feedback/.keep": "" },
      ),
    );
    await roundTrip(folder, "p", "out", "2025-09");
    const args = ["out/data/sample/1-sample-1.in", "out/data/sample/1-sample-1.ans", "feedback/"];
    expect(await runScript(folder, "out/output_validator/run", "3\n", args)).toBe(42);
    expect(await runScript(folder, "out/output_validator/run", "4\n", args)).toBe(43);
  });

  test("has names that the format allows, or says which it could not change", async (context) => {
    needs(context, findProgram("gcc"), "gcc");
    const files = {
      "problems/p/my check.c": "int main(void) { return 42; }",
      "solutions/p/_a b.h": "",
    };
    const folder = refilled(
      problem(`${SAMPLE}checker: { run: my check.c }`, { "a.c": "int main(void) {}" }, files),
    );
    const { leftOut } = await folder.json("export p --out out");
    expect(folder.files("out/output_validator")).toEqual(["my_check.c"]);
    expect(leftOut).toContainEqual({ what: "solutions/p/_a b.h", why: expect.stringContaining("rename it") });
  });

  test("replaces nothing, and is not begun when the problem is wrong", async () => {
    const folder = refilled(
      problem("samples: [{ input: 1 2 }]\n", undefined, { "full/mine": "", "p.zip": "mine" }),
    );
    for (const out of ["full", "p.zip"])
      expect((await folder.json(`export p --out ${out}`)).error.message).toContain("exists already");
    expect((await folder.json("export p --out new/out")).exitCode).toBe(2);
    expect([folder.files("full"), folder.read("p.zip"), existsSync(folder.path("new"))]).toEqual([
      ["mine"],
      "mine",
      false,
    ]);
  });
});
