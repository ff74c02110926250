// The problems whose generated groups are pinned, and the hashes of what they draw.
import { createHash } from "node:crypto";
import { parse } from "yaml";
import { Random } from "../judge/core/random.ts";
import { largestSize } from "../judge/input/bounds.ts";
import { groupStyles } from "../judge/input/choose/hard-styles.ts";
import { retryChooser } from "../judge/input/choose/retry.ts";
import { textDrawer } from "../judge/input/draw.ts";
import { drawnInputs } from "../judge/suite/drawn-cases.ts";
import { ARGUMENTS, CONSTRUCTS } from "./input-constructs.ts";
import { FORMATS } from "./input-formats.ts";

/** The longest plan, that of many tests, has 20 styles. Any style may follow those. */
export const CASES_A_GROUP = 22;

/** At their own bounds these would take minutes. */
const NARROWED = {
  "AtCoder ABC 086 C, Traveling": { N: "1..40", x: "5..9" },
  "AtCoder DP contest F, LCS": { s: "1..200", t: "ab" },
  "AtCoder DP contest G, Longest Path": { N: "2..30", M: "1..300" },
  "AtCoder DP contest I, Coins": { N: "1..150", p: "0.25..0.75" },
  "CSES 1193, Labyrinth": { n: "1..20", m: "1..30" },
  "CSES 1648, Dynamic Range Sum Queries": { n: "1..40", q: "1..40" },
  "CSES 1674, Subordinates": { n: "1..99" },
  "CSES 2216, Collecting Numbers": { n: "1..150" },
  "Codeforces 1398 C, Good Subarrays": { t: "1..9", n: "1..99" },
  "Library Checker, Tree Diameter": { N: "1..60", tree: "1..3" },
  "UVa 10189, Minesweeper": { repeat: "0..5", n: "1..6", m: "1..6" },
  "a number or a word": { N: "1..20" },
};

const tests = (sum, of, first = "- line: { T: 1..30 }") =>
  `${first}\n- repeat: { times: T, sum: { ${sum} }, of: [${of}] }`;

/** What the constructs and the formats leave out. */
const OTHERS = {
  "tests that share a sum": [
    tests("n: 100", "{ line: { n: 1..40 } }, { list: { length: n, each: -1e9..1e9 } }"),
  ],
  "tests that share an area": [
    tests("n*m: 200", '{ line: { n: 1..50, m: 1..50 } }, { grid: { rows: n, columns: m, cells: ".#" } }'),
  ],
  "tests that share two sums": [
    tests(
      "n: 60, m: 90",
      "{ line: { n: 2..60, m: 1..90 } }, { graph: { nodes: n, edges: m, connected: true } }",
    ),
  ],
  "tests that share a length": [tests("s: 150", "{ string: { name: s, length: 1..150, chars: a-c } }")],
  "tests with parts that share a sum": [
    tests(
      "k: 30",
      "{ line: { k: 1..9 } }, { repeat: { times: k, sum: { n: 12 }, of: [{ line: { n: 1..12 } }, { permutation: { length: n } }] } }",
    ),
  ],
  "tests that are not counted": [
    "- repeat: { times: 1..20, sum: { n: 80 }, of: [{ line: { n: 1..80 } }, { tree: { nodes: n } }] }",
  ],
  "more rounds than are kept": [
    "- line: { N: 1..1100 }\n- repeat: { times: N, of: [{ line: { x: 1..9 } }] }",
  ],
  "a permutation from 0": [
    '- line: { N: 1..30 }\n- permutation: { name: P, length: N, from: 0, separator: ";" }',
  ],
  "a matrix with a separator": ['- grid: { rows: 3, columns: 4, each: [-9..9, x], separator: "," }'],
  "a falling list of words": [
    "- list: { length: 1..20, each: { chars: a-d, length: 1..4 }, sorted: descending, distinct: true }",
  ],
  "distinct choices and members": [
    "- list: { name: C, length: 1..4, each: [a, b, c, d], distinct: true }\n- list: { length: 1..4, each: { in: C }, distinct: true }",
  ],
  "distinct numbers but one": [
    "- list: { length: 1..15, each: { range: -9..9, not: 0 }, distinct: true }\n- list: { length: 9, each: 1..1e18, distinct: true }",
  ],
  "a forest": ["- line: { N: 1..30, M: 0..29 }\n- graph: { nodes: N, edges: M, acyclic: true, from: 0 }"],
  "a graph that is all reached": [
    "- line: { N: 1..20, M: 0..60 }\n- graph: { nodes: N, edges: M, directed: true, reaches: all, loops: true }",
  ],
  "fields with keys of their own": [
    `- line:
    x: { range: 0..9, decimals: 1 }
    w: { chars: abc, length: 3..9, count: { a: 1..2 } }
    L: { length: 4, each: 0..1, decimals: 2, sum: 1..2, sorted: true, separator: "," }
    M: { length: 2, each: { chars: xy, length: 2..4, count: { x: 1 } }, distinct: true }
    P: { length: 2, each: { pattern: "[ab]c?" } }
    Q: { length: 2, each: { range: 0..1, decimals: 1 } }`,
  ],
  "with, on choices, cells, steps and named weights": [
    `- line: { N: 2..20, op: [add, cut, ask], e: [1..9, 20..29, none], k: { range: 0..99, step: 3 } }
- grid: { name: G, rows: N, columns: 3, cells: abc, count: { a: 0..4 } }
- string: { name: S, length: 1..9, pattern: "[a-c]+" }
- tree: { nodes: N, weight: { cost: 1..99, toll: 0..9 } }`,
    { op: "add ask", e: "21..25 none", k: "10..50", G: "ab", S: "ab", cost: "7..8" },
  ],
  "with, on arguments": [
    "f(a: number[], p: number[], up: number[]): number\n- list: { name: a, length: 1..99, each: 1..99 }\n- permutation: { name: p, length: 1..9 }\n- tree: { name: up, nodes: 1..9, parents: true }",
    { a: "5..6", "len(a)": "3..20" },
  ],
};

function problemOf(text, bounds) {
  const [signature, ...lines] = text.startsWith("-") ? [undefined, text] : text.split("\n");
  return {
    signature,
    input: parse(lines.join("\n"), { schema: "failsafe" }),
    // A group's name is part of each of its seeds.
    generated: ["a", "b"].map((name) => ({ name, count: CASES_A_GROUP, with: bounds, checked: false })),
  };
}

/** Each is the content of a problem.yaml. */
export const PINNED = Object.fromEntries([
  ...Object.entries({ ...FORMATS, ...CONSTRUCTS, ...ARGUMENTS }).map(([name, [text]]) => [
    name,
    problemOf(text, NARROWED[name]),
  ]),
  ...Object.entries(OTHERS).map(([name, [text, bounds]]) => [name, problemOf(text, bounds)]),
]);

export const VALIDATED = {
  "problem.yaml": `input: [{ line: { N: 1..30 } }, { list: { length: N, each: 1..99 } }]
validator: { run: odd.js }
generated: [{ name: a, count: 3, checked: false }]\n`,
  "odd.js": `const [, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\\s/);
process.exit(new Set(numbers).size < 12 && numbers[0] % 2 === 1 ? 42 : 43);\n`,
};

export const idOf = (name) => name.toLowerCase().replace(/[^a-z\d]+/g, "-");

export const digest = (texts) => createHash("sha256").update(texts.join("\0")).digest("hex").slice(0, 12);

export async function groupsDigest(services, problem) {
  const inputs = [];
  for (const group of problem.groups) inputs.push(...(await drawnInputs(services, problem, group)));
  return digest(inputs.map((input) => services.store.text(input)));
}

/** What would take the place of rejected cases. A validator's process for each would take minutes. */
export function redrawnDigest({ groups: [{ description }] }) {
  const [draw, styleOf] = [textDrawer(description), groupStyles(description)];
  const texts = [0, 1, 5].flatMap((index) => {
    const style = styleOf(index, new Random(index));
    const rejected = { style, characters: 1e6, largestSize: largestSize(description) };
    return [3, 4, 5, 6, 7, 8, 9, 11, 12, 19, 20, 21, 25, 40].map((attempt) => {
      const random = new Random(index, attempt + 1);
      return draw(retryChooser(rejected, attempt, random));
    });
  });
  return digest(texts);
}
