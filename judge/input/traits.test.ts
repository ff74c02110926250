import { expect, test } from "vitest";
import { described, FORMATS } from "../../tests/input-formats.ts";
import { Random } from "../core/random.ts";
import { parseInput } from "./parse.ts";
import { traitsOf } from "./traits.ts";
import { variedDrawer } from "./varied-inputs.ts";

const LIST = "- line: { n: 1..4, k: -99..99 }\n- list: { name: a, length: n, each: -99..99 }";
const WORDS =
  "- string: { name: s, length: 1..9, chars: a-zA.}\n- string: { name: t, length: 1..9, chars: a-z }";
const QUERIES = FORMATS["CSES 1648, Dynamic Range Sum Queries"][0];

test.for([
  [
    LIST,
    "4 -99\n99 99 99 99\n",
    "n-most n-is-4 k-least k-negative k-least-and-n-most a-full-and-all-most a-all-equal",
    "k-is-minus-99 a-rising",
  ],
  [
    LIST,
    "3 4\n-5 -1 -1\n",
    "n-size-3 k-one-above-n a-all-negative a-rising a-maximum-tied a-minimum-first a-has-ties",
    "a-maximum-last k-equals-n",
  ],
  [
    LIST,
    "2 2\n98 0\n",
    "k-equals-n a-element-zero a-element-next-to-most a-all-distinct a-falling",
    "a-has-ties a-all-most",
  ],
  [
    WORDS,
    "A.z\nqq\n",
    "s-starts-with-capital-a s-has-char-46 s-ends-with-z s-length-3 t-only-q t-one-below-s",
    "s-has-a s-only-z",
  ],
  [WORDS, "ab\nab\n", "t-equals-s t-same-word-as-s", "t-below-s"],
  [
    QUERIES,
    "2 2\n5 6\n2 1 2\n2 2 2\n",
    "alternative-2-alone a-rising b-all-equal b-most-and-a-least",
    "alternative-1-present",
  ],
  [
    QUERIES,
    "2 2\n5 6\n2 1 2\n1 2 2\n",
    "alternative-1-present alternative-2-present",
    "alternative-1-alone alternative-2-alone",
  ],
  [
    "- line: { x: { range: 0..9, decimals: 2 }, y: 0..9 }",
    "3.00 3\n",
    "x-whole y-equals-x",
    "x-all-decimals",
  ],
])("the traits of %j in %j", ([yaml, text, present, absent]) => {
  const description = described(yaml);
  const names = traitsOf(description, parseInput(description, Buffer.from(text))).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(present.split(" ")));
  expect(names.filter((name) => absent.split(" ").includes(name))).toEqual([]);
});

test.for(Object.entries(FORMATS))("the traits of %s are few, and fit for file names", ([, [yaml]]) => {
  const description = described(yaml);
  const [draw, random] = [variedDrawer(description, []), new Random(1)];
  const traits = Array.from({ length: 300 }, () => traitsOf(description, draw(random, 6).value)).flat();
  const names = new Set(traits.map(({ name }) => name));
  expect([...names].filter((name) => !/^[a-z\d]+(-[a-z\d]+)+$/i.test(name))).toEqual([]);
  expect(new Set(traits.map(({ name, kind }) => `${name.toLowerCase()} ${kind}`)).size).toBe(names.size);
  expect(names.size).toBeLessThan(400);
});
