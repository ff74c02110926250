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
    crash: expect.stringMatching(/^RE .*ZeroDivisionError/s),
    typo: expect.stringMatching(/^CE .*SyntaxError/s),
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
