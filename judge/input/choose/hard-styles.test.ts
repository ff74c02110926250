import { describe, expect, test } from "vitest";
import { described, FORMATS } from "../../../tests/input-formats.ts";
import { Random } from "../../core/random.ts";
import { drawer } from "../draw.ts";
import { validInput } from "../parse.ts";
import { variedDrawer } from "../varied-inputs.ts";
import { groupStyles, hardStyles } from "./hard-styles.ts";
import { ShapedChooser } from "./shaped.ts";

function linesOf(description, style) {
  const input = validInput(description, drawer(description)(new ShapedChooser(style, new Random(1))));
  return input!.text.trimEnd().split("\n");
}

function group(yaml, count) {
  const description = described(yaml);
  const styleOf = groupStyles(description);
  return Array.from({ length: count }, (_, index) => linesOf(description, styleOf(index, new Random(index))));
}

const tests = (sum, ...items) =>
  `- line: { t: 1..100 }\n- repeat: { times: t, sum: { ${sum} }, of: [${items.map((item) => `{ ${item} }`).join()}] }`;
const LISTS = tests("n: 2000", "line: { n: 1..2000 }", "list: { length: n, each: 1..1e9 }");

describe("a group with a sum", () => {
  test("starts with one test of the largest size, and the most tests", () => {
    expect(group(LISTS, 3).map((lines) => lines.slice(0, 2).join())).toEqual(["1,2000", "100,20", "1,1"]);
  });

  test("has one largest test in each shape, middling tests, and a large one before tiny ones", () => {
    const cases = group(LISTS, 11);
    const lists = cases.filter(([, n]) => n === "2000").map((lines) => lines[2].split(" ").map(Number));
    const runs = (list, sign) =>
      list[0] !== list[1999] && list.every((x, at) => at === 0 || sign * (x - list[at - 1]) >= 0);
    expect(lists).toEqual(expect.arrayContaining([Array(2000).fill(1e9), Array(2000).fill(1)]));
    expect([1, -1].map((sign) => lists.some((list) => runs(list, sign)))).toEqual([true, true]);
    expect(cases.slice(8).map((lines) => lines.slice(0, 2).join())).toEqual(["10,200", "100,1901", "3,666"]);
  });

  test.for([
    ["a word", tests("s: 900", "string: { name: s, length: 1..900, chars: a }"), `1,${"a".repeat(900)}`],
    ["a number that measures nothing", tests("n: 900", "line: { n: 1..900 }"), "1,900"],
    ["a square", tests("n*m: 900", "line: { n: 1..900, m: 1..900 }"), "1,30 30"],
    ["a thin board", tests("n*m: 900", "line: { n: 1..900, m: 1..900 }"), "1,900 1"],
    ["as many full tests as fit", tests("n: 900", "line: { n: 1..300 }"), "3,300,300,300"],
    [
      "a large test where there must be two",
      tests("n: 900", "line: { n: 2..900 }").replace("1..100", "2..100"),
      "2,898,2",
    ],
    [
      "a large test where no count is stated",
      "- repeat: { times: 1..50, sum: { n: 900 }, of: [{ line: { n: 1..900 } }] }",
      "900",
    ],
    [
      "a word in a test of many",
      tests(
        "n: 50",
        "line: { n: 1..50 }",
        "repeat: { times: n, sum: { s: 90 }, of: [{ string: { name: s, length: 1..90, chars: a } }] }",
      ),
      `1,1,${"a".repeat(90)}`,
    ],
  ])("has %s", ([, yaml, wanted]) => expect(group(yaml, 5).map(String)).toContain(wanted));

  test("has the most tests even where their share is too little for the largest graph", () => {
    const yaml = tests(
      "m: 500",
      "line: { n: 2..500, m: 1..500 }",
      "graph: { nodes: n, edges: m, connected: true }",
    );
    expect(group(yaml, 2).map(([t]) => t)).toEqual(["1", "100"]);
  });

  test("is reached by varied inputs too", () => {
    const [draw, random] = [variedDrawer(described(LISTS), []), new Random(1)];
    const starts = Array.from({ length: 100 }, () => draw(random).text.split("\n", 2).join());
    expect(starts).toEqual(expect.arrayContaining(["1,2000", "100,20"]));
  });
});

describe("hard styles", () => {
  test.for([
    ["l: 1..n, r: l..n", "1 50"],
    ["l: 1..n, r: 1..n", "1 50"],
    ["l: 0..n-1, r: 1..n", "0 50"],
    ["l: 1..n, count: 1..n-l+1", "1 50"],
    ["r: 1..n, l: 1..r", "50 1"],
    ["x: 1..n, y: 1..n, u: 1..n, v: 1..n", "1 1 50 50"],
    ["l1: 1..n, r1: 1..n, l2: 1..n, r2: 1..n", "1 50 1 50"],
  ])("reach each kind of query, a mix, and the widest range of %s", ([range, widest]) => {
    const items = [
      "line: { n: 1..50, q: 1..200 }",
      "list: { length: n, each: 1..9 }",
      `repeat: { times: q, of: [{ oneOf: [{ line: { k: 1, x: 1..9 } }, { line: { k: 2, ${range} } }] }] }`,
    ];
    for (const yaml of [items.map((item) => `- ${item}`).join("\n"), tests("n: 50, q: 200", ...items)]) {
      const description = described(yaml);
      const queries = Object.fromEntries(
        hardStyles(description).map(({ why, style }) => [
          why.replace("one-test-", ""),
          linesOf(description, style).slice(-200),
        ]),
      );
      const ofKind = (why, kind) => queries[why].filter((line) => line.startsWith(`${kind} `));
      expect([ofKind("only-kind-1", 1).length, ofKind("only-kind-2", 2).length]).toEqual([200, 200]);
      expect(queries["only-kind-2-widest-ranges"]).toEqual(Array(200).fill(`2 ${widest}`));
      expect(new Set(ofKind("widest-ranges", 2))).toEqual(new Set([`2 ${widest}`]));
      for (const why of ["largest", "widest-ranges"])
        expect(Math.abs(ofKind(why, 1).length - 100)).toBeLessThan(30);
    }
  });

  test.for(Object.entries(FORMATS))("of %s have different names, and keep to a cap", ([, [yaml]]) => {
    const description = described(yaml);
    const styles = hardStyles(description);
    expect(new Set(styles.map(({ why }) => why)).size).toBe(styles.length);
    for (const { style } of styles)
      expect(linesOf(description, { ...style, sizeCap: 5 }).join().length).toBeLessThan(500);
  });
});
