// The manual's shape is checked, and its links are followed. long/manual.test.ts runs its examples.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { anchorOf, blocksOf, PAGES, PARTS, textOf } from "./manual-support.ts";
import { REPOSITORY } from "./support.ts";

const exists = (path) => existsSync(join(REPOSITORY, path));
const proseOf = (path) => textOf(path).replace(/^```[^]*?^```$|`![^`\n]*`/gm, "");
const anchorsOf = (path) => Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, title]) => anchorOf(title));

/** A page's last table is its list, and each row starts with a link. */
function listedIn(path) {
  const table = textOf(path)
    .match(/(?:^\|.*\n)+/gm)
    .at(-1);
  return Array.from(table.matchAll(/^\| \[[^\]]*\]\(([^)]*)\)/gm), ([, file]) => file);
}

test("no page lies outside the parts", () => {
  expect(readdirSync(join(REPOSITORY, "docs")).sort()).toEqual(
    [...PARTS, "examples", "problem.schema.json", "contest.schema.json"].sort(),
  );
});

test("the README lists the parts in order", () => {
  expect(listedIn("README.md")).toEqual(PARTS.map((part) => `docs/${part}/README.md`));
});

test.for(PARTS)("the part %s lists each of its pages once", (part) => {
  const pages = PAGES.filter((page) => dirname(page) === `docs/${part}`).map((page) => basename(page));
  expect([...listedIn(`docs/${part}/README.md`), "README.md"].sort()).toEqual(pages.sort());
});

test("every page starts with commands", () => {
  expect(PAGES.filter((page) => blocksOf(page)[0]?.language !== "sh")).toEqual([]);
});

test.for(["README.md", "CHANGELOG.md", ...PAGES])("every link of %s leads somewhere", (path) => {
  const broken = [...proseOf(path).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, file, anchor]) => {
      const target = file === "" ? path : join(dirname(path), file);
      // A link to a heading that comes twice would lead to the first, whichever was meant.
      return !exists(target) || (anchor && anchorsOf(target).filter((one) => one === anchor).length !== 1);
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("every path in docs/ that the code names exists", () => {
  const named = ["judge", "scripts", "problems", ".ci"]
    .flatMap((folder) => readdirSync(join(REPOSITORY, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(REPOSITORY.length + 1))
    .flatMap((file) =>
      Array.from(textOf(file).matchAll(/\bdocs\/[\w./-]*\.(?:md|json)\b/g), ([path]) => ({ file, path })),
    );
  expect(named).not.toEqual([]);
  expect(named.filter(({ path }) => !exists(path))).toEqual([]);
});
