// Each test adds one sentence to a statement that is read in full, and looks at what changes.
import { describe, expect, test } from "vitest";
import { inferInput } from "../infer.ts";

const r = String.raw;
const passages = (kind, texts) => texts.map((text) => ({ kind, text: text.replaceAll(" / ", "\n") }));

const LISTS = {
  blocks: ["N K / A_1 … A_N / B_1 … B_N"],
  rules: ["$1 ≤ N, K ≤ 99$", "$0 ≤ A_i, B_i ≤ 999$"],
  sample: "3 2 / 2 4 6 / 3 5 7",
};
const TABLE = {
  blocks: ["N / A_{1,1} … A_{1,N} / : / A_{N,1} … A_{N,N}"],
  rules: ["$1 ≤ N ≤ 99$", "$0 ≤ A_{i,j} ≤ 9$"],
  sample: "2 / 0 1 / 2 3",
};
const WORDS = {
  blocks: ["S / T"],
  rules: ["$1 ≤ |S|, |T| ≤ 99$", "$S$ and $T$ consist of lowercase English letters."],
  sample: "abc / bca",
};
const GRID = {
  blocks: ["H W / S_1 / : / S_H"],
  rules: ["$1 ≤ H, W ≤ 99$", "$S_i$ is a string of length $W$ consisting of `.`, `#` and `@`."],
  sample: "2 3 / @.# / #..",
};
const EDGES = {
  blocks: ["N M / u_1 v_1 / : / u_M v_M"],
  rules: ["$1 ≤ N, M ≤ 99$", "$1 ≤ u_i, v_i ≤ N$"],
  legend: ["There are $M$ roads."],
  sample: "3 2 / 1 2 / 2 3",
};
const QUERIES = {
  blocks: ["Q / query_1 / : / query_Q", "1 x", "2 x", "3 x"],
  rules: ["$1 ≤ Q, x ≤ 99$"],
  sample: "3 / 1 2 / 2 4 / 3 1",
};
const TESTS = {
  blocks: ["T / case_1 / : / case_T", "N / A_1 … A_N"],
  rules: ["$1 ≤ T, N, A_i ≤ 99$"],
  sample: "1 / 2 / 4 5",
};

function read({ blocks, rules, legend = [], sample }, added = {}) {
  const more = (section) => [added[section] ?? []].flat();
  const statement = {
    legend: passages("text", [...legend, ...more("legend")]),
    input: [...passages("block", blocks), ...passages("text", more("input"))],
    constraints: passages("text", [...rules, ...more("rule")]),
    output: [],
  };
  const bytes = Buffer.from(`${sample.replaceAll(" / ", "\n")}\n`);
  const cases = [{ name: "1", bytes, size: bytes.length }];
  const { input, unread, assumed } = inferInput({ statement, cases, casesAre: "samples" });
  return { items: JSON.stringify(input).replaceAll('"', ""), warnings: [...unread, ...assumed] };
}

const rows = (statement, section, sentences) =>
  sentences.map((each) => [...[each].flat(), section, statement]);

describe("a sentence that `input` cannot say", () => {
  test.each([
    ...rows(LISTS, "rule", [
      "$1 ≤ A_i$ $(2 ≤ i ≤ N)$",
      "$A_i ≤ 9$ $(1 ≤ i < N)$",
      "$A_i ≤ 9$ for $i = 1, 2$",
      "If $i > K$, $A_i ≤ 9$.",
      "$A_i ≠ A_j$ $(1 ≤ i < j ≤ K)$",
      "$A_1, …, A_K$ are distinct.",
      "$A_1 < A_2 < … < A_K$",
      "$2 = A_1 < A_2 < … < A_N$",
      r`$\sum_{i=1}^{K} A_i ≤ 99$`,
      "$K ≥ N/2 - 1$",
      "$(N, K) ≠ (1, 1), (2, 2)$",
    ]),
    ...rows(TABLE, "rule", ["$A_{i,j} ≤ 5$ $(i ≠ j)$", "$A_{i,j} ≤ 5$ $(1 ≤ i < j ≤ N)$"]),
  ])(
    "is unread where it holds for only some elements, or would be rounded: %s",
    (text, section, statement) => {
      expect(read(statement, { [section]: text }).warnings).toHaveLength(1);
    },
  );

  test.each([
    ...rows(LISTS, "rule", [
      "There is an $i$ such that $A_i ≤ 9$.",
      "For each $1 ≤ i ≤ K$, there is an integer $1 ≤ j ≤ N$ such that $A_j = i$.",
      "$A$ contains an even number.",
      "$A$ has at most $20$ distinct values.",
      "At least $2$ elements of $A$ are positive.",
      "The number of elements of $A$ is at most $20$.",
      "The minimum of $A_i$ is at most $20$.",
      "Adjacent elements of $A$ are distinct.",
      "$K$ cannot be greater than $1$.",
      "There is a test case with $N ≤ 50$.",
      "For $30$ points, $N ≤ 50$.",
      "$N ≤ 50$ $(K = 2)$",
      "If $K = 2$, $N ≤ 50$, and if $K = 3$, $N ≤ 20$.",
      "$N ≤ 50$ and $K ≤ 5$, or $N ≤ 5$.",
      "$N/K ≤ 2$",
      "$N ≤ 2^i$",
      "The positive $A_i$ are distinct.",
      "There is an even element in $A$.",
      "$N$ and $K$ are $3$ and $2$, respectively.",
      "$0$ 以外の $A_i$ は相異なる",
      r`$K \mid A_i$`,
      r`$\prod_{i=1}^N A_i ≤ 500$`,
      "$A_1 - A_2 + … + A_N ≤ 500$",
      "$N$ または $K$ は偶数",
      "ある $i$ について $A_i ≤ 9$",
      "$A$ の要素数は $20$ 以下",
      "$N ≤ 50$ (30点)",
    ]),
    ...rows(TABLE, "rule", ["The elements of $A$ are distinct.", "The sum of $A$ is at most $50$."]),
    ...rows(WORDS, "rule", ["$S_i ≠ T_i$", "The $1$-st character of $S$ is `a`."]),
    ...rows(EDGES, "legend", ["You are given a bipartite graph."]),
    ...rows(QUERIES, "rule", ["In queries of type $1$, $x ≤ 9$, and in queries of type $2$, $x ≤ 5$."]),
  ])("is unread, and narrows nothing: %s", (text, section, statement) => {
    const { items, warnings } = read(statement, { [section]: text });
    expect(warnings).toHaveLength(1);
    expect(items).toBe(read(statement).items);
  });
});

describe("a sentence that is read in full", () => {
  test.each([
    ...rows(LISTS, "rule", [
      ["$A_i < A_{i+1}$ $(1 ≤ i < N)$", "distinct:true,sorted:true"],
      ["$A_j ≥ A_i$ if $i < j$", "sorted:true"],
      [r`$i ≠ j \Rightarrow A_i ≠ A_j$`, "distinct:true"],
      ["$N ≤ 50$ for $K = 2$.", "require:not K == 2 or N <= 50"],
      [r`$K ≤ \frac{N(N-1)}2$`, "K:1..min(99, N*(N-1)/2)"],
    ]),
    ...rows(GRID, "rule", [
      ["$S_i$ contains at least one `#`.", "length:W,count:{#:1..W}"],
      ["The grid has at least one `#`.", "count:{#:1..H*W}"],
    ]),
    ...rows(QUERIES, "rule", [
      [
        "For queries of types $1$ and $2$, $x ≤ 9$.",
        "x:1..9}},{line:{kind:2,x:1..9}},{line:{kind:3,x:1..99}",
      ],
    ]),
    ...rows(TESTS, "rule", [["The sum of $A_i$ in each test case is at most $50$.", "each:1..99,sum:0..50"]]),
    ...rows(LISTS, "legend", [
      ["You are given a non-decreasing sequence $A$.", "sorted:true"],
      ["Here, $K ≤ N$.", "K:1..N"],
      ["素数 $K$ が与えられます。", "require:prime(K)"],
    ]),
    ...rows(EDGES, "legend", [["There are no self-loops or multiple edges.", "simple:true"]]),
    ...rows(GRID, "rule", [
      ["There is exactly one $(i, j)$ such that $S_{i,j} =$ `@`.", "once:@"],
      ["盤面には `#` が $1$ 個以上含まれる", "count:{#:1..H*W}"],
    ]),
    ...rows(WORDS, "rule", [
      ["$S$ is a length-$3$ string.", "length:3"],
      ["$S$ と $T$ の長さは等しい", "len(S)"],
    ]),
    ...rows(
      { ...LISTS, blocks: ["A_1 / A_2 / A_3"], rules: ["$1 ≤ A_i ≤ 9$"], sample: "1 / 2 / 3" },
      "rule",
      [["$A_1$, $A_2$ and $A_3$ are distinct.", "distinct:A"]],
    ),
    ...rows({ ...TESTS, rules: ["$1 ≤ T, N$", "$1 ≤ A_i ≤ 9$"] }, "rule", [
      ["$1$ つの入力ファイルにおいて $N$ の総和は $500$ 以下", "T:1..500"],
    ]),
    ...rows({ blocks: ["n"], rules: ["$1 ≤ n ≤ 9$"], sample: "3 / 4 / 0" }, "input", [
      ["データセットの数は $50$ を超えない。", "times:1..50"],
    ]),
    ...rows(EDGES, "input", [[r`$i \neq j \Rightarrow u_i \neq u_j$`, "distinct:u"]]),
    ...rows({ ...LISTS, blocks: [...LISTS.blocks, "1 ≤ K ≤ 5 / 1 ≤ N ≤ 5"] }, "input", [
      ["入力はすべて整数", "N:1..5,K:1..5"],
    ]),
    ...rows(
      {
        blocks: ["W / S c"],
        rules: ["$1 ≤ W ≤ 9$", "$c$ is a lowercase English letter."],
        sample: "2 / a1 b",
      },
      "input",
      [
        [
          "$S$ は英小文字(a-z)と数字(0-9)からなる長さ $W$ の文字列です。",
          "S:{chars:a-z0-9,length:W},c:{chars:a-z,length:1}",
        ],
      ],
    ),
    ...rows({ ...TESTS, blocks: ["T / record_1 / : / record_T", TESTS.blocks[1]] }, "input", [
      ["各情報は次の形式で与えられる。", "of:[{line:{N:1..99}}"],
    ]),
    ...rows(LISTS, "rule", [["$K$ is $2$ and $N$ is $3$.", "N:3,K:2"]]),
    ...rows({ ...EDGES, rules: [...EDGES.rules, "グラフは単純"] }, "legend", [
      ["道はすべて一方通行です。", "directed:true,simple:true"],
    ]),
    ...rows({ ...GRID, rules: ["$1 ≤ H, W ≤ 9$", "$|S_i| = W$"], sample: "2 3 / S.. / ..G" }, "rule", [
      ["S_i は S, G, ., # のいずれかの文字からなる。S, G は 1 つずつ存在する。", "cells:.#,once:SG"],
      ["S_i consists of S, G, # and .. Each of S and G occurs exactly once.", "cells:.#,once:SG"],
    ]),
    ...rows(QUERIES, "rule", [
      ["If the query is in the second or third format, $x ≤ 9$.", "kind:1,x:1..99}},{line:{kind:2,x:1..9}"],
    ]),
  ])("gives its rule: %s", (text, part, section, statement) => {
    const { items, warnings } = read(statement, { [section]: text });
    expect(items).toContain(part);
    expect(warnings).toEqual([]);
  });

  test.each([
    ...rows(LISTS, "input", [
      "$K = 2$ means that the lamp is off.",
      "$K = 2$ は赤を表す。",
      "$N$ はカードの枚数である。",
    ]),
    ...rows(LISTS, "rule", ["入力に含まれる値は全て整数である"]),
    ...rows(LISTS, "legend", [
      "Count the subsequences that satisfy the following. The elements of $A$ are distinct.",
      "Under the constraints, it is guaranteed that the answer is an integer below $10^9$.",
    ]),
    ...rows(EDGES, "legend", ["A tree is a connected acyclic graph.", "連結でないグラフが与えられます。"]),
  ])("may say nothing of the input: %s", (text, section, statement) => {
    expect(read(statement, { [section]: text })).toEqual({ items: read(statement).items, warnings: [] });
  });
});
