// An exported package, imported again, gives the same verdicts and scores. Where a version cannot say a thing, the export
// refuses, or says what differs.
import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportProblem } from "../../judge/exchange/export.ts";
import { importFrom } from "../../judge/exchange/import.ts";
import { findProgram } from "../../judge/exec/machine.ts";
import { run } from "../../judge/workflows/run.ts";
import { withSession } from "../../judge/workflows/session.ts";
import { outcomes } from "../exchange-support.ts";
import { IS_THOROUGH, needs, needsPrograms, refilledWorkspace } from "../support.ts";
import { filesOf, PAIRINGS } from "./exchange-pairings.ts";

const refilled = refilledWorkspace();

const FORMATS = ["2025-09", "legacy"] as const;

/** Every export of these problems says this, and it has nothing to do with scores. */
const isUsual = ({ what }) => /input_validators|statement|limits\.time|generated/.test(what);

/**
 * The import forgives more than the format does, so this holds a package to the format's rules on scores. `cases` are one
 * solution's results on the imported package.
 */
function breaches(folder, format, { cases }) {
  const read = (file) =>
    existsSync(folder.path(`${format}/${file}`)) ? parse(folder.read(`${format}/${file}`)) : {};
  const { validation = "" } = read("problem.yaml");
  const files = folder.files(format);
  const faults = cases.flatMap(({ name, verdict, points, share }) => {
    if (verdict !== "AC") return [];
    if (share !== undefined) return `${name} has a share, beside the points of others`;
    if (format === "legacy")
      return validation.includes("score") === (points !== undefined)
        ? []
        : `${name} has the points ${points}`;
    const group = name.startsWith("sample/") ? "data/sample" : dirname(name.replace("cases", "data"));
    const { max_score: most, score_aggregation: way = "pass-fail" } = read(`${group}/test_group.yaml`);
    const count = files.filter((file) => dirname(file) === group && file.endsWith(".in")).length;
    const isAllowed =
      most === "unbounded"
        ? points !== undefined
        : points === undefined || (way !== "pass-fail" && points <= (way === "sum" ? most / count : most));
    return isAllowed ? [] : `${name} has the points ${points}`;
  });
  for (const file of files.filter((each) => each.endsWith("test_group.yaml"))) {
    const { require_pass: required = [], max_score: most = 0 } = read(file);
    if (most !== "unbounded" && !Number.isInteger(most)) faults.push(`${file} has the max_score ${most}`);
    for (const name of required.filter((each) => each !== "sample"))
      if (
        read(`data/${name}/test_group.yaml`).score_aggregation !== "pass-fail" ||
        `data/${name}` >= dirname(file)
      )
        faults.push(`${file} cannot need ${name}`);
  }
  return faults;
}

/** Gives, for each format, the refusal, or the remarks and each solution's verdict and score. */
function roundTrips(folder) {
  return withSession({ cwd: folder.root }, async (services) => {
    const before = await run(services, "p", { all: true });
    const trips: Record<string, ReturnType<typeof outcomes>> = {
      before: outcomes(before),
      isAsExpected: before.ok,
    };
    for (const [at, format] of FORMATS.entries()) {
      const exported = await exportProblem(services, "p", { out: format, format }).catch((error) => error);
      if (exported instanceof Error) {
        trips[format] = { refusal: exported.message };
        continue;
      }
      await importFrom(services, format, { as: `again${at}` });
      const after = await run(services, `again${at}`, { all: true });
      trips[format] = {
        remarks: exported.leftOut.filter((each) => !isUsual(each)).map(({ why }) => why),
        outcomes: outcomes(after),
        isAsExpected: after.ok,
        breaches: after.solutions.flatMap((solution) => breaches(folder, format, solution)),
      };
    }
    return trips;
  });
}

const ONE_GROUP = "all cases are one group";
const BY_SCORE = "legacy goes by the score";
const CUT = "points for one case are cut to that case's part";
const RANGE = "is an error in the package";
const ORDER = "the cases run group by group";

function refusalOf({ protocol, scores, kind }, format) {
  const hasGraders = kind.includes("grader");
  if (format === "legacy") return protocol.includes("passes") && "no multi-pass problems";
  // One case gets 10 points from the checker, and the other its whole part, which is 15 of the subtask's 20.
  if (protocol.endsWith("one case") && scores === "points" && kind.startsWith("weights"))
    return "cannot hold the sum";
  return hasGraders && "no graders";
}

/** Gives all that the export must say, in its order. */
function remarksOf({ protocol, scores, kind }, format) {
  const isLegacy = format === "legacy";
  // Only a run tells whether a testlib score is a share.
  const mayGivePoints =
    scores === "points" || (scores === "shares" && /testlib|and checker|two/.test(protocol));
  const ifPoints = (...remarks) => (mayGivePoints ? remarks : []);
  // These points pass a case's part, or a grader's range, in the problem's own solutions.
  const isPassed = scores === "points";
  if (kind === "none")
    return scores === "none"
      ? []
      : [ONE_GROUP, ...(isPassed ? [] : ifPoints(CUT)), ...(isLegacy ? [BY_SCORE] : [])];
  const own = {
    "worst case, shared": [],
    sum: ifPoints(`${CUT}, which is 10`, `${CUT}, which is 16.666667`),
    "weights, and cases in no subtask": !isPassed
      ? ifPoints(`${CUT}, which is 5 or 15`)
      : isLegacy
        ? []
        : ["the sum is not held to 20"],
    needs: ifPoints(CUT),
    "default graders": ifPoints(CUT, `outside 0..20 ${RANGE}`, `outside 0..10 ${RANGE}`),
    "own grader": [`outside 0..100 ${RANGE}`],
  };
  return [...own[kind], ...(isLegacy ? [BY_SCORE] : []), ...(kind.startsWith("weights") ? [ORDER] : [])];
}

/** These cover each protocol's ways to go wrong, each kind of score, and each kind of subtasks. */
const QUICK = [
  "built-in tokens / none / needs",
  "kit checker / shares / none",
  "icpc checker / points / none",
  "icpc checker / shares / default graders",
  "icpc passes / points / worst case, shared",
  "testlib checker / points / weights, and cases in no subtask",
  "testlib interactor / shares / needs",
  "two checkers / points / own grader",
  "a checker for one case / shares / sum",
];

test.for(
  PAIRINGS.filter(({ name }) => IS_THOROUGH || QUICK.includes(name)).map(
    (each) => [each.name, each] as const,
  ),
)("%s", async ([, pairing], context) => {
  needs(context, findProgram("gcc"), "gcc");
  const { before, isAsExpected, ...trips } = await roundTrips(refilled(filesOf("p", pairing)));
  expect(isAsExpected).toBe(true);
  // A case with a checker of its own gets no score from it.
  if (!("overrides" in pairing.spec))
    expect(before.partly[1] !== before.right[1]).toBe(pairing.scores !== "none");
  // A package that has scores gives them to all. Here a solution has none until a checker gives it some.
  if (pairing.kind === "none" && pairing.scores === "shares") {
    expect([before.right[1], before.wrong[1]]).toEqual([undefined, undefined]);
    Object.assign(before, { right: ["AC", 100], wrong: ["WA", 0] });
  }
  if (pairing.kind === "none" && pairing.scores === "points") before.wrong = ["WA", 0];
  const expectedOf = (format) => {
    const refusal = refusalOf(pairing, format);
    if (refusal) return { refusal: expect.stringContaining(refusal) };
    const remarks = remarksOf(pairing, format).map((text) => expect.stringContaining(text));
    // This one fails a case, and still has the full score. That is what legacy's remark warns of.
    const isForgiven = pairing.kind === "default graders" && pairing.scores === "none";
    return {
      remarks,
      outcomes: { ...before, ...(isForgiven && { late: ["AC", 30] }) },
      isAsExpected,
      breaches: [],
    };
  };
  expect(trips).toEqual(Object.fromEntries(FORMATS.map((format) => [format, expectedOf(format)])));
});

const pairingCalled = (name) => PAIRINGS.find((each) => each.name === name)!;

/** Gives a problem of the table, with other keys. */
function changed(name, keys, files = {}) {
  const pairing = pairingCalled(name);
  return refilled({ ...filesOf("p", { ...pairing, spec: { ...pairing.spec, ...keys } }), ...files });
}

const a = { name: "a", cases: "cases/a-*" };
const b = { name: "b", cases: "cases/b-*" };
const adding = { args: ["sum"], acceptScore: 0 };

describe("beyond the table", () => {
  beforeEach((context) => needsPrograms(context, "gcc"));

  /** A row has the checker and its scores, the subtasks, and what 2025-09 refuses with, if it does. */
  test.for<[string, string, object[], string?]>([
    [
      "a sum of points is held to the subtask's",
      "icpc checker / points",
      [{ ...b, points: 15, scoring: "sum" }],
      "cannot hold the sum",
    ],
    [
      "a sum has no bound",
      "testlib checker / points",
      [
        { ...a, points: 0, grader: adding },
        { ...b, points: 5, needs: "a" },
      ],
    ],
    [
      "a sum with no bound has a built-in checker",
      "built-in tokens / none",
      [{ name: "all", cases: "*/*", points: 0, grader: { acceptScore: 3 } }],
    ],
    [
      "a grader's points are its bound",
      "icpc checker / points",
      [{ ...b, points: 15, grader: adding }],
      "no graders",
    ],
    [
      "the least of all subtasks counts",
      "icpc checker / shares",
      [
        { ...a, points: 10 },
        { ...b, points: 20, scoring: "sum", needs: "a" },
        { name: "least", of: ["a", "b"], points: 10, grader: { args: ["min"] } },
      ],
    ],
    [
      "a grader sees a subtask with weights as one result, in the order of the cases",
      "icpc checker / shares",
      [
        { ...b, points: 20, scoring: "sum", weights: { "cases/b-2": 3 } },
        { name: "first", cases: "cases/a-1", points: 10 },
        {
          name: "whole",
          of: ["b", "first"],
          cases: "cases/a-2",
          points: 100,
          grader: { run: "grader", scripts: true },
        },
      ],
      "no graders",
    ],
    [
      "a penalty is held to the range",
      "built-in tokens / none",
      [{ ...b, points: 2, grader: { rejectScore: -5, range: "0..2" } }],
      "no graders",
    ],
    [
      "a penalty counts",
      "built-in tokens / none",
      [{ ...b, points: 2, grader: { rejectScore: -5 } }],
      "no graders",
    ],
  ])("%s", async ([, checker, subtasks, refusal]) => {
    const { before, ...trips } = await roundTrips(changed(`${checker} / none`, { subtasks }));
    const same = { outcomes: before, breaches: [] };
    const scoresIn = (results) => Object.keys(before).map((name) => results[name][1]);
    expect(new Set(scoresIn(before)).size).toBeGreaterThan(1);
    expect(trips["2025-09"]).toMatchObject(refusal ? { refusal: expect.stringContaining(refusal) } : same);
    // Legacy's graders may forgive a failure, as the export says.
    expect(trips.legacy).toMatchObject({
      remarks: expect.arrayContaining([expect.stringContaining(BY_SCORE)]),
      breaches: [],
    });
    expect(scoresIn(trips.legacy.outcomes)).toEqual(scoresIn(before));
  });

  test("the parts of a subtask add up to its points, though 2025-09 rounds them", async () => {
    const weights = { "cases/a-1": 1.0001, "cases/a-2": 1.0002 };
    const subtasks = [
      { name: "thirds", cases: ["cases/a-*", "cases/b-1"], points: 100, scoring: "sum", weights },
    ];
    const trips = await roundTrips(changed("built-in tokens / none / none", { subtasks }));
    expect(FORMATS.map((format) => trips[format].outcomes.right)).toEqual([
      ["AC", 100],
      ["AC", 100],
    ]);
    expect(trips["2025-09"].remarks).toEqual([expect.stringMatching(/whole, so .* becomes 33 \+ 34 \+ 33/)]);
  });

  test("scores that no solution gets are dropped from a problem with no subtasks, and the export says so", async () => {
    const { files } = pairingCalled("icpc checker / shares / none");
    const rare = { "problems/p/tool.c": files["tool.c"].replace("if (got != n)", "if (got > 100)") };
    const { before, ...trips } = await roundTrips(changed("icpc checker / shares / none", {}, rare));
    for (const format of FORMATS)
      expect(trips[format]).toMatchObject({
        outcomes: before,
        remarks: [expect.stringContaining("pass-fail and drops them")],
      });
  });

  test("a score is written only where the format allows one", async () => {
    const folder = changed("icpc passes / points / needs", {});
    await folder.judge("export p --out out");
    await execa("./build", { cwd: folder.path("out/output_validator") });
    const pass = async (feedback, output, ...worth) => {
      folder.write({ [`${feedback}/judgemessage.txt`]: "" });
      rmSync(folder.path(`${feedback}/nextpass.in`), { force: true });
      const args = ["cases/p/a-1.in", "cases/p/a-1.ans", `${feedback}/`, ...worth];
      const { exitCode } = await execa("out/output_validator/run", args, {
        cwd: folder.root,
        input: output,
        reject: false,
      });
      const scores = folder.files(feedback).filter((file) => /^score.*txt$/.test(file));
      return [exitCode, ...scores.map((file) => `${file} ${folder.read(`${feedback}/${file}`).trim()}`)];
    };
    expect(await pass("held", "2", "8", "8")).toEqual([42]);
    expect(await pass("held", "2", "8", "8")).toEqual([42, "score.txt 8"]);
    expect([await pass("none", "2"), await pass("none", "2")]).toEqual([[42], [42]]);
    expect([await pass("late", "2", "8"), await pass("late", "0", "8")]).toEqual([[42], [43]]);
    // BAPCtools refuses a program that holds a folder.
    expect(folder.files("out/output_validator").filter((file) => file.includes("/"))).toEqual([
      "1/build",
      "1/run",
    ]);
  });

  test("a score is kept where the feedback folder comes without its slash, as from BAPCtools", async () => {
    const folder = changed("icpc checker / shares / sum", {}, { "feedback/judgemessage.txt": "" });
    await folder.judge("export p --out out");
    await execa("./build", { cwd: folder.path("out/output_validator") });
    const args = ["cases/p/a-1.in", "cases/p/a-1.ans", "feedback", "10"];
    await execa("out/output_validator/run", args, { cwd: folder.root, input: "2.25", reject: false });
    expect(folder.read("feedback/score.txt")).toBe("4\n");
  });

  describe("with cases that have no answer", () => {
    const keys = {
      samples: [{ input: "1" }],
      input: [{ line: { n: "1..9" } }],
      generated: [{ name: "more", count: 2, checked: false }],
    };
    const without = (checker) => {
      const folder = changed("icpc checker / none / none", { ...keys, checker });
      for (const name of ["a-1", "a-2", "b-1", "b-2"]) rmSync(folder.path(`cases/p/${name}.ans`));
      return folder;
    };

    test("a checker that needs none judges the same, and a sample shows a right output", async () => {
      const folder = without({ run: "tool.c", answer: false });
      const { before, ...trips } = await roundTrips(folder);
      expect(before).toMatchObject({ right: ["AC", undefined], late: ["WA", undefined] });
      for (const format of FORMATS) {
        expect(trips[format]).toMatchObject({ outcomes: before, isAsExpected: true, remarks: [] });
        expect(folder.read(`${format}/data/sample/1-sample-1.ans`)).toMatch(/^1(\.25)?\n$/);
      }
    });

    test("a checker that would be skipped on them is refused", async () => {
      const checker = [{ run: "tool.c", answer: false }, { run: "tool.c" }];
      const folder = changed("icpc checker / none / none", { ...keys, samples: [], checker });
      const trips = await roundTrips(folder);
      for (const format of FORMATS) expect(trips[format].refusal).toContain("generated/more-1 has no answer");
    });
  });
});
