import { expect, test } from "vitest";
import { matchLayout } from "../match.ts";
import { layoutsFromCases } from "./index.ts";

const term = (each) => (each ? (each.text ?? each.name ?? each.operands.map(term).join(each.operator)) : "");
const slot = ({ kind, name, text, length }) =>
  ({ literal: `'${text}'`, value: name, text: `${name}…`, list: `${name}[${term(length)}]` })[kind] ??
  `${name}<${term(length)}>`;
const part = ({ slots, forms, times, of }) =>
  slots?.map(slot).join(" ") ?? forms?.map(show).join(" | ") ?? `${term(times)}{${show(of)}}`;
const show = (layout) => layout.map(part).join(" / ");
const text = (lines) => `${lines.replaceAll("/", "\n")}\n`;

test.each([
  ["A B / C", "5 9/14", "70 2/3"],
  ["N A / B[N]", "4 10/8 1 6 3"],
  ["N / A[N-1]", "4/1 1 2", "2/1", "1"],
  ["N / A[2*N]", "1/7 8", "3/1 2 3 4 5 6"],
  ["N M / A[N*M]", "2 3/1 2 3 4 5 6", "4 1/9 9 9 9", "3 3/1 2 3 4 5 6 7 8 9"],
  ["N A[N]", "3 7 8 9", "1 40"],
  ["N / N-1{A B}", "5/1 2/1 3/3 4/3 5"],
  ["A N / N{B C}", "3 3/1 2/2 3/3 1"],
  ["N M / N{A[M]}", "2 5/1 2 3 4 5/6 7 8 9 0", "1 1/4"],
  ["N M / N{S<M>}", "2 4/..#./#..."],
  ["N M / N{S<M>}", "2 3/010/111"],
  ["N / N{A}", "3/100/250/999"],
  ["N / S<N>", "6/banana"],
  ["N / N{K A[K]}", "3/2 5 6/0/4 1 1 1 1"],
  ["N / N{A[i]}", "4/7/3 8/8 1 0/2 7 4 4"],
  ["A N / N{B C D} / M / M{E F}", "9 2/1 2 50/2 3 70/3/1 2/1 3/2 3", "4 1/1 2 8/1/3 4"],
  ["T / T{N / A[N]}", "3/1/5/4/9 8 7 6/2/30 30"],
  ["T / T{N M / N{S<M>}}", "3/1 3/..#/2 2/#./.#/3 1/././#"],
  ["T / T{N / N{K A[K]}}", "2/3/2 5 6/0/4 1 1 1 1/2/1 9/3 7 7 7"],
  ["Q / Q{'1' A | '2' B C}", "6/1 50/2 1 4/1 7/1 9/2 2 2/2 3 8"],
  ["Q / Q{'pop' | 'push' A}", "4/push 3/pop/push 9/push 1"],
  ["{A B}", "10 20/30 40", "70 80", "50 60/11 12/13 14/15 16"],
  ["{N / A[N]} / '0'", "4/7 8 9 9/1/40/5/6 6 6 6 6/2/31 7/3/5 5 9/0"],
  ["N / N{S…}", "3/the cat sat/on a/very  old mat"],
  ["8{A}", "a/b/c/d/e/f/g/h", "h/g/f/e/d/c/b/a"],
])("the cases have the layout %s", (expected, ...cases) => {
  const texts = cases.map(text);
  const layouts = layoutsFromCases(texts);
  expect(show(layouts[0])).toBe(expected);
  expect(layouts.length).toBeLessThanOrEqual(5);
  expect(layouts.every((layout) => texts.every((each) => matchLayout(layout, each)))).toBe(true);
});

test("a longer case settles what the short ones leave open", () => {
  const short = Array.from({ length: 12 }, (_, at) => text(`1/${at + 10}`));
  expect(show(layoutsFromCases(short)[0])).toBe("A / B");
  expect(show(layoutsFromCases([...short, text("4/10 20 30 40")])[0])).toBe("N / A[N]");
});

test("no cases have no layout", () => {
  expect(layoutsFromCases([])).toEqual([]);
});
