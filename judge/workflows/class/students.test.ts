import { describe, expect, test } from "vitest";
import { canvasReceiver, moodleReceiver } from "../../../tests/upload-models.ts";
import { languagesWith } from "../../languages/index.ts";
import { canvasOwners } from "./canvas.ts";
import { moodleOwners } from "./moodle.ts";
import { studentsOf } from "./students.ts";

const PROGRAM = "print(sum(map(int, input().split())))\n";
const [MAIN, HELPER] = ["from util import add\nprint(add(input()))\n", "def add(line): return line\n"];

/** Each student as "name|id|files". A file that is only named holds a program. */
async function read(files, options = {}) {
  const entries = Array.isArray(files) ? files.map((path) => [path, PROGRAM]) : Object.entries<string>(files);
  const uploads = entries.map(([path, text]) => ({
    path,
    size: text.length,
    read: async () => Buffer.from(text),
  }));
  const source = {
    languages: languagesWith({ languages: [] }),
    isFunction: false,
    globs: [],
    name: "given",
    isZipped: true,
  };
  const { students } = await studentsOf(uploads, { ...source, ...options });
  return students.map(
    ({ student, id = "", uploads: own }) => `${student}|${id}|${own.map(({ path }) => path).join()}`,
  );
}

describe("Canvas", () => {
  test.for([
    [["team_1_4712_9001_add.py"], ["team_1|4712|add.py"]],
    [
      [
        "team_1_4712_9001_add.py",
        "team_2_LATE_4713_9002_add.py",
        "team_10_88_9003_add.py",
        "team_3_4714_text.html",
      ],
      ["team_1|4712|add.py", "team_2|4713|add.py", "team_3|4714|text.html", "team_10|88|add.py"],
    ],
    [
      ["cy1004_question_7_5_a.py", "cy1004_question_8_6_a.py", "di1005_question_8_9_a.py"],
      ["cy|1004|question_7/a.py,question_8/a.py", "di|1005|question_8/a.py"],
    ],
    [["ann_4712_9001_1_add.py"], ["ann|4712|1_add.py"]],
    [["ann_4712_9001_20261234_add.py"], ["ann|4712|20261234_add.py"]],
    [
      ["ann_12_345_2026_add.py", "bob_13_346_add.py"],
      ["ann|12|2026_add.py", "bob|13|add.py"],
    ],
    [["ann_12_345_2026_add.py", "ann_12_999_notes.txt"], ["ann|12|2026_add.py,notes.txt"]],
    [
      ["lab_2026_4712_9001_add.py", "bob_13_9002_add.py"],
      ["bob|13|add.py", "lab_2026|4712|add.py"],
    ],
    [["ann_4712_9001_question_1_2_add.py"], ["ann|4712|question_1_2_add.py"]],
    [["lee_ann4712_question_55_9001_1_add.py"], ["lee_ann|4712|1_add.py"]],
    [
      ["ann4712_question_5_1_a.py", "bob4713_question_5_2_a.py", "student24714_question_5_3_a.py"],
      ["ann|4712|a.py", "bob|4713|a.py", "student2|4714|a.py"],
    ],
    [
      ["ann9712_question_5_1_a.py", "bob9913_question_5_2_a.py", "cy10214_question_5_3_a.py"],
      ["ann|9712|a.py", "bob|9913|a.py", "cy|10214|a.py"],
    ],
    [
      ["anon_0A1b2_7_add.py", "LATE_anon_Zz9yX_8_add.py"],
      ["anon (0A1b2)|0A1b2|add.py", "anon (Zz9yX)|Zz9yX|add.py"],
    ],
  ])("%j", async ([paths, students]) => {
    expect(await read(paths)).toEqual(students);
  });
});

describe("Moodle", () => {
  test.for([
    [["Ann Lee_11"], ["Ann Lee|11"]],
    [["Kim Team_11"], ["Kim Team|11"]],
    [["Lab group 3_11"], ["Lab group 3|"]],
    [["Participant_11"], ["Participant 11|11"]],
    [
      ["Participant 11", "Participant_12"],
      ["Participant 11|11", "Participant 12|12"],
    ],
    [
      ["Group 1_7", "Default group", "The Owls_8"],
      ["Default group|", "Group 1|", "The Owls|"],
    ],
    [
      ["Team_7", "Team_8"],
      ["Team (7)|", "Team (8)|"],
    ],
    [
      ["Group A-Ann Lee_11", "Group A-Bob Ray_12"],
      ["Group A-Ann Lee|11", "Group A-Bob Ray|12"],
    ],
  ])("%j", async ([names, students]) => {
    for (const between of ["/", "_/", "_"])
      expect(await read(names.map((name) => `${name}_assignsubmission_file${between}a.py`))).toEqual(
        students.map((student) => `${student}|a.py`),
      );
  });
});

describe("names that can be read in two ways", () => {
  test.for([
    [["cs101_2026_001_ann.py", "cs101_2026_002_bob.py"]],
    [["cs101_2026_101_ann.py", "cs101_2026_102_bob.py"]],
    [["lab_1_101_ann.py", "lab_1_102_bob.py", "lab_2_103_cy.py"]],
    [["cs101_2026_101_ann.py", "cs101_2026_102_bob.py", "cs102_2025_103_cy.py"]],
    [["lab_101_20260001_add.py", "lab_101_20260002_add.py"]],
    [["ann_2026_11_add.py", "bob_2026_12_add.py"]],
  ])("%j need --layout", async ([paths]) => {
    await expect(read(paths)).rejects.toThrow(/--layout plain[^]*--layout canvas/);
    expect(await read(paths, { layout: "plain" })).toEqual(
      paths.map((path) => `${path.slice(0, -3)}||${path}`),
    );
  });

  test("are one student's under --layout canvas, or where they form one program", async () => {
    expect(await read(["ann_1_10_a.py", "ann_1_11_b.py"], { layout: "canvas" })).toEqual(["ann|1|a.py,b.py"]);
    expect(await read({ "ann_1_10_a.py": MAIN, "ann_1_11_util.py": HELPER })).toEqual(["ann|1|a.py,util.py"]);
  });

  test("a layout that no name has is refused", async () => {
    await expect(read(["ann.py"], { layout: "moodle" })).rejects.toThrow("ann.py");
  });
});

describe("a zip of one folder", () => {
  const C_MAIN = "int add(int, int);\nint main() { return add(1, 2); }\n";
  const namesIn = async (files, options = {}) => (await read(files, options)).map((row) => row.split("|")[0]);

  test.for([
    [{ "kim/add.py": MAIN, "kim/util.py": HELPER, "kim/report.pdf": "" }, ["kim"]],
    [{ "kim/add.py": PROGRAM, "kim/old/try.py": "def (", "kim/test_add.py": "import add" }, ["kim"]],
    [{ "kim/a.c": C_MAIN, "kim/b.c": "int add(int a, int b) { return a; }" }, ["kim"]],
    [
      { "kim/Main.java": "class Main { static void main() {} }", "kim/Spare.java": "class Spare {}" },
      ["kim"],
    ],
    [{ "kim/pom.xml": "", "kim/src/App.java": "class App {}" }, ["kim"]],
    [{ "kim/add.py": PROGRAM, "kim/env/pyvenv.cfg": "", "kim/env/bin/tool.py": PROGRAM }, ["kim"]],
    [{ "class/kim/add.py": MAIN, "class/kim/util.py": HELPER }, ["kim"]],
    [{ "class/ann.py": PROGRAM, "class/bob.py": PROGRAM }, ["ann", "bob"]],
    [{ "class/ann.py": PROGRAM, "class/bob.py": "import ann" }, ["ann", "bob"]],
    [{ "class/ann.py": PROGRAM, "class/bob.py": "" }, ["ann", "bob"]],
    [{ "class/ann.c": C_MAIN, "class/bob.c": "int sum(int a) { return a; }" }, ["ann", "bob"]],
    [{ "class/ann/add.py": PROGRAM, "class/bob/add.py": PROGRAM }, ["ann", "bob"]],
    [{ "class/ann/add.py": PROGRAM, "class/bob/essay.docx": "" }, ["ann", "bob"]],
    [
      { "class/Makefile": "", "class/ann/add.py": PROGRAM, "class/bob/add.py": PROGRAM },
      ["ann", "bob", "Makefile"],
    ],
  ] as const)("%j", async ([files, students]) => {
    expect(await namesIn(files)).toEqual(students);
  });

  test("is one student's if it holds the file that --file names", async () => {
    const files = ["kim/add.py", "kim/mul.c"];
    expect(await namesIn(files, { globs: ["add.*"] })).toEqual(["kim"]);
    expect(await namesIn(files, { globs: ["*.py"] })).toEqual(["add", "mul"]);
  });

  test("what the teacher names is one student only if that is plain to see", async () => {
    expect(await namesIn({ "main.py": MAIN, "util.py": HELPER }, { isZipped: false })).toEqual(["given"]);
    expect(await namesIn({ "ann.py": MAIN, "util.py": HELPER }, { isZipped: false })).toEqual([
      "ann",
      "util",
    ]);
  });
});

describe("the name of feedback", () => {
  test.for([
    ["Student A_11_assignsubmission_file/src/a.py", "11"],
    ["Student A_11_assignsubmission_file_/a.py", "11"],
    ["~Student A_11_assignsubmission_file_a.py", "11"],
    ["Student_12_11_assignsubmission_onlinetext/onlinetext.html", "11"],
    ["Participant_11_assignsubmission_file/a.py", "11"],
    ["Team 3_7_assignsubmission_file/a.py", "7"],
    ["Default group_assignsubmission_file/a.py", undefined],
  ])("for %s leads Moodle to %s", ([path, number]) => {
    const [{ feedbackPath }] = moodleOwners([path]);
    expect(feedbackPath && (moodleReceiver(feedbackPath) ?? "nobody")).toBe(number);
  });

  test.for([
    ["astudent_41_9001_link.py", "41 9001"],
    ["astudent_LATE_41_9001_a.py", "41 9001"],
    ["team_1_4712_9001_a.py", "4712 9001"],
    ["2027_41_9001_a.py", "41 9001"],
    ["anon_41_9001_a.py", "41 9001"],
    ["LATE_anon_Zz9yX_8_a.py", "anon Zz9yX 8"],
    ["astudent_41_text.html", undefined],
    ["astudent41_question_7_9001_a.py", undefined],
  ])("for %s leads Canvas to %s", ([path, ids]) => {
    const [{ feedbackPath }] = canvasOwners([path]);
    expect(feedbackPath && (canvasReceiver(feedbackPath) ?? "nobody")).toBe(ids);
  });
});
