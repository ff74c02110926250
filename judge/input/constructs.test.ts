import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ARGUMENTS, CONSTRUCTS, describedAny } from "../../tests/input-constructs.ts";
import { repeats } from "../../tests/support.ts";
import { Random } from "../core/random.ts";
import { unreachedBounds } from "./bounds.ts";
import { groupStyles } from "./choose/hard-styles.ts";
import { EXTREMES } from "./choose/recipe/recipe.ts";
import { ShapedChooser } from "./choose/shaped.ts";
import { anyStyle } from "./choose/style.ts";
import { anyVariety, VariedChooser } from "./choose/varied/chooser.ts";
import { drawer, textDrawer } from "./draw.ts";
import { DrawError } from "./model/dead-ends.ts";
import { printInput } from "./model/print.ts";
import { SHAPES } from "./model/shapes.ts";
import { checkInput, parseInput } from "./parse.ts";
import { recipeDrawer } from "./recipe-inputs.ts";
import { traitsOf } from "./traits.ts";
import { wholeDomain } from "./transform/enumerate.ts";
import { neighbourOf } from "./transform/neighbours.ts";
import { isSmaller, measured, shrink } from "./transform/shrink.ts";
import { variedDrawer } from "./varied-inputs.ts";

const parse = (description, text) => parseInput(description, Buffer.from(text));

function drawAny(description, seed, cap) {
  const random = new Random(seed);
  const varied = {
    sizes: ["any"],
    shape: SHAPES[seed % 9],
    sizeCap: cap,
  };
  const variety = anyVariety(random, [7n, "a"]);
  return drawer(description)(
    seed % 3 === 0
      ? new VariedChooser(varied, random, variety)
      : new ShapedChooser(anyStyle(random, cap), random),
  );
}

function expectValid(description, text) {
  let complaint;
  try {
    complaint = checkInput(description, Buffer.from(text)) && "it needs tidying";
  } catch (error) {
    complaint = error.message;
  }
  expect({ complaint, text }).toEqual({ text });
  expect(printInput(parse(description, text))).toBe(text);
}

/** Each step must be valid and smaller. It gives the last text. */
async function expectShrinks(description, value, fails = (_text) => true) {
  let last = measured(value);
  for await (const next of shrink(description, last, async (texts) => texts.findIndex(fails))) {
    expectValid(description, next.text);
    expect(isSmaller(next, last)).toBe(true);
    last = next;
  }
  return last.text;
}

function group(description, count) {
  const [draw, styleOf] = [drawer(description), groupStyles(description)];
  return Array.from({ length: count }, (_, index) => {
    const random = new Random(index);
    return printInput(draw(new ShapedChooser(styleOf(index, random), random)));
  });
}

/** No valid input has these bounds, but for the inner end of one range, which only chance reaches. */
const OUT_OF_REACH = {
  "one of several ranges": ["n = 9"],
  "a sum of distinct numbers": ["N = 60"],
  "a pattern of a stated length": ["N = 60"],
  "a count of a set": ["the length of P = 1"],
  require: ["p = 1", "p = 1e9"],
  "degree on a graph": ["M = 200"],
  "a weight that bounds another": ["low = 9"],
  "distinct pairs in order": ["N = 99", "l = M"],
};

describe.for(Object.entries({ ...CONSTRUCTS, ...ARGUMENTS }))("%s", ([name, [yaml, example, least]]) => {
  const description = describedAny(yaml);
  const draws = [fc.nat(), fc.integer({ min: 1, max: 14 })] as const;

  test("what is drawn is valid, and what is printed parses back the same", () => {
    expectValid(description, example);
    const property = fc.property(...draws, (seed, cap) =>
      expectValid(description, printInput(drawAny(description, seed, cap))),
    );
    fc.assert(property, { seed: 5, numRuns: repeats(400) });
  });

  test("what is shrunk is valid and smaller, down to the least", async () => {
    const property = fc.asyncProperty(...draws, async (seed, cap) => {
      const last = await expectShrinks(description, drawAny(description, seed, cap));
      expect(last).toMatch(
        typeof least === "string" ? new RegExp(`^${least.replace(/[[\].+]/g, "\\$&")}$`) : least,
      );
    });
    await fc.assert(property, { seed: 6, numRuns: repeats(20), endOnFailure: true });
  });

  test("a group is valid, and reaches the bounds", () => {
    const texts = group(description, 30);
    for (const text of texts) expectValid(description, text);
    const unreached = unreachedBounds(
      description,
      texts.map((text) => Buffer.from(text)),
    );
    expect(unreached).toEqual(OUT_OF_REACH[name] ?? []);
  });

  test("the searches get valid inputs", () => {
    const [draw, recipes] = [variedDrawer(description, []), recipeDrawer(description, 1)];
    let [neighbours, traits] = [0, 0];
    for (let seed = 0; seed < 40; seed++) {
      const { value } = draw(new Random(seed), 1 + (seed % 9));
      traits += traitsOf(description, value).length;
      if (neighbourOf(description, value, new Random(seed), [])) neighbours++;
    }
    expect(neighbours).toBeGreaterThan(10);
    expect(traits).toBeGreaterThan(20);
    for (const recipe of EXTREMES) expectValid(description, recipes.draw(recipe, 20).text);
  });
});

test.for([
  "of: [{ line: { x: 1..9 } }, { list: { length: 0..2, each: 1..9 } }]",
  "distinct: [x, y], of: [{ line: { x: 1..70, y: 1..70 } }]",
  "sorted: x, distinct: x, index: i, of: [{ line: { x: 1..1e9, y: 1..i } }]",
  "sorted: [x, y], of: [{ line: { x: 1..99, y: [a, b] } }]",
  "oneLine: true, of: [{ line: { x: prev(x)..1e9 } }]",
  "sum: { n: 9000 }, of: [{ line: { n: 0..3000 } }, { repeat: { times: n, of: [{ line: { x: 1..9 } }] } }]",
])("rounds that are printed as they come give the same text, with %s", (keys) => {
  const description = describedAny(`- line: { N: 1..3500 }\n- repeat: { times: N, ${keys} }`);
  const [draw, styleOf] = [textDrawer(description), groupStyles(description)];
  for (const [index, text] of group(description, 9).entries()) {
    const random = new Random(index);
    expect(draw(new ShapedChooser(styleOf(index, random), random))).toBe(text);
    expectValid(description, text);
  }
});

test.for([
  ["- line: { n: { range: 1..6, step: 2 }, w: [0..1, no] }", 9],
  ["- list: { length: 3, each: 0..2, sum: 2 }", 6],
  ["- string: { length: 4, chars: ab, count: { a: 2 } }", 6],
  ['- string: { pattern: "a?[bc]{1,2}" }', 12],
  ["- repeat: { times: 2, distinct: [x, y], of: [{ line: { x: 1..2, y: 1..2 } }] }", 12],
  ["- repeat: { times: 3, sorted: t, distinct: t, of: [{ line: { t: 1..4 } }] }", 4],
  ["- repeat: { times: 3, index: i, of: [{ line: { p: 1..i } }] }", 6],
  ["- repeat: { times: 2, of: [{ line: { l: prev(r)+1..3, r: l..3 } }] }", 5],
  ["- tree: { nodes: 4, degree: 2, ordered: true }", 72],
  ["- line: { a: 1..3, b: 1..3 }\n- require: a < b", 3],
  ["f(root: TreeNode): number\n- tree: { name: root, nodes: 0..4, each: 1 }", 23],
])("%j has %i inputs", ([yaml, count]) => {
  expect(wholeDomain(describedAny(yaml), 1000)).toHaveLength(count);
});

describe("any mix of the constructs", () => {
  const pick = fc.constantFrom;
  const number = pick(
    "1..9",
    "-3..3",
    "0..N",
    "N..12",
    "1..1e9",
    "{ range: 0..20, step: 3 }",
    "{ range: 1..6, not: N }",
  );
  const word = pick(
    "{ chars: ab, length: 1..3 }",
    "{ chars: abc, length: 1..N, count: { b: 1..2 } }",
    '{ pattern: "(ab|c){1,3}" }',
    "[x, y]",
  );
  const scalar = fc.oneof(number, number, word, pick("[1..4, no]", "[-1, 1..N]"));
  const keys = (...all) => fc.subarray(all).map((some) => some.map((key) => `, ${key}`).join(""));
  const text = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw(parts, ...values));
  const item = fc.oneof(
    text`list: { length: ${pick("N", "0..M")}, each: ${number}${keys("distinct: true", "sorted: true", "separator: ';'")}, sum: ${pick("M", "0..20", "N..3*N")} }`,
    text`list: { length: ${pick("N", "0..M")}, each: ${scalar}${keys("distinct: true", "sorted: descending", "separator: ', '")} }`,
    text`grid: { rows: N, columns: 3, cells: ".#o"${keys("once: S")}, count: { o: ${pick("M", "0..2", "1..N")}, "#": ${pick("0..N", "1")} } }`,
    text`tree: { nodes: N${keys("ordered: true", "from: 0", "weight: { a: 1..3, b: a..3 }")}, degree: ${pick(1, 2, 3, "M")} }`,
    text`graph: { nodes: N, edges: M${keys("ordered: true", "simple: true", "connected: true", "directed: true", "acyclic: true", "loops: false")}${pick("", "", ", degree: 1", ", degree: 2", ", degree: 4")}${pick("", ", reaches: last", ", reaches: all")} }`,
    text`repeat: { times: ${pick("M", "N", "0..9", "M+1")}${pick("", ", distinct: x", ", distinct: [x, y]", ", distinct: [[x], [y]]", ", distinct: y")}${pick("", ", sorted: x", ", sorted: -y", ", sorted: [x, y]")}${keys("oneLine: true")}, of: [{ line: { x: ${scalar}, y: ${scalar} } }${pick("", ", { require: M != 3 }")}] }`,
    text`repeat: { times: M, index: i${pick("", ", distinct: x", ", distinct: [y, z]", ", distinct: z")}${pick("", ", sorted: x", ", sorted: -x")}, of: [{ line: { x: ${fc.oneof(scalar, pick("1..i", "i..N"))}, y: ${pick("1..i", "prev(y)..N", "prev(z)+1..30")}, z: ${pick("y..30", "0..y", "{ range: 1..3, not: prev(z) }")} } }${pick("", ", { require: y != z }")}] }`,
  );

  test("is refused, or draws valid inputs that shrink to valid ones", async () => {
    let drawn = 0;
    const property = fc.asyncProperty(item, fc.nat(), async (written, seed) => {
      let [description, values] = [[], []];
      try {
        description = describedAny(`- line: { N: 1..12, M: 0..15 }\n- ${written}`);
        values = [3, 8, 15].map((cap, at) => drawAny(description, seed + at, cap));
      } catch (error) {
        if (!(error instanceof DrawError) && !/cannot be met|Beside index/.test(error.message)) throw error;
        return;
      }
      drawn++;
      for (const value of values) expectValid(description, printInput(value));
      await expectShrinks(description, values[1], (input) => input.length > 12);
    });
    await fc.assert(property, { seed: 7, numRuns: repeats(2500), endOnFailure: true });
    expect(drawn).toBeGreaterThan(0.85 * repeats(2500));
  });
});

test.for(["a?[bc]{1,2}", "(ab|c)+a*", "[^a]b|(a(b|c){0,2}){2}", "(a|ab)(c|bca)?"])(
  "the pattern %s takes the words that a RegExp does",
  (pattern) => {
    const description = describedAny(`- string: { length: 1..6, pattern: "${pattern}" }`);
    const property = fc.property(fc.stringMatching(/^[abc]{1,6}$/), (word) => {
      const check = () => checkInput(description, Buffer.from(`${word}\n`));
      if (new RegExp(`^(${pattern})$`).test(word)) expect(check).not.toThrow();
      else expect(check).toThrow(/allowed/);
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  },
);
