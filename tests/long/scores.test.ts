// Scores stay in their range, and graders that give only a verdict give no score.
import { expect, test } from "vitest";
import { SANDBOX } from "../class-support.ts";
import { meaningOf, outcomes, roundTrip, sumPackage, WRONG } from "../exchange-support.ts";
import { problem, refilledWorkspace, SAMPLE, SHELL, SUM } from "../support.ts";

const refilled = refilledWorkspace();

const giving = (result) => `grader: { run: echo.sh, args: [${result}] }`;
const ranged = (result, range) => `grader: { run: echo.sh, args: [${result}], range: ${range} }`;
const subtask = (name, points, rest) =>
  `  - { name: ${name}, points: ${points}, cases: "sample/*", ${rest} }\n`;
const judged = (subtasks) =>
  refilled(
    problem(
      `${SAMPLE}subtasks:\n${subtasks}`,
      { "a.sh": "echo 3" },
      { ...SHELL, "problems/p/echo.sh": 'echo "$1"' },
    ),
  ).json("p");

test.for([
  ["above its points", subtask("a", 40, giving("AC 1000")), 40],
  ["below 0", subtask("a", 40, giving("AC -5")), 0],
  ["from the default grader", subtask("a", 40, "grader: { acceptScore: 70 }"), 40],
  ["above its range", subtask("a", 40, ranged("AC 1000", "0..50")), 50],
  ["below its range", subtask("a", 40, ranged("AC -50", "-10..40")), -10],
  ["of a failure", subtask("a", 40, ranged("WA 0", "10..40")), 0],
  ["with a penalty that was asked for", subtask("a", 40, "grader: { acceptScore: -3 }"), -3],
  ["with no points, beside points", subtask("a", 0, "grader: {}") + subtask("b", 40, ""), 40],
  ["with no points at all", subtask("a", 0, giving("AC 1000")), 1000],
  [
    "of a part whose points are not known",
    `${subtask("a", 0, giving("AC 30"))}  - { name: b, points: 40, of: a, grader: {} }`,
    30,
  ],
] as const)("a grader's score %s", async ([, subtasks, score]) => {
  expect((await judged(subtasks)).of["a.sh"].score).toBe(score);
});

test.for(["AC nan", "AC inf", "AC 1e999"])("a grader that prints %s has failed", async (result) => {
  expect((await judged(subtask("a", 40, giving(result)))).verdicts).toEqual({ "a.sh": "JE" });
});

test.for(["5", "5..1", "inf..inf", "a..b"])("the range %s is an error", async (range) => {
  expect(await judged(subtask("a", 40, ranged("AC 1", range)))).toMatchObject({
    exitCode: 2,
    error: { line: 4, message: expect.stringContaining("a range such as") },
  });
});

const graded = (type, settings, grader) =>
  sumPackage({
    "problem.yaml": `type: ${type}\n`,
    ".timelimit": "5\n",
    "data/testdata.yaml": `grading: custom\n${settings}`,
    "graders/g.js": `const fails = /WA/.test(require("fs").readFileSync(0, "utf8"));\nconsole.log(fails ? "WA 0" : "${grader}");\n`,
    "submissions/wrong_answer/small.js": WRONG,
  });

test.for([
  ["scoring", "range: 0 28\n", "AC 50", 28],
  ["scoring", "range: 0 0\n", "AC 50", 0],
  ["scoring", "range: -10 10\n", "AC -50", -10],
  ["scoring", "accept_score: 0\n", "AC 50", 50],
  ["pass-fail", "", "AC 1", 0],
  ["pass-fail", "range: 0 100\naccept_score: 5\n", "AC 1", 0],
] as const)(
  "a %s package with %j whose grader says %s scores %i, exported too",
  async ([type, settings, word, score]) => {
    const folder = refilled(graded(type, settings, word));
    await folder.judge("import sum");
    const meaning = await meaningOf(folder, "sum");
    expect(meaning.outcomes).toEqual({ sum: ["AC", score], small: ["WA", 0] });
    expect(await roundTrip(folder, "sum")).toEqual(meaning);
    expect(folder.read("again/problem.yaml")).toContain(`type: ${type}`);
  },
);

test.for([
  ["score.txt", "-1"],
  ["score.txt", "nan"],
  ["score.txt", "1e999"],
  ["score_multiplier.txt", "1.5"],
  ["score_multiplier.txt", "-0.5"],
])("a checker whose %s holds %s has failed", async ([file, number]) => {
  const folder = refilled(
    problem(
      `checker: { run: c.sh }\n${SAMPLE}`,
      { "a.sh": "echo 3" },
      { ...SHELL, "problems/p/c.sh": `echo ${number} >$3/${file}; exit 42` },
    ),
  );
  expect(outcomes(await folder.json("p"))).toEqual({ a: ["JE", undefined] });
});

test.for(["AC 0", "AC 1"])(
  "a pass-fail import whose grader says %s is marked by its verdict",
  async (word) => {
    const folder = refilled({ ...graded("pass-fail", "", word), "class/ann.js": SUM, "class/bob.js": WRONG });
    await folder.judge("import sum");
    const { points, submissions } = await folder.json(`grade sum class${SANDBOX}`);
    expect([points, ...submissions.map(({ score }) => score)]).toEqual([100, 100, 0]);
  },
);
