import { expect, test } from "vitest";
import {
  codeOf,
  handInOf,
  markdown,
  moodlePage,
  paragraphs,
  notebook,
  pre,
} from "../../../../tests/notebook-support.ts";
import { labelOf } from "./labels.ts";

const [SUM, MAX] = ["a, b = map(int, input().split())\nprint(a + b)\n", "print(max(input().split()))\n"];

/** Gives each program's code by its name, as an assignment sees them. */
async function programsOf(files) {
  const all = (await handInOf(files)).files.flatMap((file) => file.parts ?? file);
  expect(new Set(all.map(({ path }) => path)).size).toBe(all.length);
  return Object.fromEntries(all.map((file) => [file.shown.replace(/^[\w.]+, /, ""), codeOf(file)]));
}
const partsOf = (...cells) => programsOf({ "sheet.ipynb": notebook(cells) });

test.for([
  ["## Exercise 2: Sums", "Exercise 2"],
  ["**Q3.** Add them", "Q3"],
  ["# --- task_1b ---", "task_1b"],
  ["// Problem B", "Problem B"],
  ["<h3>Übung Nr. 4</h3>", "Übung Nr. 4"],
  ["Задача №5", "Задача №5"],
  ["2) Add them", "2)"],
  ["Example 1", undefined],
  ["# q1 = 0", undefined],
  ["Program a loop", undefined],
  ["3.14 is pi", undefined],
])("the label of %j", ([line, name]) => {
  expect(labelOf(line)?.name).toBe(name);
});

test("headings cut, and each part gets only what it needs", async () => {
  const table = "squares = []\nfor i in range(9):\n    squares.append(i * i)\n";
  const helpers = "def twice(x):\n    return double(x)\ndef double(x):\n    return K * x\n";
  expect(
    await partsOf(
      "import sys\nimport numpy\ninput = sys.stdin.readline\nK = 2\nprint('Sheet 1')",
      markdown("## Exercise 1\n1. Read.\n2. Add."),
      `${table}${helpers}def main():\n    n = int(input())\n    print(n)\nmain()\nx = int(input())`,
      markdown("## Exercise 2"),
      "# your code here",
      markdown("## Exercise 3\nAs in\nExercise 1, read a number."),
      "x = int(input())",
      "print(f'{twice(squares[x])}')",
    ),
  ).toEqual({
    "Exercise 1": expect.not.stringMatching(/numpy|Sheet/),
    "Exercise 3": `import sys\ninput = sys.stdin.readline\nK = 2\n${table}${helpers}x = int(input())\nprint(f'{twice(squares[x])}')\n`,
  });
});

test("a part has its heading", async () => {
  const { files } = await handInOf({
    "a.ipynb": notebook([markdown("## Sum of two\nAdd them."), SUM, `# largest\n${MAX}`]),
  });
  expect(files[0].heading).toBeUndefined();
  expect(files[0].parts.map(({ shown, heading }) => [shown, heading])).toEqual([
    ["a.ipynb, cell 2", "Sum of two"],
    ["a.ipynb, cell 3", "largest"],
  ]);
});

test("comments cut a cell", async () => {
  expect(await partsOf(`# Task 1\n${SUM}\n# Task 2\n${MAX}`)).toEqual({
    "Task 1": `# Task 1\n${SUM}`,
    "Task 2": `# Task 2\n${MAX}`,
  });
});

test("a later exercise gets nothing that an earlier one read, nor an older value", async () => {
  const parts = await partsOf(markdown("Task 1"), `a = 0\n${SUM}`, markdown("Task 2"), "print(a)");
  expect(parts["Task 2"]).toBe("print(a)\n");
});

test("each part may answer by a value", async () => {
  const parts = await partsOf(markdown("Task 1"), SUM, markdown("Task 2"), "max(input().split())");
  expect(parts["Task 2"]).toContain("display((max(");
});

test("without headings, a cell that reads anew starts a part", async () => {
  expect(
    await partsOf(
      "import math",
      ...SUM.split("\n"),
      "def f(a): return math.isqrt(a)",
      "a = int(input())",
      "print(f(a))",
      MAX,
    ),
  ).toEqual({
    "cell 1": `import math\n${SUM}`,
    "cell 5": "import math\ndef f(a): return math.isqrt(a)\na = int(input())\nprint(f(a))\n",
    "cell 8": MAX,
  });
});

test("numbers cut a sheet that reads nothing", async () => {
  expect(await partsOf(markdown("1. Greet"), "print('hi')", markdown("2. Count"), "print(1, 2)")).toEqual({
    "cell 2": "print('hi')\n",
    "cell 4": "print(1, 2)\n",
  });
});

test("functions that do not use each other are parts", async () => {
  expect(Object.keys(await partsOf("def f(): pass", "def g(): f()", "print(g())", "def h(): pass"))).toEqual([
    "cell 1",
    "cell 4",
  ]);
});

test.for([
  [["def f(): pass", "f()", "def f(): return 1"]],
  [["n = input()", "n", "a = input()", "print(a)"]],
  [["n = input()\nprint(n)", "m = input()\nprint(n + m)"]],
  [["print('Enter two numbers')", SUM, "print('Done')"]],
  [[markdown("Task 1: read"), "n = input()", markdown("Task 2: print"), "print(n)"]],
  [[markdown("1. Read"), "n = input()", markdown("2. Print"), "print(n)"]],
  [[markdown("# Exercise 1"), "def f(): pass", markdown("Exercise 1, continued"), SUM]],
])("one program has no parts: %j", async ([cells]) => {
  expect(Object.keys(await partsOf(...cells))).toEqual(["sheet.ipynb"]);
});

test("a file that each exercise writes anew has parts", async () => {
  expect(
    await partsOf(
      markdown("Task 1"),
      `%%writefile a.py\n${SUM}`,
      markdown("Task 2"),
      `%%writefile a.py\n${MAX}`,
    ),
  ).toEqual({ "Task 1": SUM, "Task 2": MAX });
});

test.for([pre, paragraphs])(
  "a text is cut at its labels, though a bracket is left open: %$",
  async (saved) => {
    const body = saved(`Exercise 1:\nprint(input(\n\nExercise 2:\n${MAX}`);
    expect(await programsOf({ "onlinetext.html": moodlePage(body) })).toEqual({
      "Exercise 1": "print(input(\n",
      "Exercise 2": MAX,
    });
  },
);

test("a text is cut at its blocks, and at each main function", async () => {
  const [first, second] = [1, 2].map((n) => `#include <stdio.h>\nint main() { printf("${n}"); }\n`);
  const programs = await programsOf({
    "onlinetext.html": moodlePage(pre(SUM) + pre(MAX) + pre(first + second)),
  });
  expect(Object.values(programs)).toEqual([SUM, MAX, first, second]);
});
