// These tests take a class from a learning system's download to the files that its uploads take.
import { existsSync, readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { course, SANDBOX, SPEC, zip } from "../class-support.ts";
import { READ, refilledWorkspace, SUM } from "../support.ts";
import {
  canvasGradebook,
  canvasImport,
  canvasReceiver,
  moodleImport,
  moodleReceiver,
  moodleWorksheet,
} from "../upload-models.ts";

const refilled = refilledWorkspace();

const SMALL = `${READ}console.log(numbers[0] < 80000 ? numbers[0] + numbers[1] : 0);\n`;
const FLAGS = `--worksheet sheet.csv --csv out.csv --feedback out.zip${SANDBOX}`;
const MOODLE = {
  "class.zip": zip({
    "Student Ä_11_assignsubmission_file/sum.ts": SUM,
    "Student B_12_assignsubmission_file/sum.ts": SMALL,
  }),
  "sheet.csv": moodleWorksheet(
    ["Student Ä", "Student B", "Student C"].map((name, at) => ({ id: 11 + at, name })),
  ),
};

/** Gives the first line of each file, by whoever `receiverOf` gives it to, or else by its path. */
const received = (folder, receiverOf) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(folder.path("out.zip")))).map(([path, bytes]) => [
      receiverOf(path) ?? path,
      strFromU8(bytes).split("\n")[0],
    ]),
  );

test("Moodle takes the marks and the feedback", async () => {
  const folder = refilled(course(MOODLE));
  const { worksheet, warnings } = await folder.json(`grade p class.zip ${FLAGS}`);
  expect(moodleImport(folder.read("out.csv"))).toEqual({ 11: 10, 12: 6.67 });
  expect(received(folder, moodleReceiver)).toEqual({
    11: "Feedback for Student Ä",
    12: "Feedback for Student B",
  });
  expect([worksheet.missing, warnings]).toEqual([[{ student: "Student C", id: "13" }], []]);
  const { stdout, exitCode } = await folder.judge(`grade p class.zip ${FLAGS}`);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/handed in nothing.*\n {2}Student C\n[^]*before the feedback/);
});

test("Canvas takes an assignment's total in the column of its title, and feedback for all but a typed answer", async () => {
  const students = ["A", "B", "C"].map((name, at) => ({
    id: 41 + at,
    name: `${name}, Student`,
    grades: ["1.00"],
  }));
  const folder = refilled(
    course({
      "contests/week/contest.yaml": "title: Week 1\nscoring: points\nproblems: [{ id: p, points: 30 }]\n",
      "class.zip": zip({
        "astudent_41_9001_p.ts": SUM,
        "bstudent_LATE_42_9002_p.ts": SMALL,
        "cstudent_43_text.html": "<p>Sorry</p>",
      }),
      "sheet.csv": canvasGradebook(students, { "Week 10 (500)": "5.00", "Week 1 (501)": "60.00" }),
    }),
  );
  const { warnings } = await folder.json(`grade week class.zip ${FLAGS}`);
  expect(canvasImport(folder.read("out.csv"))).toEqual({
    500: { 41: 1, 42: 1, 43: 1 },
    501: { 41: 60, 42: 40, 43: 0 },
  });
  expect(received(folder, canvasReceiver)).toEqual({
    "41 9001": "Feedback for astudent",
    "42 9002": "Feedback for bstudent",
    "by-hand/cstudent.txt": "Feedback for cstudent",
  });
  expect(warnings).toContainEqual(expect.stringMatching(/Canvas takes no upload.*cstudent/));
});

test("the zip of a plain class has the files of the folder", async () => {
  const folder = refilled(course({ "class/student_a.ts": SUM, "class/student_b.ts": SMALL }));
  for (const to of ["out", "out.zip"]) await folder.judge(`grade p class --feedback ${to}${SANDBOX}`);
  const files = Object.entries(unzipSync(readFileSync(folder.path("out.zip")))).map(([name, bytes]) => [
    name,
    strFromU8(bytes),
  ]);
  expect(files).toEqual(["student_a.txt", "student_b.txt"].map((name) => [name, folder.read(`out/${name}`)]));
});

test.for(["out.csv", "out.zip"])("%s is not replaced once it is edited", async (file) => {
  const folder = refilled(course(MOODLE));
  await folder.judge(`grade p class.zip ${FLAGS}`);
  const edited =
    file === "out.zip"
      ? zip({ "note.txt": "Well done" })
      : Buffer.from(folder.read(file).replace("6.67", "8"));
  const { exitCode, stderr } = await folder.write({ [file]: edited }).judge(`grade p class.zip ${FLAGS}`);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("would be lost")]);
  expect(readFileSync(folder.path(file))).toEqual(edited);
});

test.for([
  ["--worksheet sheet.csv --csv sheet.csv", "replace the input"],
  ["--worksheet sheet.csv --csv out.csv --feedback class.zip", "among the hand-ins"],
  ["--csv out.zip --feedback out.zip", "the same file"],
  ["--worksheet none.csv --csv out.csv", "no file"],
  ["--worksheet other.csv --csv out.csv --feedback out.zip", "another assignment"],
])("%s is refused before anything runs", async ([flags, message]) => {
  const other = moodleWorksheet([{ id: 31, name: "Student Ä" }]);
  // Whatever ran first would fail for want of answers.
  const folder = refilled({
    ...course({ ...MOODLE, "other.csv": other }, SPEC),
    "solutions/p/sum.ts": "process.exit(1);\n",
  });
  const { exitCode, stderr } = await folder.judge(`grade p class.zip ${flags}${SANDBOX}`);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(folder.read("sheet.csv")).toBe(MOODLE["sheet.csv"]);
  expect(["out.csv", "out.zip"].filter((file) => existsSync(folder.path(file)))).toEqual([]);
});
