// A saved page, or a part of one, as Markdown.
import { limitsIn, titleFrom } from "../sections/facts.ts";
import { roleOf } from "../sections/roles.ts";
import { addInline, flatText, markdownOf, type Piece } from "./html-inline.ts";
import { findAll, hasClass, parsePage, textOf, type Element, type Node } from "./html-tree.ts";
import { SHORTENED } from "./shorten.ts";
import { statementIn } from "./sites.ts";
import { escapeStart, escapeText, fence, table, type Document } from "./write.ts";

const BLOCKS = new Set(
  "p div section article main header blockquote center dl dt dd figure figcaption details summary address hr form fieldset caption tr td th".split(
    " ",
  ),
);

function levelOf(element: Element): number | undefined {
  if (/^h[1-6]$/.test(element.name)) return Number(element.name[1]);
  return hasClass(element, "section-title") ? 2 : undefined;
}

class Writer {
  readonly blocks: string[] = [];
  #pieces: Piece[] = [];
  #indent = "";
  /** The next block starts an entry of a list with this. */
  #bullet = "";

  #add(block: string): void {
    if (block === "") return;
    const first = this.#indent.slice(this.#bullet.length) + this.#bullet;
    this.blocks.push(first + (this.#indent ? block.replaceAll("\n", `\n${this.#indent}`) : block));
    this.#bullet = "";
  }

  flush(): void {
    if (this.#pieces.length === 0) return;
    const lines = markdownOf(this.#pieces).split("\n");
    this.#pieces = [];
    const text = lines.map((line) => escapeStart(line.replace(/ {2,}/g, " ").trim())).join("\n");
    for (const paragraph of text.split(/\n{2,}/)) this.#add(paragraph.trim().replaceAll("\n", "  \n"));
  }

  #heading(element: Element, level: number): void {
    const [first = "", ...rest] = blocksOf(element.children);
    const text = first.replace(/\s+/g, " ").replaceAll("**", "");
    if (text !== "") this.#add(`${"#".repeat(level)} ${text}`);
    for (const block of rest) this.#add(block);
  }

  #list({ name, children }: Element): void {
    const outer = this.#indent;
    let number = 0;
    for (const child of children) {
      if (typeof child !== "string" && child.name === "li") {
        this.flush();
        this.#bullet = name === "ol" ? `${++number}. ` : "- ";
        if (outer.length < 20) this.#indent = outer + " ".repeat(this.#bullet.length);
      }
      this.write(child);
    }
    this.flush();
    [this.#indent, this.#bullet] = [outer, ""];
  }

  /** Samples that stand side by side are written one after the other, each under its column's heading. */
  #table(element: Element): void {
    const rows = findAll(element, ({ name }) => name === "tr").map((row) =>
      findAll(row, ({ name }) => name === "td" || name === "th").map((cell) => blocksOf(cell.children)),
    );
    const isPlain = (cell: string[]): boolean => cell.length < 2 && !/^#|\n/.test(cell[0] ?? "");
    if (rows.every((row) => row.every(isPlain)))
      return this.#add(table(rows.map((row) => row.map((cell) => cell[0] ?? ""))));
    let labels: string[][] = [];
    for (const [at, row] of rows.entries()) {
      const isHead = row.length > 1 && row.every(isPlain) && rows[at + 1]?.length === row.length;
      if (isHead && (at === 0 || row.some((cell) => /\p{L}{2}/u.test(cell[0] ?? "")))) labels = row;
      else
        for (const block of row.flatMap((cell, column) => [...(labels[column] ?? []), ...cell]))
          this.#add(block);
    }
  }

  write(node: Node): void {
    if (typeof node === "string") return void addInline(this.#pieces, node);
    const { name, children } = node;
    if (name === "title") return;
    const level = levelOf(node);
    if (!level && !BLOCKS.has(name) && !/^(pre|ul|ol|li|table)$/.test(name)) {
      const marks = addInline(this.#pieces, node);
      if (!marks) return;
      const pieces = this.#pieces;
      const start = marks[0] ? pieces.push({ kind: "markdown", text: marks[0] }) : 0;
      for (const child of children) this.write(child);
      if (start > 0 && pieces === this.#pieces) pieces.push({ kind: "markdown", text: marks[1] });
      return;
    }
    this.flush();
    if (level) this.#heading(node, level);
    else if (name === "pre") this.#add(fence(preformatted(node)));
    else if (name === "ul" || name === "ol") this.#list(node);
    else if (name === "table") this.#table(node);
    else for (const child of children) this.write(child);
    this.flush();
  }
}

/** A browser does not show a line break that directly follows the tag. */
function preformatted({ children }: Element): string {
  const text = flatText(children).replaceAll("\u00a0", " ");
  return text.replace(/^[ \t]*\n/, "");
}

function blocksOf(nodes: readonly Node[]): string[] {
  const writer = new Writer();
  for (const node of nodes) writer.write(node);
  writer.flush();
  return writer.blocks;
}

export function blocksOfHtml(html: string): string[] {
  return blocksOf(parsePage(html).root.children);
}

/** The words of neighbouring elements are kept apart. */
function wordsOf(node: Node): string {
  return typeof node === "string" ? node : node.name === "pre" ? "" : node.children.map(wordsOf).join(" ");
}

/** A site shows the limits outside the statement, perhaps in a table. */
function limitLines(root: Element, blocks: readonly string[]): string[] {
  const columns = findAll(root, ({ name }) => name === "table").map((each) => {
    const [heads, cells] = ["th", "td"].map((tag) => findAll(each, ({ name }) => name === tag));
    return heads
      .slice(0, cells.length)
      .map((head, at) => `${textOf(head)} ${textOf(cells[at])}`)
      .join(" ");
  });
  const { timeMs, memoryMiB } = limitsIn(`${columns.join(" ")} ${wordsOf(root)}`.replace(/\s+/g, " "));
  const own = limitsIn(blocks.join("\n").replaceAll("*", ""));
  return [
    ...(timeMs && !own.timeMs ? [`Time limit: ${timeMs / 1000} s`] : []),
    ...(memoryMiB && !own.memoryMiB ? [`Memory limit: ${memoryMiB} MB`] : []),
  ];
}

export function fromHtml(html: string): Document {
  // DMOJ has its formulas between tildes.
  const isDmoj = html.includes("content-description");
  const { root, isWhole } = parsePage(isDmoj ? html.replace(/~([^~<>\n]{1,200})~/g, "\\($1\\)") : html);
  const { body, title } = statementIn(root);
  const blocks = blocksOf(body.children);
  const name = titleFrom(title);
  const firstSection = blocks.findIndex((block) => roleOf(block.replace(/^#+ /, "")));
  const opening = blocks.slice(0, firstSection < 0 ? undefined : firstSection);
  const headings = opening.map((block) => /^#+ (.*)/.exec(block)?.[1] ?? "");
  const same = headings.findIndex((text) => text !== "" && titleFrom(text) === name);
  const own = same < 0 ? opening.findIndex((block) => block.startsWith("# ")) : same;
  // What stands before a page's title is the site's.
  const heading = own < 0 ? (name ? [`# ${escapeText(name)}`] : []) : [`# ${headings[own]}`];
  const rest = title ? blocks.slice(own + 1) : blocks.filter((_, at) => at !== own);
  return {
    markdown: [...heading, ...limitLines(root, rest), ...rest].join("\n\n"),
    doubts: isWhole ? [] : [SHORTENED],
  };
}
