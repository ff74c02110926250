import { expect, test } from "vitest";
import { SANDBOX } from "../class-support.ts";
import {
  hasSandbox,
  needs,
  needsPrograms,
  problem,
  processesNaming,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  UNTIL_STOPPED,
  workspaces,
} from "../support.ts";

const refilled = refilledWorkspace();
const workspace = workspaces();

const specOf = (most = 99, rest = "") =>
  `reference: sum.ts\nlimits: { time: 300ms }\ninput:\n  - line: { a: 0..${most}, b: 0..${most} }\n${SAMPLE}${rest}`;
const when = (condition, action = "console.log(-1)") =>
  `${READ}const [a, b] = numbers;\nif (${condition}) { ${action}; } else console.log(a + b);\n`;
const inClass = (handIns) =>
  Object.fromEntries(Object.entries(handIns).map(([name, text]) => [`class/${name}`, text]));
const course = (handIns, spec = specOf(), others = {}) =>
  refilled(problem(spec, undefined, { ...inClass(handIns), ...others }));

const GRADE = `grade p class${SANDBOX}`;
const HUNT = `${GRADE} --stress --inputs 1500 --seed 1`;
const byStudent = ({ submissions }, pick) =>
  Object.fromEntries(submissions.map((each) => [each.student, pick(each)]));
const inputsOf = (result) => byStudent(result, ({ counterexample }) => counterexample?.input);
const scoresOf = (result) => byStudent(result, ({ score }) => score);

const CLASS = {
  "big-a.js": when("a > 40"),
  "big-b.js": when("b > 60", "throw new Error('no')"),
  "copy.js": when("b > 60", "throw new Error('no')"),
  "hangs.js": when("a > 97", "for (;;)"),
  "like-a.js": when("a >= 41"),
  "right.js": SUM,
};

test("each wrong hand-in gets the input that a hunt for it alone finds, and a right one gets none", async () => {
  const folder = course({ ...CLASS, "broken.js": "(" });
  const result = await folder.json(`${HUNT} --feedback out --html page.html`);
  const alone = {};
  for (const name of Object.keys(CLASS)) {
    const { counterexample } = await folder.json(`stress p class/${name} --inputs 1500 --seed 1 --no-save`);
    alone[name.replace(".js", "")] = counterexample?.input;
  }
  expect(inputsOf(result)).toEqual(alone);
  expect(alone).toEqual({
    "big-a": "41 0\n",
    "like-a": "41 0\n",
    "big-b": "0 61\n",
    copy: "0 61\n",
    hangs: "98 0\n",
  });
  const { stress } = result;
  expect(stress.wrongFullMarks).toEqual(["big-a", "big-b", "copy", "hangs", "like-a"]);
  expect(stress.groups.map(({ students }) => students)).toEqual([
    ["big-a", "like-a"],
    ["big-b", "copy"],
    ["hangs"],
  ]);
  expect(stress.hunts.at(-1)).toMatchObject({ student: "right", finding: "nothing", tried: 1500 });
  expect([result.exitCode, scoresOf(result)["big-a"], folder.files("cases")]).toEqual([0, 100, []]);
  expect(folder.read("out/big-a.txt")).toMatch(/Input:\n +41 0\n +Expected:\n +41\n +Your output:\n +-1\n/);
  expect(folder.read("out/copy.txt")).toContain("copy.js:3");
  expect(folder.read("out/copy.txt")).not.toContain("big-b");
  expect(folder.read("out/right.txt")).not.toContain("fails");
  expect(folder.read("page.html")).toContain("5 hand-ins with full marks are wrong");
});

test("--save adds the fewest cases, they cost marks in subtasks, and the feedback shows other inputs", async () => {
  const subtasks = `subtasks:
  - { name: low, points: 40, cases: cases/low, with: { a: 0..9 } }
  - { name: all, points: 60, cases: cases/any }\n`;
  const handIns = {
    "low.js": when("a == 3 && b > 20"),
    "high.js": when("a > 40"),
    "higher.js": when("a > 70"),
    "right.js": SUM,
  };
  const folder = course(handIns, specOf(99, subtasks), {
    "cases/p/low.in": "2 2\n",
    "cases/p/any.in": "30 2\n",
  });
  const offered = await folder.json(HUNT);
  expect(offered.stress).toMatchObject({ isFewest: true, saveWith: ["--save", "--seed", "1"] });
  expect(offered.stress.offer.map(({ catches }) => catches)).toEqual([["low"], ["high", "higher"]]);
  const saved = await folder.json(`${HUNT} --save --feedback out`);
  const added = saved.stress.offer.map(({ savedAs }) => folder.read(savedAs));
  expect(added).toEqual(offered.stress.offer.map(({ input }) => input));
  expect(scoresOf(saved)).toEqual({ low: 100, high: 100, higher: 100, right: 100 });
  for (const student of ["low", "high", "higher"]) {
    const shown = /fails:[^]*?Input:\n +(.*\n)/.exec(folder.read(`out/${student}.txt`))?.[1];
    expect([student, shown !== undefined && !added.includes(shown)]).toEqual([student, true]);
  }
  expect(scoresOf(await folder.json(GRADE))).toEqual({ low: 0, high: 40, higher: 40, right: 100 });
});

test("no feedback shows a secret case, or what is left of one", async () => {
  const handIns = {
    "small.js": when("a > 40"),
    "only.js": when("a + b == 0"),
    "needle.js": when("String(a).split('').reverse().join('') == 546372819"),
  };
  const cases = {
    "cases/p/edge.in": "41 0\n",
    "cases/p/zero.in": "0 0\n",
    "cases/p/hidden.in": "918273645 77\n",
  };
  const folder = course(handIns, specOf(1e9), cases);
  const result = await folder.json(`${HUNT} --feedback out`);
  expect(byStudent(result, ({ counterexample }) => counterexample?.withheld)).toMatchObject({
    small: null,
    only: "secret",
    needle: "secret",
  });
  const feedback = folder.files("out").map((name) => folder.read(`out/${name}`));
  expect(feedback.join("")).not.toMatch(/918273645|\b41 +0\b|\b0 0\b|edge|zero|hidden/);
  expect(folder.read("out/small.txt")).toMatch(/Input:\n +4\d \d\n/);
  const revealed = await folder.json(`${HUNT} --feedback revealed --reveal`);
  expect(inputsOf(revealed)).toMatchObject({ small: "41 0\n", only: "0 0\n", needle: "918273645 0\n" });
});

test("an input that --save makes secret is withheld where it is the only one", async () => {
  const folder = course({ "only.js": when("a + b == 0") });
  const { submissions } = await folder.json(`${HUNT} --save --feedback out`);
  expect(submissions[0].counterexample).toMatchObject({
    input: "0 0\n",
    withheld: "secret",
    savedAs: "cases/p/class-1.in",
  });
  expect(folder.read("out/only.txt")).not.toContain("0 0");
});

test("under unread, no student is shown an input, and nothing is saved without --yes", async () => {
  const folder = course({ "a.js": when("a > 40") }, specOf(99, "unread: [The first number is small.]\n"));
  const { stdout } = await folder.judge(`${HUNT} --save --feedback out`);
  expect(stdout).toMatch(
    /may be forbidden[^]*The first number is small[^]*may be wrong[^]*--save --yes --seed 1/,
  );
  expect([folder.files("cases"), folder.read("out/a.txt").includes("41")]).toEqual([[], false]);
  expect((await folder.judge(`${HUNT} --save --yes`)).stdout).toMatch(/these marks are from before.*$/);
  expect(folder.files("cases")).toEqual(["p/class-1.in"]);
});

test("a problem that cannot be hunted is refused, and in a contest it is named", async () => {
  const handIns = { "a/p.js": when("a > 40"), "a/q.js": SUM };
  const folder = course(handIns, specOf(), {
    "problems/q/problem.yaml": SAMPLE,
    "problems/r/problem.yaml": specOf().replace("reference: sum.ts\n", ""),
    "contests/sheet/contest.yaml":
      "scoring: points\nproblems: [{ id: p, file: p.js }, { id: q, file: q.js }]\n",
  });
  expect((await folder.judge(HUNT.replace(" p ", " q "))).stderr).toContain("no way to make inputs for q");
  expect((await folder.judge(HUNT.replace(" p ", " r "))).stderr).toContain("r has no reference");
  const { stdout, stderr } = await folder.judge(HUNT.replace(" p ", " sheet "));
  expect(`${stderr}${stdout}`).toMatch(/q is graded, but not hunted[^]*41 0/);
});

test("a short hunt is not called clean, and a reference that fails costs no marks", async () => {
  const folder = course({ "a.js": when("a > 40"), "right.js": SUM }, specOf(), {
    "solutions/p/sum.ts": when("a == 41 && b == 0", "throw new Error('slip')"),
  });
  const short = await folder.json(`${GRADE} --stress --inputs 5 --seed 1`);
  expect(short.stress.hunts[1]).toMatchObject({ student: "right", finding: "unfinished" });
  const { stdout, stderr } = await folder.judge(`${HUNT} --json`);
  expect(inputsOf(JSON.parse(stdout as string))).toEqual({ a: expect.stringMatching(/^4\d \d\n$/) });
  expect(`${stderr}${stdout}`).toContain("The reference sum.ts failed");
});

test("a brute force as the reference narrows the hunt", async () => {
  const folder = course({ "a.js": when("a == 5 && b == 7"), "right.js": SUM }, specOf(1e9), {
    "solutions/p/sum.ts": when("a > 1e6", "for (;;)"),
  });
  const { stdout, stderr } = await folder.judge(`${GRADE} --stress --inputs 4000 --seed 1 --json`);
  expect(inputsOf(JSON.parse(stdout as string))).toEqual({ a: "5 7\n" });
  expect(`${stderr}${stdout}`).toContain("too slow for larger inputs");
});

test("a checker program rules on the outputs", async () => {
  const check = `const fs = require("fs");
const [n] = fs.readFileSync(process.argv[2], "utf8").split(" ").map(Number);
const [x, y] = fs.readFileSync(0, "utf8").split(" ").map(Number);
process.exit(x + y === n ? 42 : 43);`;
  const split = course(
    {
      "other.js": `${READ}console.log(1, numbers[0] - 1);`,
      "wrong.js": `${READ}console.log(0, numbers[0] % 50);`,
    },
    specOf(99, "checker: { run: check.js }\n").replace("output: 3", "output: 1 0"),
    { "problems/p/check.js": check, "solutions/p/sum.ts": `${READ}console.log(numbers[0], 0);` },
  );
  expect(inputsOf(await split.json(HUNT.replace("1500", "200")))).toEqual({ wrong: "50 0\n" });
});

test("under checker: lenient, a program that prompts and pauses is right", async (context) => {
  needsPrograms(context, "python3");
  const asks = (sum) =>
    `a, b = map(int, input("Enter 2 numbers: ").split())\nprint("The sum is", ${sum})\ninput("Press Enter")\n`;
  const lenient = course(
    { "right.py": asks("a + b"), "wrong.py": asks("a % 20 + b") },
    specOf(99, "checker: lenient\n"),
  );
  expect(inputsOf(await lenient.json(HUNT.replace("1500", "8")))).toEqual({ wrong: "20 0\n" });
});

test("a generator gives the inputs where there is no input", async () => {
  const generated = course(
    { "a.js": when("a == 7"), "right.js": SUM },
    `reference: sum.ts\n${SAMPLE}generated: [{ name: g, count: 2, run: gen.js }]\n`,
    { "problems/p/gen.js": "const seed = Number(process.argv[2]); console.log(seed % 31, seed % 29);" },
  );
  expect(inputsOf(await generated.json(HUNT.replace("1500", "300")))).toEqual({
    a: expect.stringMatching(/^7 \d+\n$/),
  });
});

test("a function gets its input as a call", async (context) => {
  needsPrograms(context, "python3");
  const called = course(
    {
      "a.js": "function add(a, b) { return a > 40 ? 0 : a + b; }",
      "right.py": "def add(a, b):\n    return a + b",
    },
    'signature: "add(a: number, b: number): number"\nreference: sum.ts\ninput: [line: { a: 0..99 }, line: { b: 0..99 }]\nsamples: [{ input: "1\\n2", output: 3 }]\n',
    { "solutions/p/sum.ts": "function add(a: number, b: number) { return a + b; }" },
  );
  const calls = byStudent(
    await called.json(HUNT.replace("1500", "200")),
    ({ counterexample }) => counterexample?.call,
  );
  expect(calls).toEqual({ a: "add(41, 0)" });
});

test("an interactive problem is hunted without a reference, and the feedback has the dialogue", async () => {
  const interactor = `const fs = require("fs");
const [a, b] = fs.readFileSync(process.argv[2], "utf8").split(" ").map(Number);
console.log(a, b);
process.stdin.once("data", (said) => process.exit(Number(said) === a + b ? 42 : 43));`;
  const talks = (sum) =>
    `process.stdin.once("data", (said) => { const [a, b] = String(said).split(" ").map(Number); console.log(${sum}); process.exit(0); });`;
  const folder = course(
    { "a.js": talks("a > 2 ? 0 : a + b"), "right.js": talks("a + b") },
    "interactor: { run: talk.js }\ninput:\n  - line: { a: 0..4, b: 0..1 }\nsamples: [{ input: 1 1 }]\n",
    { "problems/p/talk.js": interactor },
  );
  expect(inputsOf(await folder.json(`${HUNT.replace("1500", "8")} --feedback out`))).toEqual({ a: "3 0\n" });
  expect(folder.read("out/a.txt")).toMatch(/> 3 0\n +< 0/);
});

test("in its lane too, a hand-in sees neither the reference, the cases nor another hand-in", async (context) => {
  needs(context, hasSandbox, "the sandbox");
  needsPrograms(context, "python3");
  const folder = course({ "other.js": SUM }, specOf(), { "cases/p/a.in": "5 5\n" });
  const paths = JSON.stringify(
    ["solutions/p/sum.ts", "cases/p/a.in", "class/other.js"].map((path) => folder.path(path)),
  );
  folder.write({
    "class/looks.py": `import os\nprint(-1 if any(map(os.path.exists, ${paths})) else sum(map(int, input().split())))\n`,
  });
  const { stress } = await folder.json(HUNT.replace("1500", "200"));
  expect(stress.hunts).toMatchObject([
    { student: "looks", finding: "nothing", tried: 200 },
    { finding: "nothing" },
  ]);
});

test("Ctrl-C ends the hunt, and loses no marks", async (context) => {
  needsPrograms(context, "ps");
  const folder = workspace(problem(specOf(), undefined, inClass({ "right.js": SUM })));
  const hunting = folder.judge(`${GRADE} --stress ${UNTIL_STOPPED} --csv marks.csv --json`);
  const workers = async () =>
    (await processesNaming(`${folder.root}/.judge/builds`)).filter((line) => line.includes("slowMs"));
  await expect.poll(async () => (await workers()).length).toBeGreaterThan(0);
  hunting.kill("SIGINT");
  const { stress, submissions } = JSON.parse((await hunting).stdout as string);
  expect([stress.interrupted, submissions[0].score]).toEqual([true, 100]);
  expect(folder.read("marks.csv")).toContain("right.js,AC,100");
  await expect.poll(workers).toEqual([]);
});
