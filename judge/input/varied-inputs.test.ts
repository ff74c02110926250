import { describe, expect, test } from "vitest";
import { described, FORMATS } from "../../tests/input-formats.ts";
import { Random } from "../core/random.ts";
import { DrawError } from "./model/dead-ends.ts";
import { checkInput, parseInput } from "./parse.ts";
import { between, neighbourOf } from "./transform/neighbours.ts";
import { variedDrawer } from "./varied-inputs.ts";

const CONSTANTS = [4242n, -7n, "q", "hello"];
const LIST = "- line: { n: 1..1e5, k: 1..1e9 }\n- list: { name: a, length: n, each: -1e9..1e9 }";
const parse = (description, text) => parseInput(description, Buffer.from(text));
const numbersIn = (text) => text.trim().split(/\s+/).map(Number);

function variedTexts(yaml, count, cap) {
  const [draw, random] = [variedDrawer(described(yaml), CONSTANTS), new Random(1)];
  return Array.from({ length: count }, () => draw(random, cap).text);
}

function neighbours(yaml, text, edits?) {
  const [description, random] = [described(yaml), new Random(1)];
  const value = parse(description, text);
  const found = Array.from({ length: 1500 }, () => neighbourOf(description, value, random, CONSTANTS, edits));
  return [...new Set(found.flatMap((input) => input?.text ?? []))];
}

describe.for(Object.entries(FORMATS))("%s", ([, [yaml]]) => {
  test("varied inputs and their neighbours are valid, and follow from the seed", () => {
    const description = described(yaml);
    const draw = variedDrawer(description, CONSTANTS);
    let found = 0;
    for (let seed = 0; seed < 150; seed++) {
      const { value, text, why } = draw(new Random(seed), 1 + (seed % 9));
      expect(why).toMatch(/^[a-z]+(-[a-z\d]+)*$/);
      expect(draw(new Random(seed), 1 + (seed % 9)).text).toBe(text);
      expect(parse(description, text)).toEqual(value);
      const neighbour = neighbourOf(description, value, new Random(seed), CONSTANTS);
      if (!neighbour) continue;
      found++;
      expect(neighbour.text).not.toBe(text);
      expect(checkInput(description, Buffer.from(neighbour.text))).toBeUndefined();
    }
    expect(found).toBeGreaterThan(110);
  });
});

describe("varied inputs", () => {
  const lists = variedTexts(LIST, 3000, 6).map(numbersIn);

  test.for([
    ["a sum that is met exactly", ([n, k, ...a]) => n > 2 && a.reduce((x, y) => x + y) === k],
    ["a large tie across fields", ([n, k, ...a]) => k > 1e4 && k < 9e8 && n > 1 && a.includes(k)],
    ["small negative values", ([n, , ...a]) => n > 3 && a.every((x) => x < 0 && x > -10)],
    ["opposite bounds", ([n, k, ...a]) => n > 2 && k === 1e9 && a.every((x) => x === -1e9)],
    ["a constant's neighbour", ([, k]) => k === 4243],
    ["a large power of two", ([, k]) => k > 1e3 && (k & (k - 1)) === 0],
  ])("hold %s", ([, holds]) => expect(lists.some(holds)).toBe(true));

  test("hold each character alone, first and last, palindromes, constants and similar words", () => {
    const word = (name) => `- string: { name: ${name}, length: 1..100, chars: a-z }\n`;
    const texts = variedTexts(word("s") + word("t"), 6000, 8).join("=");
    for (const char of "abcdefghijklmnopqrstuvwxyz")
      for (const form of [`^${char}$`, `^${char}[^${char}\n]{3,}$`, `^[^${char}\n]{3,}${char}$`])
        expect([form, new RegExp(form, "m").test(texts)]).toEqual([form, true]);
    for (const form of [/^(.)(?!\1)(.)(?!\2).\2\1$/m, /hello/, /=(.(?!.*(.)\2).{6})\n\1\n/])
      expect(texts).toMatch(form);
  });

  test("hold whole reals, and ones with all their decimals", () => {
    const texts = variedTexts("- line: { x: { range: -1000..1000, decimals: 6 } }", 500, 5).join("");
    for (const form of [/^[1-9]\.000000$/m, /^[1-9]\.[1-9]{6}$/m, /^0\.000001$/m])
      expect(texts).toMatch(form);
  });

  test("reach full size with no cap", () => {
    const full = variedTexts(LIST.replace("1e5", "2000"), 200)
      .map(numbersIn)
      .filter(([n]) => n === 2000);
    expect(full.some(([, , ...a]) => a.every((x) => x > 9e8))).toBe(true);
  });

  test("are valid where a plain draw may not be, and an error where none is", () => {
    const yaml = "- repeat: { times: 0..3, of: [{ line: { a: 0..2 } }] }\n- line: { end: 0 }";
    for (const text of variedTexts(yaml, 200, 3)) expect(() => parse(described(yaml), text)).not.toThrow();
    expect(variedTexts("- line: { n: 0..1 }\n- list: { length: 0..2, each: 1..n }", 50, 3)).toContain(
      "0\n\n",
    );
    expect(() => variedTexts("- line: { N: 1..3, K: 5..N }", 1, 3)).toThrow(DrawError);
  });
});

describe("neighbours", () => {
  test.for([
    [
      LIST,
      "3 50\n9 2 30\n",
      [
        "3 41\n9 2 30\n",
        "3 4242\n9 2 30\n",
        "3 51\n10 3 31\n",
        "3 50\n2 9 30\n",
        "2 50\n9 30\n",
        "4 50\n9 2 2 30\n",
      ],
    ],
    [FORMATS["CSES 2216, Collecting Numbers"][0], "2\n2 1\n", ["1\n1\n", "2\n1 2\n", "3\n3 1 2\n"]],
    [FORMATS["CSES 1674, Subordinates"][0], "3\n1 1\n", ["3\n1 2\n", "4\n1 1 3\n", "2\n1\n"]],
    [
      FORMATS["CSES 1193, Labyrinth"][0],
      "2 2\nAB\n.#\n",
      ["3 2\nAB\n.#\n.#\n", "1 2\nAB\n", "2 2\nBA\n#.\n"],
    ],
    ["- line: { m: 0..3 }\n- graph: { nodes: 3, edges: m, simple: true }", "0\n", ["1\n1 2\n"]],
    [
      "- line: { m: 0..3 }\n- graph: { nodes: 3, edges: m, simple: true }",
      "2\n1 2\n2 3\n",
      ["1\n1 2\n", "3\n1 2\n2 3\n1 3\n"],
    ],
    ["- string: { length: 1..5, chars: ab }", "ab\n", ["b\n", "aab\n", "ba\n", "bb\n"]],
    ["- oneOf: [{ line: { op: [a], x: 1..2 } }, { line: { op: [b] } }]", "a 1\n", ["a 2\n", "b\n"]],
  ])("of %j in %j", ([yaml, text, wanted]) => {
    expect(neighbours(yaml, text)).toEqual(expect.arrayContaining(wanted));
  });

  test("by the smallest edits differ in one number by one, or in one character", () => {
    const yaml = "- line: { n: 1..5, k: 1..9 }\n- string: { length: n, chars: ab }";
    expect(neighbours(yaml, "2 9\nab\n", "smallest").toSorted()).toEqual([
      "2 8\nab\n",
      "2 9\naa\n",
      "2 9\nbb\n",
    ]);
  });

  test("are where bisecting ends", () => {
    const description = described(LIST);
    const total = (text) => numbersIn(text).reduce((a, b) => a + b);
    const ends = ["2 1\n-5 7\n", "2 900000\n123456 -9\n"].map((text) => ({
      text,
      value: parse(description, text),
    }));
    for (let middle; (middle = between(description, ends[0].value, ends[1].value));)
      ends[total(middle.text) < 5000 ? 0 : 1] = middle;
    expect(ends.map(({ text }) => total(text))).toEqual([4999, 5000]);
    expect(between(description, ends[0].value, parse(description, "1 1\n1\n"))).toBeUndefined();
  });
});
