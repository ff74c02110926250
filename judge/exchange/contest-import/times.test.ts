import { expect, test } from "vitest";
import { lengthText, parseLength, parseStart } from "./times.ts";

test.for([
  ["5:00:00", 1, "5h"],
  ["+1:30:05.000", 1, "1h30m5s"],
  ["4:30", 1, "4h30m"],
  ["18000", 1, "5h"],
  ["20", 60, "20m"],
  ["0:20:00", 60, "20m"],
  ["0", 60, "0m"],
] as const)("the length %s", ([text, bareSeconds, written]) => {
  expect(lengthText(parseLength(text, bareSeconds))).toBe(written);
});

test.for(["", "-1:00:00", "1:60:00", "five"])("%j is no length", (text) => {
  expect(parseLength(text, 1)).toBeUndefined();
});

test.for([
  ["2014-06-25T10:00:00+01", "2014-06-25T10:00:00+01:00"],
  ["2014-06-25T10:00:00.000-0330", "2014-06-25T10:00:00-03:30"],
  ["2014-06-25 10:00 Z", "2014-06-25T10:00:00Z"],
  ["2014-06-25 10:00:00 Europe/Amsterdam", "2014-06-25T10:00:00+02:00"],
  ["2024-03-31 01:30:00 Europe/Amsterdam", "2024-03-31T01:30:00+01:00"],
  ["2014-06-25 10:00:00 Nowhere/Town", undefined],
  ["2014-02-30T10:00:00Z", undefined],
  ["tomorrow", undefined],
])("the start %s", ([text, start]) => {
  expect(parseStart(text)?.start).toBe(start);
});

test("a start with no zone is in UTC, and says so", () => {
  expect(parseStart("2014-06-25 10:00:00")).toEqual({ start: "2014-06-25T10:00:00Z", hasZone: false });
});
