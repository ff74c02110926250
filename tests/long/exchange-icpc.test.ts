// Each corner of the ICPC format has a small package, which is imported, verified, and exported without loss.
import { chmodSync, existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  CURRENT,
  inFolder,
  LIMIT,
  meaningOf,
  outcomes,
  roundTrip,
  sumPackage,
  WRONG,
} from "../exchange-support.ts";
import { pathWithOnly, problem, READ, refilledWorkspace, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const legacy = (text = "") => ({ "problem.yaml": text, ".timelimit": "5\n" });
const printing = (expression) => `${READ}const [a, b] = numbers;\nconsole.log(${expression});\n`;
const accepting = (condition) =>
  `${READ}const fs = require("fs");\nconst read = (file) => Number(fs.readFileSync(file, "utf8"));\nprocess.exit(${condition} ? 42 : 43);\n`;
/** It gets WA on the first secret case, and RE on the second. */
const BOTH = `${READ}if (numbers[0] === 7) throw 1;\nconsole.log(3);\n`;

/** A row has what is added to the package, and the verdict and score that each submission then gets. */
const CORNERS = {
  "an empty output_validator_flags resets the parent's": [
    {
      ...legacy(),
      "data/testdata.yaml": "output_validator_flags: float_tolerance 0.5\n",
      "data/secret/b/testdata.yaml": "output_validator_flags:\n",
      "submissions/accepted/near.js": printing("a + b + (a === 7 ? 0 : 0.25)"),
      "submissions/wrong_answer/off.js": printing("a + b + 0.25"),
    },
    { near: ["AC"], off: ["WA"] },
  ],
  "an input validator opens its own data file": [
    {
      "input_validators/bounds/check.js": accepting('numbers[0] <= read("most.txt")'),
      "input_validators/bounds/most.txt": "7\n",
    },
    {},
  ],
  "validators are made by their build and run scripts": [
    {
      "input_validators/made/build": "#!/bin/sh\nprintf '#!/bin/sh\\nexit 42\\n' >run\nchmod +x run\n",
      "output_validator/build": "#!/bin/sh\r\necho 1 >slack\r\n",
      "output_validator/run":
        '#!/bin/sh\nread got; read wanted <"$2"; read slack <"$(dirname "$0")/slack"\n[ $((got - wanted)) -le $slack ] && exit 42\nexit 43\n',
      "submissions/accepted/near.js": printing("a + b + 1"),
      "submissions/wrong_answer/far.js": printing("a + b + 2"),
    },
    { near: ["AC"], far: ["WA"] },
  ],
  "a case gives the solution files and arguments": [
    {
      "data/secret/a/1.files/more.txt": "10\n",
      "data/secret/a/1.ans": "14\n",
      "data/secret/b/1.yaml": "args: ['100']\n",
      "data/secret/b/1.ans": "109\n",
      "submissions/accepted/sum.js": `const fs = require("fs");\n${printing('a + b + Number(process.argv[2] ?? 0) + Number(fs.existsSync("more.txt") && fs.readFileSync("more.txt", "utf8"))')}`,
      "submissions/wrong_answer/plain.js": SUM,
    },
    { plain: ["WA"] },
  ],
  "several output validators must all accept": [
    {
      ...legacy("validation: custom\n"),
      "output_validators/least.js": accepting("numbers[0] >= read(process.argv[3])"),
      "output_validators/most.js": accepting("numbers[0] <= read(process.argv[3])"),
      "submissions/wrong_answer/low.js": printing("a + b - 1"),
      "submissions/wrong_answer/high.js": printing("a + b + 1"),
    },
    { low: ["WA"], high: ["WA"] },
  ],
  "a custom grader gives the score": [
    {
      ...legacy("type: scoring\n"),
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
      "data/secret/testdata.yaml": "on_reject: continue\ngrading: custom\ngrader_flags: '7'\nrange: 0 28\n",
      "data/secret/a/testdata.yaml": "grading: default\n",
      "data/secret/b/testdata.yaml": "grading: default\n",
      "graders/square.js":
        'const passed = require("fs").readFileSync(0, "utf8").split("AC").length - 1;\nconsole.log("AC", process.argv[2] * passed ** 2);\n',
      "submissions/partially_accepted/small.js": WRONG,
    },
    { sum: ["AC", 28], small: ["WA", 7] },
  ],
  "the default grader may take the best of its groups": [
    {
      ...legacy("type: scoring\n"),
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
      "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: max accept_if_any_accepted\n",
      "data/secret/a/testdata.yaml": "accept_score: 30\n",
      "data/secret/b/testdata.yaml": "accept_score: 70\n",
      "submissions/partially_accepted/small.js": WRONG,
    },
    { sum: ["AC", 70], small: ["WA", 30] },
  ],
  "a custom grader decides the verdict of a pass-fail problem": [
    {
      ...legacy(),
      "data/secret/testdata.yaml": "on_reject: continue\ngrading: custom\n",
      "data/secret/a/testdata.yaml": "grading: default\n",
      "data/secret/b/testdata.yaml": "grading: default\n",
      "graders/any.js":
        'console.log(require("fs").readFileSync(0, "utf8").includes("AC") ? "AC 0" : "WA 0");\n',
      "submissions/accepted/small.js": WRONG,
      "submissions/wrong_answer/three.js": printing("3"),
    },
    { sum: ["AC", 0], small: ["AC", 0], three: ["WA", 0] },
  ],
  "the full score is no more than the range, though a group only inherits that": [
    {
      ...legacy("type: scoring\n"),
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n",
      "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\naccept_score: 50\n",
      "data/secret/b/testdata.yaml": "grading: custom\n",
      "graders/half.js": 'console.log("AC 50");\n',
      "submissions/accepted/small.js": WRONG,
    },
    { sum: ["AC", 100], small: ["AC", 100] },
  ],
  "a folder speaks of all cases": [
    { ...legacy(), "submissions/run_time_error/late.js": BOTH },
    { late: ["WA"] },
  ],
};

test.for(Object.entries(CORNERS))("%s", async ([, [files, expected]]) => {
  const folder = refilled(sumPackage(files));
  expect(await folder.json("import sum --verify")).toMatchObject({
    exitCode: 0,
    leftOut: [],
    verification: { ok: true, disagreements: [] },
  });
  const meaning = await meaningOf(folder, "sum");
  const whole = Object.entries({ sum: ["AC"], ...expected }).map(([name, [verdict, score]]) => [
    name,
    [verdict, score],
  ]);
  expect(meaning).toMatchObject({ exitCode: 0, outcomes: Object.fromEntries(whole) });
  expect(await roundTrip(folder, "sum")).toEqual(meaning);
});

test("a grader may reject a solution that passes every case, and no case is then blamed", async () => {
  const folder = refilled(
    sumPackage({
      ...legacy(),
      "data/testdata.yaml": "grading: custom\n",
      "graders/never.js": 'console.log("WA 0");\n',
      "submissions/wrong_answer/same.js": SUM,
    }),
  );
  const { verification } = await folder.json("import sum --verify");
  expect(verification.disagreements).toMatchObject([
    {
      name: "sum.js",
      verdict: "WA",
      message: expect.stringContaining("the grader of"),
      cause: expect.stringContaining("grader"),
    },
  ]);
});

test("a rule of expect that matches no case is a warning", async () => {
  const folder = refilled(
    problem(
      "expect: { a.js: { on: [{ cases: none-*, permitted: AC }] } }",
      { "a.js": SUM },
      { "cases/p/a.in": "1 2", "cases/p/a.ans": "3" },
    ),
  );
  expect((await folder.json("p")).warnings).toEqual([
    expect.stringContaining("the rule on none-* matches no case"),
  ]);
});

test("a validator's data file and its scripts can reject a case", async () => {
  for (const validator of [
    { "check.js": accepting('numbers[0] <= read("most.txt")'), "most.txt": "6\n" },
    { run: "#!/bin/sh\nread a b\nexit $((a < 7 ? 42 : 43))\n", "unused.js": "process.exit(42);\n" },
  ]) {
    const { verification } = await refilled(sumPackage(inFolder("input_validators/v", validator))).json(
      "import sum --verify",
    );
    expect(verification.error.message).toMatch(/secret\/b\/1|reject/);
  }
});

describe("a Checktestdata validator", () => {
  const files = sumPackage({ "input_validators/format.ctd": "^[0-6] [0-9]$\n" });

  test("is run where the program is installed", async () => {
    // This stand-in has the real one's arguments and statuses.
    const folder = workspace({ ...files, "tools/bin/checktestdata": '#!/bin/sh\nexec grep -q -f "$1"\n' });
    chmodSync(folder.path("tools/bin/checktestdata"), 0o755);
    const options = { env: { PATH: `${folder.path("tools/bin")}:${process.env.PATH}` } };
    expect((await folder.json("import sum", options)).leftOut).toEqual([]);
    expect((await folder.json("sum", options)).error.message).toContain("format.ctd");
    folder.write({ "cases/sum/secret/b/1.in": "6 3\n" });
    expect((await folder.json("sum", options)).exitCode).toBe(0);
  });

  test("is listed where it is not", async () => {
    const folder = workspace(files);
    expect((await folder.json("import sum", { env: pathWithOnly(folder) })).leftOut).toEqual([
      { what: "input_validators/format.ctd", why: expect.stringContaining("not installed") },
    ]);
  });
});

describe("import --verify", () => {
  test("lists each submission that disagrees with its filing, with a likely cause", async () => {
    const folder = refilled(
      sumPackage({
        "problem.yaml": `${CURRENT}limits: { time_limit: 1 }\n`,
        "submissions/accepted/slow.js": `while (process.cpuUsage().user + process.cpuUsage().system < 1.3e6);\n${SUM}`,
        "submissions/accepted/needy.js": `require("fs").readFileSync("table.txt");\n`,
        "submissions/wrong_answer/right.js": SUM,
        "submissions/wrong_answer/twice.js": BOTH,
        "submissions/wrong_answer/wrong.js": WRONG,
        "submissions/time_limit_exceeded/quick.js": SUM,
      }),
    );
    const { exitCode, verification } = await folder.json("import sum --verify");
    expect([exitCode, verification.judged, verification.agreed]).toEqual([1, 7, 2]);
    expect(Object.fromEntries(verification.disagreements.map(({ name, cause }) => [name, cause]))).toEqual({
      "slow.js": expect.stringContaining("Raise limits.time"),
      "needy.js": expect.stringContaining("opens a file"),
      "right.js": expect.stringContaining("No case catches it"),
      "twice.js": expect.stringContaining("in a second way"),
      "quick.js": expect.stringContaining("Lower limits.time"),
    });
    expect(outcomes(await folder.json("sum wrong"))).toEqual({ wrong: ["WA", undefined] });
  });

  test("counts a submission whose language is missing neither way", async () => {
    const folder = workspace(sumPackage({ "submissions/accepted/other.rs": "" }));
    expect(await folder.json("import sum --verify", { env: pathWithOnly(folder) })).toMatchObject({
      exitCode: 0,
      verification: { judged: 1, notJudged: [{ name: "other.rs" }] },
    });
  });
});

test.for([
  ["DMOJ", { "init.yml": "archive: a.zip\n" }],
  ["CMS", { "task.yaml": "name: sum\n" }],
  ["Hydro", { "problem.yaml": `pid: P1\n${LIMIT}` }],
  ["CATS", { "problem.xml": "<CATS version='1.10'></CATS>" }],
  ["UOJ", { "inner/problem.conf": "n_tests 1\n" }],
  ["Polygon, with no problem.xml", { "doall.sh": "" }],
] as const)("a package of %s is refused by name, and not taken for samples", async ([name, files]) => {
  const folder = refilled(inFolder("sum", { "1.in": "1 2\n", "1.out": "3\n", ...files }));
  expect(await folder.json("import sum")).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringContaining(`a package of ${name},`) },
  });
  expect(existsSync(folder.path("problems/sum"))).toBe(false);
});
