import { expect, test } from "vitest";
import { bandsOf } from "./spread.ts";

test("every mark is in one band, and only full marks are in the last", () => {
  expect(bandsOf([0, 0.29, 0.3, 0.7 - 0.4, 0.999, 1], 1)).toEqual([1, 0, 1, 2, 0, 0, 0, 0, 0, 1, 1]);
});
