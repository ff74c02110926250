import { expect, test } from "vitest";
import { unevenPace } from "./runner.ts";

test("workers that differ much in speed are named", () => {
  const paced = (...times) => unevenPace(times.map((paceMs, at) => ({ name: `w${at}`, paceMs })));
  expect([paced(), paced(10), paced(10, 14)]).toEqual([undefined, undefined, undefined]);
  expect(paced(12, 25, 10)).toContain("w1 takes 2.5 times as long as w2");
});
