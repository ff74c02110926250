import { expect, test } from "vitest";
import { claimOf, shareOut } from "./claims.ts";

const passing = (program, ...passed) => claimOf(program, [], passed, false);
const named = (program, at, strength, ...passed) => claimOf(program, [{ at, strength }], passed, false);

const shared = (...claims) =>
  shareOut(claims, 3).map(({ winners, undecided }) =>
    [...winners.map(({ program }) => program), ...undecided.map(({ program }) => `${String(program)}?`)].join(
      " ",
    ),
  );

test("a program that fits two exercises is given to neither", () => {
  expect(shared(passing("x", 0, 1), passing("y", 2))).toEqual(["x?", "x?", "y"]);
});

test("it goes to the one that is left, in any order of the files", () => {
  const claims = [passing("x", 0, 1, 2), passing("y", 1, 2), passing("z", 2)];
  expect(shared(...claims)).toEqual(["x", "y", "z"]);
  expect(shared(...claims.toReversed())).toEqual(["x", "y", "z"]);
});

test("a label holds against the samples of an unnamed program, and a hint does not", () => {
  expect(shared(named("ex1", 0, "label"), passing("x", 0))).toEqual(["ex1", "", ""]);
  expect(shared(named("try1", 0, "hint"), passing("x", 0))).toEqual(["x", "", ""]);
});

test("a label yields where its program passes only another exercise's samples", () => {
  expect(shared(named("ex1", 0, "label", 1), named("ex2", 1, "label", 0))).toEqual(["ex2", "ex1", ""]);
});

test("a broken attempt stays the rival of a working one of the same name", () => {
  expect(shared(named("ex1", 0, "label", 0), named("ex1_new", 0, "label"))).toEqual(["ex1 ex1_new", "", ""]);
});

test("a draft never takes the place of the work", () => {
  const draft = claimOf("old/ex1", [{ at: 0, strength: "label" }], [0], true);
  expect(shared(draft, named("ex1", 0, "label"))).toEqual(["ex1", "", ""]);
  expect(shared(draft)).toEqual(["old/ex1", "", ""]);
});
