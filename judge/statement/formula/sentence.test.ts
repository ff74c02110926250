import { expect, test } from "vitest";
import { plus, show } from "./arithmetic.ts";
import { sentencesOf } from "./sentence.ts";

function piecesOf(text) {
  return sentencesOf(text)
    .flatMap(({ marks, marked }) => marks.in(marked))
    .map(({ term, chain, literal }) => {
      if (!chain) return term ? show(term) : `\`${literal}\``;
      return chain.sides
        .map(
          (side, at) => side.map(show).join(", ") + (at < chain.signs.length ? ` ${chain.signs[at]} ` : ""),
        )
        .join("");
    });
}

test.each([
  [String.raw`$1 \leq N \leq 2 \times 10^5$`, ["1 ≤ N ≤ 2e5"]],
  ["1 ≦ N ≦ 2·10⁵", ["1 ≤ N ≤ 2e5"]],
  ["`1 <= n <= 200,000`", ["1 ≤ n ≤ 2e5"]],
  [String.raw`$1$ $≤$ $N$ $≤$ $200$ $000$`, ["1 ≤ N ≤ 2e5"]],
  [String.raw`$0 \lt x \le 2.5 \cdot 10^{5}$`, ["0 < x ≤ 250000"]],
  [String.raw`$N \le 200\,000 (= 2 \times 10^5)$`, ["N ≤ 2e5"]],
  [String.raw`$1 \le K, W_i \le 10^9+7$`, ["1 ≤ K, W_{i} ≤ 1e9+7"]],
  ["1 ≤ n ≤ 100, 1 ≤ m ≤ 200", ["1 ≤ n ≤ 100", "1 ≤ m ≤ 200"]],
  ["$1 ≤ a, b ≤ N, a ≠ b$", ["1 ≤ a, b ≤ N", "a ≠ b"]],
  [String.raw`$M \le \min\left(\frac{N(N-1)}{2}, 10^5\right)$`, ["M ≤ min(N*(N-1)/2, 1e5)"]],
  [String.raw`$|x_i| \le 1000\ (1 \le i \le N)$`, ["abs(x_{i}) ≤ 1000", "1 ≤ i ≤ N"]],
  [String.raw`For each $i$, $1 \le A_i$`, ["i", "1 ≤ A_{i}"]],
  [String.raw`$a_1, a_2, \ldots, a_n$`, ["series(a_{1}, a_{n})"]],
  [String.raw`$\sum_{i=1}^{N} c_i \le 10$`, ["sum(c_{i}) ≤ 10"]],
  ["a line with a and b", ["a", "b"]],
  ["either `<` or '>'", ["`<`", "`>`"]],
])("%s", (text, pieces) => {
  expect(piecesOf(text)).toEqual(pieces);
});

test("a sentence ends at a full stop, but not at one in a formula, a literal or an abbreviation", () => {
  const text = "A cell is `.` or `#`, i.e. N. It costs $0.5$. 整数である。次の行";
  expect(sentencesOf(text).map(({ words }) => words)).toEqual([
    "A cell is `.` or `#`, i.e. N.",
    "It costs 0.5.",
    "整数である。",
    "次の行",
  ]);
});

test("a bound next to a round number is written as a person would", () => {
  const below = (text) => show(plus(sentencesOf(text)[0].marks.terms(sentencesOf(text)[0].marked)[0], -1));
  expect(["$100$", "$2^{60}$", "$998244353$", "$10^9+7$", "$N+1$"].map(below)).toEqual([
    "99",
    "2^60-1",
    "998244352",
    "1e9+6",
    "N",
  ]);
});

test.each(["(", "|", "{", "a_", "-", "2^", "(a,", "Σ"])(
  "a formula of nothing but %s is read, and not for ever",
  (start) => {
    expect(sentencesOf(`$${start.repeat(1000)}x$`)).toHaveLength(1);
  },
);
