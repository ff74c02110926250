import { expect, test } from "vitest";
import { Random } from "../../../core/random.ts";
import { fewest } from "./fewest.ts";

const needsOf = (lists) => lists.map((list) => new Set(list));

test("the choice that meets most needs is not taken where two others meet all", () => {
  const needs = needsOf(["ab", "ab", "b", "ac", "ac", "c"]);
  expect(fewest(["a", "b", "c"], needs)).toEqual({ chosen: ["b", "c"], isExact: true });
});

test("among equals, the earlier is taken", () => {
  expect(fewest(["b", "a"], needsOf(["ab", "ab"])).chosen).toEqual(["b"]);
  expect(fewest(["a"], []).chosen).toEqual([]);
});

test("it finds as few as a look at every subset does", () => {
  const all = [0, 1, 2, 3, 4, 5, 6, 7];
  const subsets = Array.from({ length: 256 }, (_, bits) => all.filter((at) => bits & (1 << at)));
  for (let seed = 0; seed < 200; seed++) {
    const random = new Random(seed);
    const needs = needsOf(Array.from({ length: 12 }, () => [0, 1, 2].map(() => random.int(0, 7))));
    const meets = (some) => needs.every((need) => some.some((each) => need.has(each)));
    const { chosen } = fewest(all, needs);
    expect([meets(chosen), chosen.length]).toEqual([
      true,
      Math.min(...subsets.filter(meets).map((some) => some.length)),
    ]);
  }
});

test("a large one is still met, and is not called exact", () => {
  const random = new Random(1);
  const all = Array.from({ length: 100 }, (_, at) => at);
  const needs = needsOf(Array.from({ length: 200 }, () => [0, 1, 2, 3].map(() => random.int(0, 99))));
  const { chosen, isExact } = fewest(all, needs);
  expect([needs.every((need) => chosen.some((each) => need.has(each))), isExact]).toEqual([true, false]);
});
