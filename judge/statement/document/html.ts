// A saved page, or a part of one, as Markdown.
import { addInline, flatText, markdownOf, type Piece } from "./html-inline.ts";
import { findAll, hasClass, parsePage, textOf, type Element, type Node } from "./html-tree.ts";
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

/** AtCoder has both languages in one page. */
function dropJapanese(root: Element): void {
  const hasEnglish = findAll(root, (each) => hasClass(each, "lang-en")).some((each) => textOf(each).trim());
  if (hasEnglish)
    for (const each of findAll(root, (one) => hasClass(one, "lang-ja"))) each.children.length = 0;
}

export function fromHtml(html: string): Document {
  const { root, isWhole } = parsePage(html);
  dropJapanese(root);
  const blocks = blocksOf(root.children);
  const [title] = findAll(root, ({ name }) => name === "title");
  if (title && !blocks.some((block) => block.startsWith("# ")))
    blocks.unshift(`# ${escapeText(textOf(title).replace(/\s+/g, " ").trim())}`);
  return {
    markdown: blocks.join("\n\n"),
    doubts: isWhole ? [] : ["The page is very long, so only its start was read."],
  };
}
