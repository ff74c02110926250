// A checker with answer: false works in every command that meets one.
import { describe, expect, test } from "vitest";
import { FEWEST_ROUNDS, problem, READ, refilledWorkspace, SHELL, UNTIL_FAILURE } from "../support.ts";

const workspace = refilledWorkspace();

/** The task is to split N into two numbers that are not negative. */
const SPLIT = { "good.sh": 'read n; echo "1 $((n - 1))"', "bad.sh": "echo -1" };
const IS_SPLIT = '[ "$a" -ge 0 ] && [ $((a + b)) = "$n" ]';
const TOOLS = {
  ...SHELL,
  "problems/p/check.sh": `read n <"$1"; read a b; ${IS_SPLIT} && exit 42; exit 43`,
  "problems/p/testlib.sh": `read n <"$1"; read a b <"$2"; cat "$3" >/dev/null || exit 3; ${IS_SPLIT} || exit 1`,
  "problems/p/same.sh": 'read right <"$2"; read given; [ "$right" = "$given" ] && exit 42; exit 43',
  "problems/p/relay.sh": 'cat "$1"; read line; echo "$line" >"$2"',
  "problems/p/talk.sh": `read n <"$1"; echo "$n"; read a b; ${IS_SPLIT} && exit 42; exit 43`,
  "problems/p/twice.sh": `read n <"$1"; read a b; ${IS_SPLIT} || exit 43
    [ "$n" = 100 ] || echo 100 >"$3/nextpass.in"; exit 42`,
};
const FREE = "checker: { run: check.sh, answer: false }\n";
const INPUT = "limits: { time: 10s }\ninput: [{ line: { N: 1..99 } }]\n";
const GROUP = "generated: [{ name: g, count: 2 }]\n";
const UNCHECKED = "generated: [{ name: g, count: 2, checked: false }]\n";
const made = (spec, solutions = {}, others = {}) =>
  workspace(problem(INPUT + spec, { ...SPLIT, ...solutions }, { ...TOOLS, ...others }));

describe.for([
  ["no reference", GROUP],
  ["an unchecked group", `reference: good.sh\n${UNCHECKED}`],
])("with %s, the output is judged by", ([, cases]) => {
  test.for([
    ["an ICPC checker", FREE],
    ["a testlib checker", "checker: { run: testlib.sh, protocol: testlib, answer: false }\n"],
    ["a list", "checker: [{ run: check.sh, answer: false }, { run: check.sh, answer: false }]\n"],
    ["an override", "overrides: [{ cases: generated, checker: { run: check.sh, answer: false } }]\n"],
    ["a checker of passes", "passes: 2\nchecker: { run: twice.sh, answer: false }\n"],
    ["an interactor", "interactor: { run: talk.sh, answer: false }\n"],
    ["a checker after an interactor", `interactor: { run: relay.sh, protocol: testlib }\n${FREE}`],
  ])("%s", async ([, checking]) => {
    const { verdicts, of, warnings } = await made(checking + cases).json("p");
    expect([verdicts, warnings]).toEqual([{ "good.sh": "AC", "bad.sh": "WA" }, []]);
    expect(of["good.sh"].cases.map(({ checked, limitsOnly }) => checked && !limitsOnly)).toEqual([
      true,
      true,
    ]);
  });
});

test("stored inputs without answers are checked, beside a sample that has one", async () => {
  const stored = { "cases/p/a.in": "7\n", "cases/p/b.in": "8\n", "cases/p/b.unchecked": "" };
  const folder = made(`${FREE}samples: [{ input: 2, output: 0 2 }]`, {}, stored);
  const { of, warnings } = await folder.json("p --all");
  expect([of["bad.sh"].cases.map(({ verdict }) => verdict), warnings]).toEqual([["WA", "WA", "WA"], []]);
});

test("of a list, those that need no answer still rule on an unchecked group", async () => {
  const checkers = "checker: [{ run: same.sh }, { run: check.sh, answer: false }]\n";
  const { verdicts, of } = await made(checkers + UNCHECKED).json("p");
  expect([verdicts, of["good.sh"].cases[0].limitsOnly]).toEqual([{ "good.sh": "AC", "bad.sh": "WA" }, true]);
});

test("a reference that is too slow is done without", async () => {
  const brute = { "brute.sh": "while :; do :; done" };
  for (const cases of [GROUP, UNCHECKED]) {
    const spec = `${INPUT.replace("10s", "2s")}${FREE}reference: brute.sh\n${cases}`;
    const { verdicts, of } = await workspace(problem(spec, { ...SPLIT, ...brute }, TOOLS)).json("p");
    expect(verdicts).toEqual({ "brute.sh": "TLE", "good.sh": "AC", "bad.sh": "WA" });
    expect(of["brute.sh"].ok).toBe(cases === UNCHECKED);
  }
});

test.for([
  ["compares it", "given.join() === right.join()", "5"],
  ["compares token by token", "right.every((token, at) => token === given[at])", "5"],
  ["seeks a maximum", "!(+given[0] < +right[0])", "5"],
  ["seeks a minimum", "!(+given[0] > +right[0])", "5"],
  ["asks whether there is a solution", '!(given[0] === "NO" && right[0] === "YES")', "NO"],
  ["asks whether it is -1", 'given[0] !== "-1" || right[0] === "-1"', "-1"],
])("a checker that reads its answer anyway, and %s, is a JE", async ([, accepts, output]) => {
  const checker = `const tokens = (file) => require("fs").readFileSync(file, "utf8").split(/\\s+/).filter(Boolean);
    const [given, right] = [tokens(0), tokens(process.argv[3])];
    process.exit(${accepts} ? 42 : 43);`;
  const spec = `checker: { run: reads.js, answer: false }\n${GROUP}`;
  const folder = made(spec, { "a.sh": `echo ${output}` }, { "problems/p/reads.js": checker });
  expect((await folder.json("p a")).of["a.sh"]).toMatchObject({
    verdict: "JE",
    message: expect.stringContaining("remove answer: false"),
  });
});

test("a hunt does not trust a checker that reads its answer anyway", async () => {
  const folder = made("checker: { run: same.sh, answer: false }");
  expect(await folder.json(`stress p bad ${UNTIL_FAILURE}`)).toMatchObject({
    exitCode: 3,
    error: { message: expect.stringContaining("remove answer: false") },
  });
});

test.for([
  ["p good", UNCHECKED],
  ["p good", GROUP],
  ["p good", `passes: 2\n${UNCHECKED}`],
  ["stress p good --inputs 10 --seed 1", ""],
  ["add p", ""],
])("%s tells of answer: false where a checker is held back (%#)", async ([words, cases]) => {
  const { all } = await made(`checker: { run: check.sh }\n${cases}`).judge(words, {
    all: true,
    input: "5\n",
  });
  expect(all).toMatch(/give\s+it\s+answer:\s+false/);
});

describe("with no reference", () => {
  test("stress hunts with the checker, and the failure stays one once it is saved", async () => {
    const folder = made(FREE, { "slip.sh": 'read n; echo "$((n > 40 ? 2 : 1)) $((n - 1))"' });
    expect(await folder.json(`stress p slip ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 1,
      against: "the checker",
      counterexample: { input: "41\n", verdict: "WA", expected: "", answerSaved: false },
    });
    expect(folder.files("cases/p")).toEqual(["stress-slip.in"]);
    expect((await folder.json("p good slip")).verdicts).toEqual({ "good.sh": "AC", "slip.sh": "WA" });
    expect(await folder.json("stress p good --inputs 10 --seed 1")).toMatchObject({
      exitCode: 0,
      checked: true,
      tried: 10,
    });
  });

  test("add stores the input alone, and says what it catches", async () => {
    const folder = made(FREE);
    expect(await folder.json("add p", { input: "5\n" })).toMatchObject({
      warnings: [],
      added: [{ answer: null, catches: [{ solution: "bad.sh", verdict: "WA" }] }],
    });
    expect(folder.files("cases/p")).toEqual(["added-1.in"]);
  });

  test("one input is checked, unless it is invalid", async () => {
    const folder = made(FREE, {}, { "valid.in": "5\n", "invalid.in": "500\n" });
    expect((await folder.json("p bad --input valid.in")).verdicts).toEqual({ "bad.sh": "WA" });
    expect((await folder.json("p bad --input invalid.in")).verdicts).toEqual({ "bad.sh": "SKIP" });
  });

  test("cases, compare and bundle work", async () => {
    const folder = made(FREE + GROUP, { "wrong.js": "console.log(-1);" });
    expect((await folder.judge("cases p --out out")).exitCode).toBe(0);
    expect(folder.files("out")).toEqual(["generated/g-1.in", "generated/g-2.in"]);
    const { verdicts } = await folder.json(`compare p good bad ${FEWEST_ROUNDS}`);
    expect(verdicts).toEqual({ "good.sh": "AC", "bad.sh": "WA" });
    folder.write({ "cases/p/a.in": "5\n" });
    expect((await folder.json("bundle p wrong")).verdict).toBe("WA");
  });

  test("export and audit pass over a solution that was meant to be right, and is not", async () => {
    const folder = made(`${FREE}samples: [{ input: 5 }]\n${GROUP}`);
    await folder.judge("export p --out out");
    expect(folder.read("out/data/sample/1-sample-1.ans")).toBe("1 4\n");
    const { solution, error } = await folder.json("audit p --inputs 100");
    expect({ solution, error }).toEqual({ solution: "good.sh" });
  });

  test("a case of an unchecked group earns its marks", async () => {
    const handIns = { "in/ann.sh": SPLIT["good.sh"], "in/bob.sh": "echo 1 1" };
    const folder = made(FREE + UNCHECKED, {}, { ...handIns, "cases/p/two.in": "2\n" });
    const { submissions } = await folder.json("grade p in");
    expect(submissions.map(({ score }) => Math.round(score))).toEqual([100, 33]);
  });

  test("audit mutates a right solution, and --fix saves inputs that close the holes", async () => {
    const halves = `${READ}const half = numbers[0] > 50 ? 50 : 0;\nconsole.log(half, numbers[0] > 50 ? numbers[0] - 50 : numbers[0]);\n`;
    const check = `${READ}const n = +require("fs").readFileSync(process.argv[2], "utf8");
      process.exit(numbers.length === 2 && numbers.every((x) => x >= 0) && numbers[0] + numbers[1] === n ? 42 : 43);`;
    const spec = `${INPUT}checker: { run: check.js, answer: false }\nsamples: [{ input: 2 }]`;
    const folder = workspace(problem(spec, { "halves.js": halves }, { "problems/p/check.js": check }));
    const { survivors, openHoles, added } = await folder.json("audit p --fix --inputs 100");
    expect([survivors.some(({ witness }) => witness), openHoles]).toEqual([true, 0]);
    expect(folder.files("cases/p").map((file) => `cases/p/${file}`)).toEqual(added.toSorted());
  });
});
