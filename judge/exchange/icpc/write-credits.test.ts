import { expect, test } from "vitest";
import { collectRemarks } from "../remarks.ts";
import { creditKeys } from "./write-credits.ts";

function written(own, format = "legacy" as const) {
  const { remarks, remark } = collectRemarks();
  const problem = { authors: ["Ann"], license: undefined, rightsOwner: undefined, source: undefined, ...own };
  return { ...creditKeys(problem, format, remark), listed: remarks.map(({ what }) => what) };
}

test.for([
  ["CC-BY-SA-4.0", "cc by-sa"],
  ["CC0 1.0", "cc0"],
  ["Public Domain", "public domain"],
  ["CC BY 3.0", undefined],
  ["CC BY-NC", undefined],
])("the licence %s is %s in a package", ([given, license]) => {
  expect(written({ license: given })).toEqual({ author: "Ann", license, listed: license ? [] : ["license"] });
});

test("a licence needs an owner, and the public domain has none", () => {
  expect(written({ authors: [], license: "cc by" })).toEqual({ listed: ["license"] });
  expect(written({ authors: [], license: "public domain", rightsOwner: "Bo" })).toEqual({
    license: "public domain",
    listed: ["rightsOwner"],
  });
});

test("legacy says where it would split a name", () => {
  expect(written({ authors: ["Ann", "Bo, Jr."] })).toEqual({ author: "Ann, Bo, Jr.", listed: ["author"] });
});
