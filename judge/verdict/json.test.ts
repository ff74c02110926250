import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonDifference } from "./json.ts";

const within = (absolute) => ({ tolerance: { absolute, relative: 0, exponents: false } });
const differenceOf = (answer, output, rules = {}, levels = Infinity) =>
  jsonDifference(answer, output, { mode: "json", ignoreCase: false, ...rules }, levels);

test.for([
  ["[1, 2.0, 1e3, -0]", "[1,2,1000,0]\n", {}],
  ['{"a":1,"b":"é"}', '{"b":"\\u00e9","a":1}', {}],
  ["[[1,2],[3]]", "[[3],[1,2]]", { unordered: "outermost" }],
  ["[[1,2],[3]]", "[[3],[2,1]]", { unordered: "deep" }],
  ["[0.5]", "[0.5000001]", within(1e-6)],
  ['"Yes"', '"YES"', { ignoreCase: true }],
] as const)("%s is %s, with %j", ([answer, output, rules]) => {
  expect(differenceOf(answer, output, rules)).toBeUndefined();
});

test.for([
  ["5", '"5"', {}, "That is a string, where the answer has a number."],
  ["1", "true", {}, "a boolean"],
  ["9007199254740993", "9007199254740992", {}, "expected 9007199254740993"],
  ["[[1,2],[3,4]]", "[[1,2],[3,5]]", {}, "at [1][1]: expected 4, got 5"],
  ["[1,2]", "[2,1]", {}, "unordered: true"],
  ["[[1,2]]", "[[2,1]]", { unordered: "outermost" }, "unordered: deep"],
  ["[1,1,2]", "[1,2,2]", { unordered: "outermost" }, "1 is missing, and 2 is one too many"],
  ["0.3", "0.30000000000000004", {}, "give the checker a tolerance"],
  ["1", "1 1", {}, "not one JSON value"],
  ["1", "", {}, "nothing was printed"],
] as const)("%s is not %s, with %j", ([answer, output, rules, message]) => {
  expect(differenceOf(answer, output, rules)).toContain(message);
});

test("the order within a list or a tree always counts", () => {
  expect(differenceOf("[[1,2],[3]]", "[[3],[1,2]]", { unordered: "deep" }, 1)).toBeUndefined();
  expect(differenceOf("[[1,2],[3]]", "[[3],[2,1]]", { unordered: "deep" }, 1)).toContain("is missing");
});

test("in any order and within a tolerance, an output passes just if some order of it does", () => {
  const orders = (all) =>
    all.length === 0
      ? [[]]
      : all.flatMap((first, at) => orders(all.toSpliced(at, 1)).map((rest) => [first, ...rest]));
  const points = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 4, maxLength: 4 });
  const seen = new Set();
  const property = fc.property(points, points, (answer, output) => {
    const passes = (order, rules) =>
      !differenceOf(JSON.stringify(answer), JSON.stringify(order), { ...within(1.5), ...rules });
    const isRight = orders(output).some((order) => passes(order, {}));
    seen.add(isRight);
    expect(passes(output, { unordered: "outermost" })).toBe(isRight);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(seen.size).toBe(2);
});

test("deep arrays are compared in any order and within a tolerance", () => {
  const nested = (value) => "[".repeat(200) + value + "]".repeat(200);
  const differences = ["1.01", "2"].map((value) =>
    differenceOf(nested("1"), nested(value), { unordered: "deep", ...within(0.1) }),
  );
  expect(differences).toEqual([undefined, expect.stringContaining("missing")]);
});
