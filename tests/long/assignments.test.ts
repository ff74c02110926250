// These tests run judge grade on a sheet of several exercises.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { IN_C, SANDBOX, zip } from "../class-support.ts";
import { inFolder } from "../exchange-support.ts";
import { needsPrograms, pathWithOnly, workspaces } from "../support.ts";

const workspace = workspaces();

const program = (result) => `a, b = map(int, input().split())\nprint(${result})\n`;
const [SUM, PRODUCT, LARGER] = ["a + b", "a * b", "max(a, b)"].map(program);
/** It passes the sample, and one case of two. */
const HALF_SUM = program("a + b if a < 100 else 0");
const BROKEN = "def (\n";

const exercise = (id, sample, answers, more = "") => ({
  [`problems/${id}/problem.yaml`]: `samples:\n  - { input: 2 5, output: ${sample} }\n${more}`,
  [`cases/${id}/x.in`]: "3 4\n",
  [`cases/${id}/x.ans`]: `${answers[0]}\n`,
  [`cases/${id}/y.in`]: "7001 2\n",
  [`cases/${id}/y.ans`]: `${answers[1]}\n`,
});

const SHEET = "scoring: points\nproblems: [sum, { id: product, points: 40, file: 'times.*' }, larger]\n";

const course = (files, sheet = SHEET) =>
  workspace({
    ...exercise("sum", 7, [7, 7003]),
    ...exercise(
      "product",
      10,
      [12, 14_002],
      "subtasks:\n  - { name: x, points: 1, cases: x }\n  - { name: y, points: 3, cases: y }\n",
    ),
    ...exercise("larger", 5, [4, 7001]),
    "contests/week/contest.yaml": sheet,
    ...files,
  });

const classOf = (students) =>
  Object.assign({}, ...Object.entries(students).map(([name, files]) => inFolder(`class/${name}`, files)));

const graded = (folder, words = "week class", options = {}) =>
  folder.json(`grade ${words}${SANDBOX}`, options);
const rowOf = ({ problems }, student) =>
  problems.map(({ submissions }) => submissions.find((each) => each.student === student));

/** A row has what is handed in, the file that each exercise gets, the total, and a part of a message or a caveat. */
const KINDS = {
  "by glob and name": [
    { "Sum.py": SUM, "TIMES.py": PRODUCT, "larger_v2.py": LARGER },
    "Sum.py TIMES.py larger_v2.py",
    240,
  ],
  "by number": [
    { "ex1.py": HALF_SUM, "ex2.py": BROKEN, "hw1_q3.py": LARGER },
    "ex1.py ex2.py hw1_q3.py",
    150,
  ],
  "by samples": [{ "x.py": LARGER, "y.py": HALF_SUM, "z.py": PRODUCT }, "y.py z.py x.py", 190],
  "by folder": [{ "a/main.py": SUM, "product/main.py": PRODUCT }, "a/main.py product/main.py -", 140],
  "in a zip": [
    { "hw.zip": zip({ "hw/sum.py": SUM, "hw/q3.py": LARGER }) },
    "hw.zip/hw/sum.py - hw.zip/hw/q3.py",
    200,
  ],
  "scaled subtasks": [{ "times.py": program("a * b if a < 100 else 0") }, "- times.py -", 10],
  "swapped numbers": [{ "ex1.py": LARGER, "ex3.py": SUM }, "ex3.py - ex1.py", 200, "that of another problem"],
  "another's sample by chance": [{ "ex1.py": program("5") }, "ex1.py - -", 0, "ex1.py passes its samples"],
  "outranked elsewhere": [{ "try1.py": program("5"), "ex3.py": LARGER }, "try1.py - ex3.py", 100],
  copies: [
    { "sum.py": SUM, "sum (1).py": SUM, "hw.zip": zip({ "sum.py": SUM }) },
    "sum.py - -",
    100,
    "Nothing was handed in",
  ],
  "another ending": [
    { "sum.py": SUM, "larger.py.txt": LARGER },
    "sum.py - -",
    100,
    "larger.py.txt is in no language",
  ],
  "an archive": [{ "sum.py": SUM, "rest.7z": "7z" }, "sum.py - -", 100, "rest.7z is an archive"],
  "two numbers": [
    { "ex1.1.py": HALF_SUM, "ex1.2.py": BROKEN, "ex1.3.py": LARGER },
    "ex1.1.py ex1.2.py ex1.3.py",
    150,
  ],
  "one script": [
    { "week.py": `# Exercise 1\n${SUM}\n# Exercise 3\n${LARGER}` },
    "week.py, Exercise 1 - week.py, Exercise 3",
    200,
  ],
  "one script in steps": [
    { "mine.py": SUM.replace("a, b", "# Task 1\na, b").replace("print", "# Task 2\nprint") },
    "mine.py - -",
    100,
  ],
  "a wrong name": [{ "sum.py": LARGER }, "sum.py - -", 0, "sum.py passes its samples, but is taken"],
  "a name by chance": [{ "sum.py": SUM, "not_the_sum.py": LARGER }, "sum.py - not_the_sum.py", 200],
  "two versions": [
    { "sum.py": HALF_SUM, "sum (1).py": SUM, "larger.py": LARGER },
    "- - larger.py",
    100,
    "several programs",
  ],
  "a doubtful version": [
    { "sum.py": HALF_SUM, "sum_again.py": SUM },
    "sum.py - -",
    50,
    "sum_again.py may be meant",
  ],
  "two that pass": [{ "x.py": HALF_SUM, "y.py": SUM }, "- - -", 0, "several programs: x.py, y.py"],
  "a draft": [
    { "ex1.py": BROKEN, "old/sum.py": SUM, "old/larger.py": LARGER },
    "ex1.py - old/larger.py",
    100,
  ],
  "a test": [{ "test_sum.py": "assert 1\n", "mine.py": SUM }, "mine.py - -", 100],
  "a helper": [
    {
      "ex1.py": "from reading import two\nprint(sum(two()))\n",
      "reading.py": "def two(): return map(int, input().split())\n",
    },
    "ex1.py - -",
    100,
  ],
  "one that imports another": [
    {
      "sum.py":
        "def two(): return list(map(int, input().split()))\nif __name__ == '__main__': print(sum(two()))\n",
      "larger.py": "from sum import two\nprint(max(two()))\n",
    },
    "sum.py - larger.py",
    200,
  ],
  "a prompt": [{ "x.py": SUM.replace("input()", "input('Numbers? ')") }, "x.py - -", 0],
  "no name, and wrong": [{ "x.py": program("0") }, "- - -", 0, "x.py does not pass its samples"],
  "empty and binary": [
    { "sum.py": "", "times.py": Buffer.from([0x7f, 0x45, 0, 0, 0, 1, 0xff]), "c.py": LARGER },
    "- - c.py",
    100,
    "times.py is binary",
  ],
  nothing: [{ "notes.txt": "soon" }, "- - -", 0, "notes.txt"],
} as Record<string, [object, string, number, string?]>;

describe("a student's files", () => {
  test("go to the exercises by file, else by name, else by the samples", async (context) => {
    needsPrograms(context, "python3");
    const names = Object.keys(KINDS);
    const result = await graded(
      course(classOf(Object.fromEntries(names.map((name, at) => [`s${at + 10}`, KINDS[name][0]])))),
    );
    const found = names.map((name, at) => {
      const row = rowOf(result, `s${at + 10}`);
      const words = row.map(({ message, caveat }) => `${message} ${caveat}`).join();
      const part = KINDS[name][3] ?? "";
      return [
        name,
        row.map(({ file }) => file ?? "-").join(" "),
        result.totals[at].score,
        words.includes(part) ? part : words,
      ];
    });
    expect(found).toEqual(names.map((name) => [name, KINDS[name][1], KINDS[name][2], KINDS[name][3] ?? ""]));
    expect(result).toMatchObject({ contest: "week", points: 240, exitCode: 0 });
  });

  test("are given to no exercise where the samples cannot tell, and the row says so", async (context) => {
    needsPrograms(context, "python3");
    const folder = course({
      "problems/larger/problem.yaml": "samples:\n  - { input: 0 5, output: 5 }\n",
      "problems/sum/problem.yaml": "samples:\n  - { input: 0 5, output: 5 }\n",
      ...classOf({ one: { "x.py": SUM }, two: { "x.py": SUM, "larger.py": LARGER } }),
    });
    const { stdout } = await folder.judge(`grade week class --csv m.csv${SANDBOX}`);
    expect(stdout).toMatch(/SKIP 0 +one +A: It is ambiguous/);
    expect(folder.read("m.csv").split("\r\n").slice(0, 3)).toEqual([
      "\uFEFFstudent,id,score,late,note,sum score,sum verdict,sum file,product score,product verdict,product file,larger score,larger verdict,larger file",
      expect.stringMatching(/^one,,0,,"A: It is ambiguous: x.py may be for this problem, or for larger\./),
      "two,,200,,B: Nothing was handed in for it.,100,AC,x.py,0,SKIP,,100,AC,larger.py",
    ]);
  });

  test("keep their own numbers in Canvas, which also numbers a file that comes again", async (context) => {
    needsPrograms(context, "python3");
    const files = {
      "own_11_901_lab1-1.py": SUM,
      "own_11_902_lab1-2.py": BROKEN,
      "again_12_903_ex2-1.py": BROKEN,
    };
    const result = await graded(course(inFolder("class", files)));
    expect(
      ["own", "again"].map((each) =>
        rowOf(result, each)
          .map(({ verdict }) => verdict)
          .join(),
      ),
    ).toEqual(["AC,CE,SKIP", "SKIP,CE,SKIP"]);
  });

  test("may each have a main of the same name, in C and in Java", async (context) => {
    needsPrograms(context, "gcc", "javac");
    const inJava = (result) =>
      `public class Main { public static void main(String[] x) { var s = new java.util.Scanner(System.in); int a = s.nextInt(), b = s.nextInt(); System.out.println(${result}); } }`;
    const folder = course(
      classOf({
        c: { "ex1.c": IN_C, "ex2.c": IN_C.replace("a + b", "a * b") },
        java: { "ex1/Main.java": inJava("a + b"), "ex3/Main.java": inJava("Math.max(a, b)") },
      }),
    );
    expect((await graded(folder)).totals.map(({ scores }) => scores)).toEqual([
      [100, 40, 0],
      [100, 0, 100],
    ]);
  });

  test("may be one file of several functions", async (context) => {
    needsPrograms(context, "python3");
    const signed = (id, name, answer) => ({
      [`problems/${id}/problem.yaml`]: `signature: "${name}(a: number, b: number): number"\nsamples:\n  - { input: "2\\n5", output: ${answer} }\n`,
    });
    const folder = workspace({
      ...signed("first", "add", 7),
      ...signed("second", "mulTwo", 10),
      "contests/week/contest.yaml": "scoring: points\nproblems: [first, second]\n",
      "class/one.py": "def add(a, b): return a + b\ndef mulTwo(a, b): return a * b\n",
      "class/two.py": "def add(a, b): return a - b\ndef mulTwo(a, b): return a * b\n",
    });
    const result = await graded(folder);
    expect(["one", "two"].map((each) => rowOf(result, each).map(({ verdict }) => verdict))).toEqual([
      ["AC", "AC"],
      ["WA", "AC"],
    ]);
  });
});

describe("an assignment", () => {
  const CLASS = {
    one: { "sum.py": HALF_SUM, "times.py": PRODUCT, "larger.py": BROKEN },
    two: { "sum.py": SUM, "times.py": SUM, "larger.py": LARGER },
  };

  test("gives each problem the marks that grading it alone gives", async (context) => {
    needsPrograms(context, "python3");
    const folder = course(classOf(CLASS));
    const marks = ({ points, failing, submissions }) => [
      points,
      failing,
      submissions.map(({ student, file, verdict, score, subtasks }) => [
        student,
        file,
        verdict,
        score,
        subtasks,
      ]),
    ];
    const { problems } = await graded(folder);
    for (const [at, file] of ["sum", "times", "larger"].entries())
      expect(marks(problems[at])).toEqual(
        marks(await graded(folder, `${problems[at].problem} class --file ${file}.py --no-cache`)),
      );
  });

  test("has one feedback file for each student, with no secret case, and a page with the sources", async (context) => {
    needsPrograms(context, "python3");
    const folder = course(classOf({ ...CLASS, "<b>": { "sum.py": `${HALF_SUM}# </pre><script>\n` } }));
    await graded(folder, "week class --feedback f --html m.html");
    expect(readdirSync(folder.path("f")).toSorted()).toEqual(["_b_.txt", "one.txt", "two.txt"]);
    const feedback = folder.read("f/one.txt");
    expect(feedback).toContain(
      "Total: 90 of 240\n  A  sum: 50 of 100\n  B  product: 40 of 40\n  C  larger: 0 of 100\n",
    );
    expect(feedback).toMatch(/=== A ===\nProblem: sum\nFile: sum.py\n[^]*=== C ===[^]*SyntaxError/);
    expect(feedback).not.toContain("7001");
    const page = folder.read("m.html");
    expect(page).toMatch(/id="work-0-1">.*if a &lt; 100 else 0.*<h4>cases\/y<\/h4>[^]{0,200}7001 2/);
    expect(page).toContain("<mark>def (</mark>");
    expect(page).toContain("Students: 1 with 48 to under 72; 1 with 72 to under 96; 1 with 192 to under 216");
    expect(page).not.toMatch(/<script|<b>/);
  });

  test.for([
    [
      "one late student's zip",
      { "late.zip": zip({ "sum.py": SUM, "ex3.py": LARGER }) },
      "late.zip",
      { late: 200 },
    ],
    [
      "one late student's folder in a zip",
      { "x.zip": zip({ "late/sum/main.py": SUM, "late/larger/a.py": LARGER }) },
      "x.zip",
      { late: 200 },
    ],
    [
      "a folder for each exercise",
      inFolder("class", { "sum/one.py": SUM, "sum/two.py": HALF_SUM, "larger/one.py": LARGER }),
      "class",
      { one: 200, two: 50 },
    ],
    [
      "students with numbers",
      inFolder("class", { "1/x.py": SUM, "2/x.py": HALF_SUM }),
      "class",
      { 1: 100, 2: 50 },
    ],
    [
      "students with an exercise's name",
      inFolder("class", { "p1/sum.py": SUM, "p1/larger.py": LARGER, "p2/sum.py": SUM }),
      "class",
      { p1: 200, p2: 100 },
    ],
  ])("tells the students in %s", async ([, files, handIns, expected], context) => {
    needsPrograms(context, "python3");
    const { totals } = await graded(course(files), `contests/week ${handIns as string}`);
    expect(Object.fromEntries(totals.map(({ student, score }) => [student, score]))).toEqual(expected);
  });

  test("is named by standing in its folder", async (context) => {
    needsPrograms(context, "python3");
    const folder = course(classOf({ one: { "sum.py": SUM } }));
    const { totals } = await graded(folder, "../../class", { cwd: folder.path("contests/week") });
    expect(totals).toMatchObject([{ student: "one", score: 100 }]);
  });

  test("has no total where the judge failed on a problem", async (context) => {
    needsPrograms(context, "python3");
    const folder = course(
      classOf({ named: { "sum.rs": "fn main() {}" }, unnamed: { "x.rs": "fn main() {}" } }),
    );
    const { totals } = await folder.json("grade week class --sandbox off", {
      env: { PATH: pathWithOnly(folder) },
    });
    expect(totals.map(({ score }) => score)).toEqual([null, null]);
  });

  test("counts the reference's score as full marks, where a checker gives any number of points", async (context) => {
    needsPrograms(context, "python3");
    const folder = workspace({
      "problems/p/problem.yaml":
        "reference: best.py\nchecker: { run: check.ts }\nsamples:\n  - { input: 2 5 }\n",
      "problems/p/check.ts":
        'import { check, givePoints } from "knight-judge/kit";\ncheck(({ output }) => givePoints(output.int()));\n',
      "solutions/p/best.py": "print(8)\n",
      "contests/week/contest.yaml": "scoring: points\nproblems: [{ id: p, points: 20 }]\n",
      "class/one.py": "print(2)\n",
      "class/two.py": "print(4)\n",
    });
    expect((await graded(folder)).totals.map(({ score }) => score)).toEqual([5, 10]);
  });

  test.each([
    ["problems: [sum]\n", "", "add: scoring: points"],
    [
      SHEET,
      " --file a.py",
      'Give each problem its own in contests/week/contest.yaml, as in { id: sum, file: "a.py" }',
    ],
    [SHEET, " --starter a.py", "--starter does nothing without --similar"],
  ])("is refused with what to do: %j%s", async (sheet, flags, advice) => {
    const { exitCode, stderr } = await course(classOf(CLASS), sheet).judge(
      `grade week class${flags}${SANDBOX}`,
    );
    expect(stderr).toContain(advice);
    expect(exitCode).toBe(2);
  });
});
