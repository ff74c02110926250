// These tests run judge grade on notebooks and typed answers. Each adds two numbers.
import { expect, test } from "vitest";
import { course, IN_C, RIGHT, SANDBOX, SMALL, zip } from "../class-support.ts";
import { inFolder } from "../exchange-support.ts";
import {
  canvasPage,
  codeCell,
  markdown,
  moodlePage,
  notebook,
  paragraphs,
  pre,
} from "../notebook-support.ts";
import { needsPrograms, refilledWorkspace } from "../support.ts";

const refilled = refilledWorkspace();
const READ = "a, b = map(int, input().split())";

async function rowsOf(files, handIns = "class", spec?: string) {
  const { submissions } = await refilled(course(files, spec)).json(`grade p ${handIns}${SANDBOX}`);
  return Object.fromEntries<string>(
    submissions.map(({ student, verdict, file, message }) => [
      student,
      `${verdict} ${file} ${message}`.trim(),
    ]),
  );
}

test("a notebook is judged by running its code", async (context) => {
  needsPrograms(context, "gcc", "python3");
  const files = {
    "magics.ipynb": notebook([
      "!pip install numpy\n%matplotlib inline",
      READ,
      "a",
      "from __future__ import annotations",
      "%%time\nprint(a + b)",
    ]),
    "value.ipynb": notebook([READ, "a", "str(a + b)"]),
    "shown.ipynb": notebook([
      "from IPython.display import display",
      READ,
      "if not get_ipython(): display(a + b)",
    ]),
    "stored.ipynb": notebook([codeCell(READ, [{ output_type: "stream", name: "stdout", text: ["3\n"] }])]),
    "fractions.ipynb": notebook(["from fractions import Fraction", READ, "print(Fraction(a) + b)"]),
    "helper/sum.ipynb": notebook(["from tools import add", READ, "print(add(a, b))"]),
    "helper/tools.py": "def add(a, b): return a + b\n",
    "helper/.ipynb_checkpoints/sum-checkpoint.ipynb": notebook([SMALL]),
    "written.ipynb": notebook([`%%writefile a.c\n${IN_C}`, "%%shell\ngcc a.c && ./a.out"]),
    "broken.ipynb": "{",
    "crash.ipynb": notebook([markdown("Sum"), READ, "c = 0\nprint(a / c)"]),
    "typo.ipynb": notebook([READ, "print(a +* b)"]),
  };
  expect(await rowsOf(inFolder("class", files))).toEqual({
    magics: "AC magics.ipynb",
    value: "AC value.ipynb",
    shown: "AC shown.ipynb",
    stored: expect.stringMatching(/^WA /),
    fractions: "AC fractions.ipynb",
    helper: "AC sum.ipynb",
    written: "AC written.ipynb/a.c",
    broken: expect.stringMatching(/^SKIP .*its JSON is broken/),
    crash: expect.stringMatching(/^RE .*ZeroDivisionError.*\(crash.ipynb, cell 3, line 2\)/s),
    typo: expect.stringMatching(/^CE .*typo.ipynb, cell 2, line 1.*SyntaxError/s),
  });
});

test("a notebook may be a function", async (context) => {
  needsPrograms(context, "python3");
  const spec =
    'signature: "add(a: number, b: number): number"\nsamples:\n  - { input: "1\\n2", output: 3 }\n';
  const files = {
    "problems/p/problem.yaml": spec,
    "class/student-a.ipynb": notebook(["def add(a, b):\n    return a + b", "add(5, 6)"]),
  };
  const { submissions } = await refilled(files).json(`grade p class${SANDBOX}`);
  expect(submissions.map(({ verdict }) => verdict)).toEqual(["AC"]);
});

test("a typed answer is judged, and a remark is not", async (context) => {
  needsPrograms(context, "gcc", "python3", "javac");
  const java = `public class Adder {\n  public static void main(String[] args) {\n    var in = new java.util.Scanner(System.in);\n    System.out.println(in.nextInt() + in.nextInt());\n  }\n}`;
  const remark = moodlePage("<p>Here is my homework.</p>");
  const moodle = zip({
    "student-a_1_assignsubmission_onlinetext/onlinetext.html": moodlePage(
      paragraphs(`My code:\nif True:\n    ${RIGHT}Thanks!`),
    ),
    "student-b_2_assignsubmission_onlinetext/onlinetext.html": remark,
    "student-b_2_assignsubmission_file/sum.py": RIGHT,
    "student-c_3_assignsubmission_onlinetext_/onlinetext.html": remark,
    "student-d_4_assignsubmission_onlinetext_onlinetext.html": moodlePage(pre(java)),
  });
  expect(await rowsOf({ "class.zip": moodle }, "class.zip")).toEqual({
    "student-a": "AC onlinetext.html",
    "student-b": "AC sum.py",
    "student-c": "SKIP null onlinetext.html holds no code in a language that the judge knows.",
    "student-d": "AC onlinetext.html",
  });
  const canvas = {
    "studenta_11_text.html": canvasPage(paragraphs(IN_C)),
    "studentb_12_901_sum-1.ipynb": notebook([RIGHT]),
  };
  expect(await rowsOf(inFolder("class", canvas))).toEqual({
    studenta: "AC text.html",
    studentb: "AC sum-1.ipynb",
  });
});

test("each exercise of a sheet goes to its problem", async (context) => {
  needsPrograms(context, "gcc", "python3");
  const [sum, product, wrong] = ["a + b", "a * b", "a - b"].map((result) => `${READ}\nprint(${result})\n`);
  const headed = (...codes) =>
    notebook(codes.flatMap((code, at) => [markdown(`## Exercise ${at + 1}`), code]));
  const files = {
    "problems/sum/problem.yaml": "samples: [{ input: 2 5, output: 7 }]\n",
    "problems/times/problem.yaml": "samples: [{ input: 2 5, output: 10 }]\n",
    "problems/half/problem.yaml":
      'signature: "half(a: number): number"\nsamples: [{ input: "4", output: 2 }]\n',
    "contests/week/contest.yaml": "scoring: points\nproblems: [sum, { id: times, file: lab-2.py }, half]\n",
    "class/a_1_901_sheet.ipynb": headed(sum, product, "def half(a): return a // 2"),
    "class/b_2_902_sheet.ipynb": headed("print((", wrong, "def half(a): return a // 2"),
    "class/c_3_903_sheet.ipynb": notebook([product, sum]),
    "class/d_4_904_lab-2.ipynb": notebook([wrong]),
    "class/e_5_text.html": canvasPage(paragraphs(`Exercise 1\n${IN_C}Exercise 2\n${IN_C.replace("+", "-")}`)),
    "class/f_6_text.html": canvasPage(paragraphs(`Exercise 2\n${wrong}`)),
    "class/g_7_text.html": canvasPage(pre(product)),
    "class/g_7_905_sum.py": sum,
    "class/h_8_906_sheet.ipynb": headed("# to do", wrong),
    "class/i_9_907_sheet.ipynb": headed("def f(:", "pass", "def half(a): return a // 2"),
    "class/j_10_text.html": canvasPage(pre("def half(a): return a // 2")),
    "class/k_11_text.html": canvasPage(pre(sum.replace("a + b", "b + a"))),
    "class/k_11_908_ex1.py": sum,
  };
  const { problems } = await refilled(files).json(`grade week class${SANDBOX}`);
  expect(problems.map(({ submissions }) => submissions.map(({ verdict }) => verdict).join(" "))).toEqual([
    "AC CE AC SKIP AC SKIP AC SKIP CE SKIP AC",
    "AC WA AC WA WA WA AC WA WA SKIP SKIP",
    "AC AC SKIP SKIP SKIP SKIP SKIP SKIP AC AC SKIP",
  ]);
});

test("one problem alone is graded on its part of a whole sheet", async (context) => {
  needsPrograms(context, "python3");
  const headed = (...results) =>
    notebook(results.flatMap((each, at) => [markdown(`## Exercise ${at + 1}`), `${READ}\nprint(${each})`]));
  const files = { "class/one.ipynb": headed("a * b", "a + b"), "class/two.ipynb": headed("a * b", "a - b") };
  expect(await rowsOf(files)).toEqual({
    one: "AC one.ipynb, Exercise 2",
    two: expect.stringMatching(/^RE two.ipynb EOFError/),
  });
});
