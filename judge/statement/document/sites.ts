// Where the judges' sites keep a statement and its title. A name is an id after #, or a class after a dot.
import { titleFrom } from "../sections/facts.ts";
import { roleOf } from "../sections/roles.ts";
import { findAll, hasClass, textOf, type Element } from "./html-tree.ts";

/** The first that a page has is taken. */
const STATEMENTS = [
  "#task-statement", // AtCoder
  ".problem-statement", // Codeforces
  ".problembody", // Kattis
  "#problem-body", // SPOJ and BOJ
  "#problem-statement", // CodeChef
  "#probtext-text", // USACO
  ".content-description", // DMOJ
  "[description_content]", // LeetCode
  ".md", // CSES
  "main",
  "#content", // yukicoder
];
const TITLES = ["#problem-name", "#problem_title"];

function first(root: Element, selector: string): Element | undefined {
  const name = selector.slice(1);
  const matches = (each: Element): boolean => {
    if (selector[0] === "#") return each.attributes.id === name;
    if (selector[0] === "[") return `${each.attributes["data-track-load"]}]` === name;
    return selector[0] === "." ? hasClass(each, name) : each.name === selector;
  };
  return findAll(root, matches).at(0);
}

const lineOf = (element: Element | undefined): string =>
  element ? textOf(element).slice(0, 1000).replace(/\s+/g, " ").trim() : "";

/** AtCoder has both languages in one page. */
function dropJapanese(root: Element): void {
  if (lineOf(first(root, ".lang-en")) === "") return;
  for (const each of findAll(root, (one) => hasClass(one, "lang-ja"))) each.children.length = 0;
}

/** A page with a site's frame has the site's name in its `title`, and often in its `h1` too. */
function titleOf(root: Element): string {
  const own = TITLES.map((selector) => lineOf(first(root, selector))).find((text) => text !== "");
  if (own) return own.replace(/^[A-Z\d_]+ - /, "");
  const tab = lineOf(first(root, "title"));
  const headings = findAll(root, ({ name }) => /^h[1-3]$/.test(name))
    .slice(0, 50)
    .map(lineOf);
  const named = headings.find((text) => /^Problem \w+[.:] \S/.test(text));
  const inTab = headings.find((text) => text !== "" && !roleOf(text) && titleFrom(tab)?.startsWith(text));
  return named ?? inTab ?? tab;
}

export function statementIn(root: Element): { body: Element; title: string } {
  dropJapanese(root);
  const hasBlocks = first(root, "pre") !== undefined;
  const body = STATEMENTS.map((selector) => first(root, selector)).find(
    (each) =>
      each && lineOf(each) !== "" && (!hasBlocks || each.attributes["data-track-load"] || first(each, "pre")),
  );
  const header = body && hasClass(body, "problem-statement") ? first(body, ".header") : undefined;
  if (!header) return { body: body ?? root, title: titleOf(root) };
  // Codeforces runs a label and its value together. The limits are written again with the title.
  const title = lineOf(first(header, ".title"));
  return { body: { ...body!, children: body!.children.filter((each) => each !== header) }, title };
}
