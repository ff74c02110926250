// A job holds no path of this machine, so nothing in the cache depends on where the workspace is.
import { cpSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { grade } from "../../judge/grade/grade.ts";
import { openProblem } from "../../judge/suite/open-problem.ts";
import { loadSuite } from "../../judge/suite/suite.ts";
import { withSession } from "../../judge/workflows/session.ts";
import { needs, problem, REPOSITORY, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const FILES = problem(
  `reference: sum.ts\nchecker: { run: check.ts }\nvalidator: { run: valid.py }\ngenerated: [{ name: g, run: gen.js, count: 2 }]\nexpect: { crash: RE }`,
  {
    "sum.ts": `import "./_helper.ts";\n${SUM}`,
    "_helper.ts": "export {};",
    "crash.js": '\nthrow new Error("no");',
    "sum.py": "print(sum(map(int, input().split())))",
    "sum.c":
      '#include <stdio.h>\n#include "_add.h"\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ADD(a, b)); }',
    "_add.h": "#define ADD(a, b) (a + b)",
  },
  {
    "problems/p/gen.js": "console.log(process.argv[2] % 100, 2)",
    "problems/p/valid.py": "exit(42)",
    "problems/p/check.ts":
      'import { check, reject } from "knight-judge/kit";\ncheck(({ answer, output }) => answer.int() === output.int() || reject("no"));',
  },
);
const hasLanguages = findProgram("gcc") && findProgram("python3");

test.for([
  ["moved", renameSync],
  ["copied", (from, to) => cpSync(from, to, { recursive: true })],
] as const)("a workspace that is %s keeps its cache", async ([, relocate], context) => {
  needs(context, hasLanguages, "gcc and python3");
  const [first, second] = [workspace(FILES), workspace()];
  const before = await first.json("p --all");
  rmSync(second.root, { recursive: true });
  relocate(first.root, second.root);
  rmSync(first.root, { recursive: true, force: true });
  const after = await second.json("p --all");
  expect([after.exitCode, after.verdicts]).toEqual([0, before.verdicts]);
  expect(after.solutions.flatMap(({ cases }) => cases.map(({ cached }) => cached))).toEqual(
    Array(8).fill(true),
  );
  expect(after.of["crash.js"].message).toBe("Error: no (solutions/p/crash.js:2)");
  expect(JSON.stringify(after)).not.toContain(first.root);
  expect((await second.json("p --no-cache")).verdicts).toEqual(before.verdicts);
});

test("no job of a solution, a generator, a validator or a checker names a folder of this machine", async (context) => {
  needs(context, hasLanguages, "gcc and python3");
  const { root } = workspace(FILES);
  const jobs = [];
  await withSession({ cwd: root }, async (services) => {
    const { execute } = services.runner;
    Object.assign(services.runner, { execute: (job, signal) => (jobs.push(job), execute(job, signal)) });
    const { problem: opened, solutions } = await openProblem(services, "p");
    const [testCase] = await loadSuite(services, opened, solutions.reference);
    for (const name of ["sum.ts", "sum.py", "sum.c"]) {
      const build = await services.build({ path: `${root}/solutions/p/${name}` });
      expect((await grade(services, build["program"], testCase)).verdict).toBe("AC");
    }
  });
  expect(new Set(jobs.map(({ toolchain }) => toolchain))).toEqual(
    new Set(["typescript", "javascript", "python", "c"]),
  );
  for (const { program, stdin: _stdin, files = {}, ...job } of jobs) {
    const words = JSON.stringify([job, Object.keys({ ...files, ...program?.files }), program?.links]);
    for (const folder of [root, REPOSITORY, process.execPath, '"/']) expect(words).not.toContain(folder);
  }
});
