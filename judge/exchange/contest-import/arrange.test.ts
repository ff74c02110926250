import { expect, test } from "vitest";
import { arrange } from "./arrange.ts";

function arranged(list, packages) {
  const found = packages.map((each) => ({ folder: "", name: each.from.replace(".zip", ""), ...each }));
  const listed = list.map((each) => ({ place: {}, ...each }));
  return arrange(listed, found, () => {}).map(
    ({ label, name, source }) => `${label} ${name} ${source?.from}`,
  );
}

test("without a list, packages go by their names", () => {
  expect(arranged([], [{ from: "p10" }, { from: "p2", ownId: "other" }])).toEqual(["A p2 p2", "B p10 p10"]);
});

test("a package's own label gives its place, and no other gets that", () => {
  const packages = [
    { from: "a" },
    { from: "b", label: "AA" },
    { from: "p7.zip", label: "A", ownId: "sum" },
    { from: "q", label: "not fit" },
  ];
  expect(arranged([], packages)).toEqual(["A sum p7.zip", "B a a", "D q q", "AA b b"]);
});

test("folders that are called by letters keep them", () => {
  expect(arranged([], [{ from: "A" }, { from: "C1", ownId: "sum" }])).toEqual(["A A A", "C1 sum C1"]);
});

test("a listed problem is found by its address, its id or its label, and an id comes before a label", () => {
  const list = [
    { name: "lost", label: "B" },
    { name: "b", label: "X" },
    { name: "sum", url: "u/sum" },
    { name: "gap", label: "D" },
  ];
  const packages = [
    { from: "B" },
    { from: "sum", url: "v/sum" },
    { from: "sum-2", url: "u/sum" },
    { from: "D.zip" },
  ];
  expect(arranged(list, packages)).toEqual(["B lost undefined", "X b B", "C sum sum-2", "D gap D.zip"]);
});
