import { expect, test } from "vitest";
import { scoreOfCases } from "./score.ts";

const sample = (verdict, more = {}) => ({ name: "sample/1", verdict, ...more });
const secret = (verdict, more = {}) => ({ name: "cases/a", verdict, ...more });
const UNCHECKED = { limitsOnly: true };

test.for([
  [[sample("AC"), secret("WA")], 0],
  [[sample("AC"), secret("AC"), secret("WA")], 50],
  [[sample("WA"), secret("AC")], 50],
  [[sample("AC"), sample("WA")], 50],
  [[sample("AC", { share: 0.5 }), secret("AC"), secret("AC", { share: 0.5 })], 60],
  [[sample("AC", { points: 9 }), secret("AC", { points: 4 }), secret("AC", { points: 2 })], 6],
  [[sample("WA"), secret("AC", { points: 4 })], 2],
  [[sample("AC"), secret("WA"), secret("AC", UNCHECKED)], 0],
  [[sample("AC"), secret("AC"), secret("TLE", UNCHECKED)], 50],
  [[sample("WA"), secret("AC", UNCHECKED)], 0],
  [[secret("AC", UNCHECKED)], 100],
])("%j scores %d", ([results, score]) => {
  expect(scoreOfCases(results as never)).toBe(score);
});
