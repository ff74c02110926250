import { expect, test } from "vitest";
import { bufferSource } from "../core/content.ts";
import { compareOutputs } from "../verdict/compare.ts";
import { resultMisfit } from "../verdict/returned.ts";
import { explainDifference } from "../verdict/wrong-answer.ts";
import { languagesWith } from "./index.ts";

const LANGUAGES = languagesWith({ languages: [] });
const printingOf = (id) => LANGUAGES.find((language) => language.id === id).printing;

function hint(id, answer, output, options = {}) {
  const [expected, actual] = [answer, output].map((text) => bufferSource(Buffer.from(text)));
  const checker = { mode: "tokens", ignoreCase: false, ...options } as const;
  const difference = compareOutputs(expected, actual, checker);
  return explainDifference(difference, actual, checker, printingOf(id)).split("\n")[1] ?? "";
}

test.for([
  ["javascript", "5", "5n", "BigInt with an n"],
  ["javascript", "0", "-0", "console.log"],
  ["javascript", "1000000000000000000000", "1e+21", "from 1e21"],
  ["javascript", "0.0000001", "1e-7", "toFixed(digits)"],
  ["javascript", "1 2", "[ 1, 2 ]", "array.join"],
  ["javascript", "1 2", "1,2", "commas"],
  ["javascript", "3", "undefined", "undefined was printed"],
  ["javascript", "3", "NaN", "on undefined"],
  ["javascript", "9007199254740993", "9007199254740992", "Use BigInt"],
  ["java", "10000000000", "1.0E10", 'printf("'],
  ["java", "1 2", "[I@1b6d3586", "a hash"],
  ["java", "5", "5.0", "Print a long"],
  ["cpp", "10000000000", "1e+10", "setprecision"],
  ["c", "10000000000", "1e+10", "%g"],
  ["python", "10000000000000000", "1e+16", "from 1e16"],
  ["python", "5", "5.0", "//"],
  ["python", "1 2", "[1, 2]", "print(*values)"],
  ["python", "3", "None", "None was printed"],
  ["rust", "1 2", "[1, 2]", "{:?}"],
])("in %s alone, %j against %j is explained by %j", ([id, answer, output, clue]) => {
  const given = LANGUAGES.filter((language) => hint(language.id, answer, output).includes(clue));
  const families = { javascript: ["typescript", id], python: [id, "pypy"] };
  expect(given.map((language) => language.id)).toEqual(families[id] ?? [id]);
});

test.for([
  ["()", "[]"],
  ["(())", "[()]"],
  ["1,3", "1,2"],
  ["a1", "1e5"],
  ["Ann", "NaN"],
  ["1000000000000000002", "1000000000000000001"],
  ["a\u200bb", "a\u200bc"],
])("no language has a cause for %j against %j", ([answer, output]) => {
  expect(LANGUAGES.map(({ id }) => hint(id, answer, output)).join("")).toBe("");
});

test("an exponent is not blamed where the checker allows it", () => {
  const tolerance = { absolute: 1e-9, relative: 0, exponents: true };
  expect(hint("cpp", "0.5", "1e-07", { tolerance })).toContain("outside the tolerance");
});

test("what a function returned is explained in its own language, and not by its strings", () => {
  const signature = {
    name: "f",
    parameters: [],
    result: { base: "number", depth: 0 },
    isVoid: false,
  } as const;
  const said = (id, output) => resultMisfit(signature, output, false, printingOf(id));
  expect(said("python", "1e+18")).toContain("divide with //");
  expect(said("cpp", "NaN")).toContain("0.0 / 0.0");
  expect(said("javascript", '"NaN"')).not.toContain("Look for");
});
