import { expect, test } from "vitest";
import { show } from "../formula/arithmetic.ts";
import { layoutOfBlock } from "./block.ts";
import { matchLayout } from "./match.ts";

function sketch(layout) {
  const slot = ({ kind, name, text, length }) =>
    text ??
    (length ? `${name}${kind === "list" ? "[]" : '""'}`.replace(/.$/, (end) => show(length) + end) : name);
  return layout
    .map((part) =>
      part.kind === "line" ? part.slots.map(slot).join(" ") : `${show(part.times)}×(${sketch(part.of)})`,
    )
    .join(" / ");
}

test.each([
  ["N K / A_1 A_2 \\ldots A_N", "N K / A[N]", "2 5/1 2"],
  ["N / A_0 ... A_{N-1} / P_2 P_3 … P_N", "N / A[N] / P[N-1]", "2/1 2/1"],
  ["N / a_1 b_1 / : / a_{N-1} b_{N-1}", "N / N-1×(a b)", "3/1 2/2 3"],
  ["N / x_1 / . / . / . / x_{2N}", "N / 2*N×(x)", "1/4/5"],
  ["H W / c_{11}c_{12}...c_{1W} / \\vdots / c_{H1}c_{H2}...c_{HW}", 'H W / H×(c"W")', "1 3/..#"],
  ["H W / A_{1,1} \\cdots A_{1,W} / \\vdots / A_{H,1} \\cdots A_{H,W}", "H W / H×(A[W])", "2 1/4/5"],
  ["x_1 y_1 x_2 y_2", "x_1 y_1 x_2 y_2", "1 2 3 4"],
  ["M / k_1 s_{1,1} … s_{1,k_1} / : / k_M s_{M,1} … s_{M,k_M}", "M / M×(k s[k])", "2/1 7/2 8 9"],
  ["K / d_1 / A_{1,1} … A_{1,d_1} / : / d_K / A_{K,1} … A_{K,d_K}", "K / K×(d / A[d])", "1/2/8 9"],
  ["N / A_{2,1} / A_{3,1} A_{3,2} / : / A_{N,1} … A_{N,N-1}", "N / N-1×(A[i])", "3/1/2 3"],
  ["N / D_{1,2} … D_{1,N} / : / D_{N-1,N}", "N / N-1×(D[N-i])", "3/1 2/3"],
  ["N / x_1 y_1 … x_N y_N", "N / N×(x y)", "2/1 2 3 4"],
  [
    "a_{1,1} a_{1,2} a_{1,3} / a_{2,1} a_{2,2} a_{2,3} / a_{3,1} a_{3,2} a_{3,3}",
    "3×(a[3])",
    "1 2 3/4 5 6/7 8 9",
  ],
  ["N / a1 b1 / ... / aN-1 bN-1 / T1 T2 ... TN", "N / N-1×(a b) / T[N]", "2/1 2/3 4"],
  ["H W / c1,1c1,2...c1,W / : / cH,1cH,2...cH,W", 'H W / H×(c"W")', "1 3/..#"],
  ["N / D11 D12 ... D1N / : / DN1 DN2 ... DNN", "N / N×(D[N])", "1/5"],
  [
    "N / x_{(1,1)} … x_{(1,N)} / : / x_{(i,1)} … x_{(i,N)} / : / x_{(N,1)} … x_{(N,N)}",
    "N / N×(x[N])",
    "1/5",
  ],
  ["H W / s_11 s_12 ... s_1W / : / s_H1 s_H2 ... s_HW", "H W / H×(s[W])", "1 2/5 6"],
  ["S_i S_j / T_1 / T_2 / : / T_{10}", "S_i S_j / 10×(T)", "1 2/1/2/3/4/5/6/7/8/9/10"],
  ["N M / v_{1,1} / : / v_{1,N} / v_{2,1} / : / v_{2,M}", "N M / N×(v_1) / M×(v_2)", "1 2/5/6/7"],
  ["2 l r", "2 l r", "2 5 6"],
])("%s", (block, expected, text) => {
  const layout = layoutOfBlock(block.replaceAll(" / ", "\n"));
  expect(sketch(layout)).toBe(expected);
  const lines = `${text.replaceAll("/", "\n")}\n`;
  expect(
    [lines, `${lines}1\n`, lines.replace(/\S+\n$/, "")].map((each) => matchLayout(layout, each)),
  ).toEqual([true, false, false]);
});
