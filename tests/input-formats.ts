// These are input formats of real contest problems. Each example is an input in that format, written for these tests.
import { describeInput } from "../judge/input/describe.ts";
import { inputSchema } from "../judge/input/schema.ts";
import { YamlFile } from "../judge/problem/yaml-file.ts";

export const FORMATS = {
  "AtCoder ABC 086 C, Traveling": [
    `- line: { N: 1..1e5 }
- repeat: { times: N, of: [{ line: { t: 1..1e5, x: 0..1e5, y: 0..1e5 } }] }`,
    "2\n4 1 3\n9 2 1\n",
  ],
  "AtCoder DP contest F, LCS": [
    `- string: { name: s, length: 1..3000, chars: a-z }
- string: { name: t, length: 1..3000, chars: a-z }`,
    "judge\nknight\n",
  ],
  "AtCoder DP contest G, Longest Path": [
    `- line: { N: 2..1e5, M: 1..1e5 }
- graph: { nodes: N, edges: M, directed: true, acyclic: true, simple: true }`,
    "4 3\n2 1\n1 4\n2 4\n",
  ],
  "AtCoder DP contest I, Coins": [
    `- line: { N: 1..2999 }
- list: { name: p, length: N, each: 0.01..0.99, decimals: 2 }`,
    "3\n0.25 0.50 0.99\n",
  ],
  "AtCoder DP contest O, Matching": [
    `- line: { N: 1..21 }
- grid: { name: a, rows: N, columns: N, each: 0..1 }`,
    "2\n0 1\n1 1\n",
  ],
  "CSES 1193, Labyrinth": [
    `- line: { n: 1..1000, m: 1..1000 }
- grid: { rows: n, columns: m, cells: ".#", once: AB }`,
    "2 3\nA#.\n..B\n",
  ],
  "CSES 1648, Dynamic Range Sum Queries": [
    `- line: { n: 1..2e5, q: 1..2e5 }
- list: { name: x, length: n, each: 1..1e9 }
- repeat:
    times: q
    of:
      - oneOf:
          - line: { kind: 1, k: 1..n, u: 1..1e9 }
          - line: { kind: 2, a: 1..n, b: a..n }`,
    "3 2\n5 6 7\n1 3 100\n2 1 3\n",
  ],
  "CSES 1674, Subordinates": [
    `- line: { n: 1..2e5 }
- tree: { nodes: n, parents: true }`,
    "4\n1 2 2\n",
  ],
  "CSES 2216, Collecting Numbers": [
    `- line: { n: 1..2*10^5 }
- permutation: { name: x, length: n }`,
    "3\n3 1 2\n",
  ],
  "Codeforces 1398 C, Good Subarrays": [
    `- line: { t: 1..1000 }
- repeat:
    times: t
    sum: { n: 1e5 }
    of:
      - line: { n: 1..1e5 }
      - string: { name: a, length: n, chars: 0-9 }`,
    "2\n2\n07\n1\n1\n",
  ],
  "Library Checker, Tree Diameter": [
    `- line: { N: 1..500_000 }
- tree: { nodes: N, from: 0, weight: 1..1e9 }`,
    "3\n0 2 5\n1 2 1000000000\n",
  ],
  "Kattis, A Different Problem": [
    `- repeat: { times: 1..40, of: [{ line: { a: 0..1e15, b: 0..1e15 } }] }`,
    "4 9\n999999999999999 0\n",
  ],
  "UVa 10189, Minesweeper": [
    `- repeat:
    times: 0..100
    of:
      - line: { n: 1..100, m: 1..100 }
      - grid: { rows: n, columns: m, cells: ".*" }
- line: { end: 0, also: 0 }`,
    "1 2\n*.\n2 1\n.\n.\n0 0\n",
  ],
  "made up, to use every other feature": [
    `- line: { N: 2..50, M: 0..50, Q: 1..20 }
- graph: { nodes: N, edges: M, simple: true, connected: true, weight: -5..5 }
- list: { name: B, length: N-2, each: -1e18..1e18, distinct: true, sorted: true }
- repeat:
    times: Q
    of:
      - oneOf:
          - line: { op: [ask], u: 1..N, v: { range: 1..N, not: u } }
          - line: { op: [put, cut], k: 0..3, names: { length: k, each: { chars: ab, length: 1..3 }, distinct: true } }
          - [{ line: { op: [say] } }, { string: { name: text, length: 0..9, chars: "a b" } }]`,
    "2 1 3\n1 2 -5\n\nask 2 1\ncut 2 ab b\nsay\n a b \n",
  ],
};

export const described = (yaml) =>
  new YamlFile(yaml, "input").interpret(inputSchema, (written) => describeInput(written, []));
