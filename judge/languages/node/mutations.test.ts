import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";
import { mutantsOf } from "../../mutation/mutants.ts";
import { javaScriptMutations } from "./mutations.ts";

const SOURCE = `import { a } from "b"; // é😀
type Pair = [1, 2];
const steps: Pair = [-1, 5], seen = new Int32Array(n);
if (x < n && ok) count += Math.min(x, y);
`;
const { program } = parseSync("a.ts", SOURCE);

test("each kind of slip is made, on its line", () => {
  expect(
    mutantsOf(SOURCE, javaScriptMutations(program, SOURCE)).map(({ line, change }) => `${line} ${change}`),
  ).toEqual(
    expect.arrayContaining([
      "3 drop -1",
      "3 [-1, 5] → [-2, 5]",
      "3 Int32Array → Int16Array",
      "4 x < n → x <= n",
      "4 x < n → x < n - 1",
      "4 drop ok",
      "4 x < n && ok → false",
      "4 drop count += Math.min(x, y);",
      "4 Math.min → Math.max",
    ]),
  );
});

test("types and imports are left alone, and a mutant differs in its one place", () => {
  const mutants = mutantsOf(SOURCE, javaScriptMutations(program, SOURCE));
  expect(Math.min(...mutants.map(({ line }) => line))).toBe(3);
  expect(mutants.find(({ change }) => change === "drop 5").source()).toBe(SOURCE.replace("[-1, 5]", "[-1]"));
});
