import { expect, test } from "vitest";
import { namer } from "./named-for.ts";

const SHEET = [
  { id: "sum", title: "Adding up", label: "A" },
  { id: "sum-of-squares", title: "Squares", label: "B" },
  { id: "digits", title: "Größte Ziffer", label: "C" },
];

const read = (text, exercises = SHEET, student = "student-b", isHeading = false) =>
  namer(exercises, student)(text, isHeading)
    .map(({ at, strength }) => `${exercises[at].label} ${strength}`)
    .join(", ");

test.each([
  ["sum.py", "A name"],
  ["Sum.java", "A name"],
  ["sum (2).py", "A name"],
  ["sum_v2_final.py", "A name"],
  ["student_b_sum.c", "A name"],
  ["ex3_sum.py", "A name"],
  ["adding_up.py", "A name"],
  ["SumOfSquares.java", "B name"],
  ["sumofsquares.py", "B name"],
  ["größte ziffer.py", "C name"],
  ["hw2.zip/digits/src/Main.java", "C name"],
  ["sum/a.py", "A name"],
  ["b.cpp", "B label"],
  ["ProblemC.java", "C label"],
  ["ex02.py", "B label"],
  ["3.py", "C label"],
  ["hw2_q1.py", "A label"],
  ["q1_hw2.py", "A label"],
  ["Aufgabe 3/main.c", "C label"],
  ["lab3_2.py", "B hint"],
  ["solution2.py", "B hint"],
  ["digit_sum.py", "A hint"],
  ["sum_of_digits.py", "A hint, C hint"],
  ["sum/ex2.py", "A label, B hint"],
  ["hw2.py", ""],
  ["ex4.py", ""],
  ["ex12.py", ""],
  ["summary.py", ""],
  ["Untitled1.ipynb", ""],
  ["main.py", ""],
  ["student-b.py", ""],
])("%s is named for: %s", (path, expected) => {
  expect(read(path)).toBe(expected);
});

test("a student called Sum has not named a file for that problem", () => {
  expect(read("sum.py", SHEET, "Sum")).toBe("");
});

test("exercises are numbered as their files are, and a name that they share names none", () => {
  const numbered = SHEET.map((each, at) => ({ ...each, glob: `q${at + 4}/main.*` }));
  expect(["task5.py", "ex1.py", "main.py"].map((path) => read(path, numbered))).toEqual(["B label", "", ""]);
});

test("a heading names its exercise by its number or its title", () => {
  const headings = ["Exercise 2: read two numbers, a and b", "3. Größte Ziffer", "Imports"];
  expect(headings.map((text) => read(text, SHEET, "", true))).toEqual(["B label", "C name", ""]);
});
