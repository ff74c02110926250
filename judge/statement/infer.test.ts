import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inferInput } from "./infer.ts";

const r = String.raw;
const texts = (lines = []) => [lines].flat().map((text) => ({ kind: "text", text }));
const lines = (text) => text.replaceAll(" / ", "\n");

function infer({ block, input, rules, legend, samples }) {
  const blocks = [block].flat().map((text) => ({ kind: "block", text: lines(text) }));
  const statement = {
    legend: texts(legend),
    input: [...blocks, ...texts(input)],
    constraints: texts(rules),
    output: [],
  };
  const cases = [samples]
    .flat()
    .map((text, at) => ({ name: `${at}`, bytes: Buffer.from(`${lines(text)}\n`), size: text.length }));
  return inferInput({ statement, cases, casesAre: "samples" });
}

const asTexts = (items) =>
  JSON.parse(JSON.stringify(items), (_, value) => (typeof value === "object" ? value : String(value)));
const expectItems = ({ input }, yaml) => expect(asTexts(input)).toEqual(parse(yaml, { schema: "failsafe" }));

const LIST = { block: "N / A_1 … A_N", samples: "3 / 1 2 3" };
const EDGES = { block: "N M / u_1 v_1 / : / u_M v_M", samples: "3 2 / 1 2 / 2 3" };
const GRID = { block: "H W / S_1 / : / S_H", samples: "2 3 / S.# / ..G" };

describe("what is read in full", () => {
  test.each([
    {
      name: "a chain bounds each name by the earlier ones",
      block: "K N / l r x",
      rules: ["$1 ≤ K < N ≤ 10^5$", "$1 ≤ l ≤ r ≤ N$", "$|x| ≤ 1000$", "All values are integers."],
      samples: "1 2 / 1 2 -4",
      items: "[line: {K: 1..99999, N: K+1..1e5}, line: {l: 1..N, r: l..N, x: -1000..1000}]",
    },
    {
      name: "a sum, a product and a half round the right way",
      block: "H W A B K",
      rules: ["$1 ≤ H, W, A$", "$HW ≤ 10^6$", "$0 ≤ B$, $A + B ≤ H$", "$0 ≤ K < H/2$"],
      samples: "4 2 1 1 1",
      items: "[line: {H: 1..1e6, W: 1..1e6/H, A: 1..H, B: 0..H-A, K: 0..(H-1)/2}]",
    },
    {
      name: "bounds in words, steps, reals and conditions",
      block: "N K p a b",
      rules: [
        "$N$ is an odd number between $2$ and $100$, inclusive.",
        "$K$ is a positive integer not exceeding $10^{18}$.",
        "$0 < p < 1$",
        "$p$ has at most two decimal places.",
        "$1 ≤ a, b ≤ 9$",
        "$a$ and $b$ are coprime.",
      ],
      samples: "3 5 0.25 2 3",
      items:
        '[line: {N: {range: 3..100, step: 2}, K: 1..1e18, p: {range: 0.01..0.99, decimals: 2}, a: 1..9, b: 1..9}, require: "gcd(a, b) == 1"]',
    },
    {
      name: "a rising list",
      ...LIST,
      rules: [
        "$1 ≤ N ≤ 9$",
        r`$0 ≤ A_1 < A_2 < \dots < A_N ≤ 10^9$`,
        "The sum of all $A_i$ is at most $10^{10}$.",
      ],
      items:
        "[line: {N: 1..9}, list: {name: A, length: N, each: 0..1e9, distinct: true, sorted: true, sum: 0..1e10}]",
    },
    {
      name: "a permutation",
      ...LIST,
      rules: ["$1 ≤ N ≤ 9$", r`$(A_1, \dots, A_N)$ is a permutation of $(1, \dots, N)$.`],
      items: "[line: {N: 1..9}, permutation: {name: A, length: N}]",
    },
    {
      name: "a value or a range",
      ...LIST,
      rules: ["$1 ≤ N ≤ 9$", "$A_i = -1$ or $1 ≤ A_i ≤ N$"],
      items: "[line: {N: 1..9}, list: {name: A, length: N, each: [-1..-1, 1..N]}]",
    },
    {
      name: "strings, whose digits are no number, and a length with a name of its own",
      block: "S / T c",
      rules: [
        "$1 ≤ n ≤ 50$",
        "$S$ is a string of length $n$ consisting of `0` and `1`.",
        "$T$ consists of lowercase English letters and `?`.",
        "$|T| = |S|$",
        "$c$ is `yes` or `no`.",
      ],
      samples: "10 / a? no",
      items:
        '[string: {name: S, chars: "01", length: 1..50}, line: {T: {chars: a-z?, length: len(S)}, c: [yes, no]}]',
    },
    {
      name: "points, and intervals that follow each other",
      block: "N / x_1 y_1 / : / x_N y_N / L_1 R_1 / : / L_N R_N",
      rules: [
        "$1 ≤ N ≤ 9$",
        "$0 ≤ x_i, y_i ≤ 9$",
        "If $i ≠ j$, $(x_i, y_i) ≠ (x_j, y_j)$.",
        "$1 ≤ L_1 ≤ R_1 < L_2 ≤ R_2 < … < L_N ≤ R_N ≤ 99$",
      ],
      samples: "2 / 0 0 / 0 1 / 1 2 / 3 3",
      items: `[line: {N: 1..9}, repeat: {times: N, distinct: [x, y], of: [line: {x: 0..9, y: 0..9}]},
        repeat: {times: N, of: [line: {L: "max(prev(R)+1, 1)..99", R: L..99}]}]`,
    },
    {
      name: "a graph, with what the legend says of it",
      ...EDGES,
      legend: "You are given a connected undirected graph. Find a spanning tree.",
      rules: [
        "$2 ≤ N ≤ 9$",
        "$1 ≤ M ≤ 20$",
        "$1 ≤ u_i, v_i ≤ N$",
        "There are no self-loops or multiple edges.",
      ],
      items:
        "[line: {N: 2..9, M: 1..20}, graph: {name: G, nodes: N, edges: M, simple: true, connected: true}]",
    },
    {
      name: "pairs whose ranges differ are no graph",
      ...EDGES,
      legend: "There are $M$ roads.",
      rules: ["$2 ≤ N, M ≤ 9$", "$1 ≤ u_i ≤ N$", "$2 ≤ v_i ≤ N$"],
      items: "[line: {N: 2..9, M: 2..9}, repeat: {times: M, of: [line: {u: 1..N, v: 2..N}]}]",
    },
    {
      name: "a weighted tree, and a line of parents",
      block: "N / a_1 b_1 w_1 / : / a_{N-1} b_{N-1} w_{N-1} / P_2 … P_N",
      rules: [
        "$2 ≤ N ≤ 9$",
        "$0 ≤ a_i, b_i < N$",
        "$1 ≤ w_i ≤ 5$",
        "$1 ≤ P_i < i$",
        "The given graph is a tree.",
      ],
      samples: "3 / 0 1 5 / 2 1 5 / 1 1",
      items:
        "[line: {N: 2..9}, tree: {name: G, nodes: N, from: 0, weight: {w: 1..5}}, tree: {name: P, nodes: N, parents: true}]",
    },
    {
      name: "a grid, with marks that occur once",
      ...GRID,
      rules: [
        "$1 ≤ H, W ≤ 9$",
        "$S_i$ is a string of length $W$ consisting of `#`, `.`, `S` and `G`.",
        "Each of `S` and `G` appears exactly once.",
      ],
      items: '[line: {H: 1..9, W: 1..9}, grid: {name: S, rows: H, columns: W, cells: ".#", once: SG}]',
    },
    {
      name: "a mark among all the cells",
      block: "H W / a_{11} … a_{1W} / : / a_{H1} … a_{HW}",
      rules: [
        "$1 ≤ H, W ≤ 9$",
        "$a_{ij}$ is `.`, `#`, `S` or `G`.",
        "There is exactly one `S` among $a_{ij}$.",
      ],
      samples: GRID.samples,
      items: '[line: {H: 1..9, W: 1..9}, grid: {name: a, rows: H, columns: W, cells: ".#G", once: S}]',
    },
    {
      name: "a grid with a legend",
      ...GRID,
      input: [
        "`.`: floor",
        "`#`: a wall",
        "`~`: water",
        "`S`: the start. It occurs exactly once.",
        "`G`: the goal (exactly one)",
      ],
      rules: ["$1 ≤ H, W ≤ 9$", "$|S_i| = W$"],
      items: '[line: {H: 1..9, W: 1..9}, grid: {name: S, rows: H, columns: W, cells: ".#~", once: SG}]',
    },
    {
      name: "several tests, with a bound on their sum",
      block: [r`T / \mathrm{case}_1 / \vdots / \mathrm{case}_T`, "N / A_1 … A_N"],
      rules: ["$1 ≤ T, N, A_i ≤ 100$", "The sum of $N$ over all test cases is at most $500$."],
      samples: "1 / 2 / 4 5",
      items:
        "[line: {T: 1..100}, repeat: {times: T, sum: {N: 500}, of: [line: {N: 1..100}, list: {name: A, length: N, each: 1..100}]}]",
    },
    {
      name: "queries whose forms are in the legend",
      block: r`Q / \text{query}_1 / : / \text{query}_Q`,
      legend: ["`1 x`: add $x$.", "`2 x`: print the $x$-th."],
      rules: [
        "$1 ≤ Q ≤ 9$",
        "In queries of the first type, $0 ≤ x ≤ 99$.",
        "For queries of type $2$, $1 ≤ x ≤ Q$.",
      ],
      samples: "2 / 1 0 / 2 1",
      items:
        "[line: {Q: 1..9}, repeat: {times: Q, of: [oneOf: [line: {kind: 1, x: 0..99}, line: {kind: 2, x: 1..Q}]]}]",
    },
    {
      name: "queries whose bounds depend on a field",
      block: "Q / T_1 X_1 / : / T_Q X_Q",
      rules: [
        "$1 ≤ Q ≤ 9$",
        "$T_i$ is $1$ or $2$.",
        "If $T_i = 1$, then $0 ≤ X_i ≤ 99$.",
        "If $T_i = 2$, then $1 ≤ X_i ≤ Q$.",
      ],
      samples: "2 / 1 50 / 2 1",
      items:
        "[line: {Q: 1..9}, repeat: {times: Q, of: [oneOf: [line: {T: 1, X: 0..99}, line: {T: 2, X: 1..Q}]]}]",
    },
    {
      name: "a board in Japanese",
      ...GRID,
      rules: [
        "$H, W$ は $1$ 以上 $500$ 以下の整数",
        "$S_i$ は `.`, `#`, `S`, `G` からなる長さ $W$ の文字列である。",
        "`S` と `G` はそれぞれちょうど $1$ つずつ存在する。",
      ],
      items: '[line: {H: 1..500, W: 1..500}, grid: {name: S, rows: H, columns: W, cells: ".#", once: SG}]',
    },
    {
      name: "tests of graphs in Japanese",
      block: ["T / ケース1 / : / ケースT", EDGES.block],
      rules: [
        "$1 ≤ T, N, M ≤ 99$",
        "$1 ≤ u_i < v_i ≤ N$",
        "与えられるグラフは単純かつ連結",
        "全てのテストケースにおける $N$ の総和は $200$ 以下",
        "入力は全て整数",
      ],
      samples: `1 / ${EDGES.samples}`,
      items: `[line: {T: 1..99}, repeat: {times: T, sum: {N: 200}, of: [line: {N: 1..99, M: 1..99},
        graph: {name: G, nodes: N, edges: M, simple: true, connected: true, ordered: true}]}]`,
    },
  ])("$name", ({ items, ...statement }) => {
    const inference = infer(statement);
    expectItems(inference, items);
    expect([...inference.unread, ...inference.assumed]).toEqual([]);
  });
});

describe("what is never passed over", () => {
  const TABLE = { block: "N / A_{1,1} … A_{1,N} / : / A_{N,1} … A_{N,N}", samples: "2 / 1 2 / 3 4" };

  test.each([
    [LIST, "An answer always exists."],
    [LIST, "$A_1 = 1$"],
    [LIST, "At least one $A_i$ is odd."],
    [LIST, "$A_i$ is not prime."],
    [LIST, "$A_i ≤ 3$ unless the lamp is on."],
    [LIST, "$A$ is not sorted."],
    [LIST, "The graph is connected."],
    [TABLE, "$A_{i,j} ≠ A_{k,l}$"],
    [TABLE, "All $A_{i,j}$ are distinct."],
    [TABLE, "All $A_{ij}$ are distinct."],
    [TABLE, "The sum of all $A_{i,j}$ is at most $50$."],
    [{ ...EDGES, samples: "4 2 / 1 2 / 3 4" }, "$u_1, …, u_M, v_1, …, v_M$ are all distinct."],
    [LIST, "条件を満たす並べ方が存在する。"],
  ])("a rule that `input` cannot say is unread, and narrows nothing: %#", (statement, rule) => {
    const rules = ["All values are integers between $1$ and $9$."];
    const [plain, inference] = [rules, [...rules, rule]].map((each) => infer({ ...statement, rules: each }));
    expect(plain.unread).toEqual([]);
    expect(inference.unread).toEqual([rule.replaceAll("$", "")]);
    expect(inference.input).toEqual(plain.input);
  });

  test("a promise or a parent in the legend is unread, and the task is not", () => {
    const legend = [
      "The parent of node $i$ is $A_i$.",
      "Find two distinct nodes.",
      "It is guaranteed that there are some.",
    ];
    const { unread } = infer({ ...LIST, legend, rules: "$1 ≤ N, A_i ≤ 9$" });
    expect(unread).toEqual(["The parent of node i is A_i.", legend[2]]);
  });

  test.each([
    [EDGES, "legend", "You are given a bipartite graph."],
    [LIST, "legend", "You are given an array, and a number from the array."],
    [{ block: "S", samples: "(())" }, "input", "The line contains a regular bracket sequence."],
    [EDGES, "legend", "二部グラフが与えられます。"],
  ])("a kind of thing that is not known is unread: %#", (statement, section, words) => {
    expect(infer({ ...statement, [section]: words }).unread).toEqual([words]);
  });

  test.each(["Vertex $N$ is always reachable somehow.", "頂点 $1$ と頂点 $N$ は連結"])(
    "the cases may settle the hint in %s",
    (hint) => {
      const rules = ["$2 ≤ N, M ≤ 9$", "$1 ≤ u_i, v_i ≤ N$", hint];
      const [linked, apart] = [EDGES.samples, "4 2 / 1 2 / 2 4"].map((samples) =>
        infer({ ...EDGES, legend: "It is a graph.", rules, samples }),
      );
      expect([linked, apart].map(({ input, unread }) => [input[1].graph.connected, unread.length])).toEqual([
        [true, 1],
        [undefined, 1],
      ]);
      expect(linked.assumed).toEqual(["That the graph is connected is taken from the samples."]);
    },
  );

  test("what the legend says of the only list holds of it", () => {
    const legend = "You are given $N$ distinct integers, sorted in increasing order.";
    const { input, unread } = infer({ ...LIST, legend, rules: "$1 ≤ N, A_i ≤ 9$" });
    expect([input[1].list, unread]).toMatchObject([{ distinct: true, sorted: true }, []]);
  });

  test("a bound that a sample breaks is dropped alone, and its sentence is unread", () => {
    const inference = infer({
      block: "N K",
      rules: ["$1 ≤ N ≤ 105$", "$1 ≤ K ≤ 9$"],
      samples: ["3 2", "4000 1"],
    });
    expectItems(inference, "[line: {N: 1..4000, K: 1..9}]");
    expect(inference.unread).toEqual(["1 ≤ N ≤ 105"]);
    expect(inference.doubts).toEqual([expect.stringMatching(/^1 breaks this.*: 1 ≤ N ≤ 105$/)]);
  });

  test("what is not stated is marked as taken from the samples, in the item's comment too", () => {
    const inference = infer({
      block: "N X / a_1 b_1 / : / a_{N-1} b_{N-1}",
      rules: "$2 ≤ N ≤ 9$",
      samples: ["3 -5 / 1 2 / 1 3", "2 70 / 2 1"],
    });
    expectItems(inference, "[line: {N: 2..9, X: -5..70}, tree: {name: G, nodes: N}]");
    expect(inference.input.map((item) => inference.comments.get(item))).toEqual([
      ["N X", "2 ≤ N ≤ 9", "The range of X is taken from the samples."],
      ["a_1 b_1 / … / a_{N-1} b_{N-1}", "That the edges form a tree is taken from the samples."],
    ]);
  });

  test("the samples settle whether a series has spaces", () => {
    const rules = ["$1 ≤ N ≤ 9$", "$A_i$ is $0$ or $1$."];
    const kinds = ["2 / 0 1", "2 / 01"].map((samples) =>
      Object.keys(infer({ ...LIST, rules, samples }).input[1]),
    );
    expect(kinds).toEqual([["list"], ["string"]]);
  });
});
