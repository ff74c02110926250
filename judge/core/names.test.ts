import fc from "fast-check";
import { expect, test } from "vitest";
import { globMatcher } from "./names.ts";

test("a glob matches what its plain regular expression does, and many stars are no slower", () => {
  const text = (signs) => fc.string({ unit: fc.constantFrom(...signs.split("")) });
  fc.assert(
    fc.property(text("ab*?"), text("ab/"), (glob, name) => {
      const plain = new RegExp(`(^|/)${glob.replaceAll("*", ".*").replaceAll("?", ".")}(/|$)`);
      return globMatcher([glob])(name) === plain.test(name);
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(globMatcher([`${"*a".repeat(40)}*b`])("a".repeat(200))).toBe(false);
});
