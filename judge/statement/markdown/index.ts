// GitHub's Markdown, with formulas and footnotes.
import MarkdownIt from "markdown-it";
import footnotes from "markdown-it-footnote";
import type { Fault, Node, Reading, Source } from "../nodes.ts";
import { formulaAt, replaceFormulas, type FoundFormula } from "./formulas.ts";
import { KNOWN_TAGS, TreeBuilder } from "./tree-builder.ts";

type Markdown = InstanceType<typeof MarkdownIt>;
type Token = ReturnType<Markdown["parse"]>[number];

/** It stands for a | in a formula, where that would end a table's cell. */
const BAR = "\uFDD0";
const SAMPLES = /\{\{ *(samples|remainingsamples|nextsample) *\}\}/y;
/** In `a<b and c>d` there is no tag, so an attribute must have a value. */
const TAG =
  /<\/?([a-z][a-z\d]*)(?:\s+(?:[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|open))*\s*\/?>|<!--[^]*?(?:-->|$)|</gi;

const PROSE = /(?:\b[a-z]{2,} ){3}[a-z]{2}/;

const linesIn = (text: string): number => text.split("\n").length - 1;

function newMarkdown(): Markdown {
  const markdown = new MarkdownIt({ html: true });
  markdown.use(footnotes);
  // A formula such as 2^[n] is no footnote.
  markdown.disable("footnote_inline");
  // The tree's builder decides which addresses count.
  markdown.validateLink = () => true;
  markdown.inline.ruler.before("escape", "judge", (state, isSilent) => {
    SAMPLES.lastIndex = state.pos;
    const samples = SAMPLES.exec(state.src);
    const formula = formulaAt(state.src, state.pos);
    const length = samples?.[0].length ?? formula?.length;
    if (length === undefined && !isSilent && /^\$(?!\d)/.test(state.src.slice(state.pos, state.pos + 2))) {
      state.push("dollar", "", 0);
      state.pos++;
      return true;
    }
    if (length === undefined || state.pos + length > state.posMax) return false;
    if (!isSilent) {
      const token = state.push(samples ? "samples" : "formula", "", 0);
      [token.content, token.markup] = samples
        ? [samples[1], ""]
        : [formula!.tex, formula!.isDisplayed ? "$$" : "$"];
    }
    state.pos += length;
    return true;
  });
  // The lines of a displayed formula may look like a list or a heading.
  markdown.block.ruler.before(
    "table",
    "formula",
    (state, from, to, isSilent) => {
      const lineAt = (line: number): string =>
        state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
      if (state.sCount[from] - state.blkIndent >= 4 || lineAt(from).trim() !== "$$") return false;
      let last = from + 1;
      while (last < Math.min(to, from + 200) && !lineAt(last).includes("$$")) last++;
      if (last >= to || lineAt(last).trim() !== "$$") return false;
      if (isSilent) return true;
      const token = state.push("fence", "", 0);
      [token.info, token.content, token.map] = [
        "math",
        state.getLines(from + 1, last, 0, false),
        [from, last + 1],
      ];
      state.line = last + 1;
      return true;
    },
    { alt: ["paragraph"] },
  );
  return markdown;
}

class MarkdownReader {
  readonly faults: Fault[] = [];
  readonly #markdown = newMarkdown();
  readonly #source: Source;
  readonly #lines: readonly string[];
  readonly #notes: Node[][] = [];
  #builder = new TreeBuilder();
  #line = 0;
  #cells = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#lines = source.text
      .split("\n")
      .map((line) => replaceFormulas(line, (whole) => whole.replace(/(?<!\\)\|/g, BAR)));
  }

  #moveTo(line: number): void {
    this.#line = line;
    this.#builder.place = this.#source.placeOf(line + 1);
  }

  #fault(message: string): void {
    this.faults.push({ message, place: this.#builder.place });
  }

  #formula({ tex, isDisplayed }: Omit<FoundFormula, "length">): string {
    const node: Node = {
      kind: "formula",
      tex: tex.replaceAll(BAR, "|"),
      isDisplayed,
      place: this.#builder.place,
    };
    return this.#builder.tagFor(node);
  }

  /** Any tag that is not known is text. */
  #html(html: string): void {
    const start = this.#line;
    const formulas: FoundFormula[] = [];
    const safe = html
      .split(/(<(?:pre|code)\b[^]*?<\/(?:pre|code)>)/i)
      .map((part, at) =>
        at % 2
          ? part
          : replaceFormulas(
              part,
              (whole, found) => `\0${formulas.push(found)}\0${"\n".repeat(linesIn(whole))}`,
            ),
      )
      .join("")
      .replace(TAG, (tag, name?: string) => {
        if (tag.startsWith("<!--") && !tag.endsWith("-->"))
          this.#fault("This comment is never closed.\nEnd it with -->.");
        if (tag.startsWith("<!--")) return "\n".repeat(linesIn(tag));
        return name && KNOWN_TAGS.has(name.toLowerCase()) ? tag : tag.replaceAll("<", "&lt;");
      });
    for (const [at, line] of safe.split(/(?<=\n)/).entries()) {
      this.#moveTo(start + at);
      const filled = line.replace(/\0(\d+)\0/g, (_, number) => this.#formula(formulas[number - 1]));
      this.#builder.write(filled.replaceAll(BAR, "|"));
    }
  }

  /** Markdown would drop the cells that a row has too many. */
  #countCells(isHead: boolean): void {
    const line = this.#lines[this.#line].replace(/^[\s>]*\|?|\|\s*$/g, "");
    const cells = line.split(/(?<!\\)\|/).length;
    if (isHead) this.#cells = cells;
    if (cells > this.#cells)
      this.#fault(
        `This row has ${cells} cells, and the table's head has ${this.#cells}.\nFor a | in a cell, write \\|.`,
      );
  }

  /** These slips are good Markdown, which would be printed as it stands. */
  #findSlip(tokens: readonly Token[], at: number): void {
    const { type, content } = tokens[at];
    // After a lost sign, each formula's end is taken for the start of the next.
    const isOdd = type === "dollar" && tokens.some((each) => each.type === "formula");
    if (isOdd || (type === "formula" && PROSE.test(content.replace(/\\[a-z]+(\{[^{}]*\})?/gi, "1"))))
      this.#fault(
        "A formula in this paragraph lacks one of its $ signs.\nFor a dollar sign in text, write \\$. For words in a formula, use \\text{…}.",
      );
    if (type === "text" && /!\[[^\]]*\]\([^)]* /.test(content))
      this.#fault(
        "This picture's name has a space.\nPut it between angle brackets, as in ![](<my picture.png>).",
      );
    if (type === "text" && content.includes("<!--") && this.#lines[this.#line].match(/(?<!\\)<!--/))
      this.#fault(
        "This comment is not closed in its paragraph.\nEnd it with -->, or start it on a line of its own.",
      );
  }

  #htmlOf(tokens: Token[], at: number): string {
    const { type, info, markup, meta } = tokens[at];
    const builder = this.#builder;
    const { place } = builder;
    const text = tokens[at].content.replaceAll(BAR, "|");
    if (type === "formula") return this.#formula({ tex: text, isDisplayed: markup === "$$" });
    if (type === "fence" && info.trim() === "math") return this.#formula({ tex: text, isDisplayed: true });
    if (type === "fence" || type === "code_block")
      return builder.tagFor({
        kind: "listing",
        text,
        place: this.#source.placeOf(this.#line + (type === "fence" ? 2 : 1)),
      });
    if (type === "dollar") return "$";
    if (type === "code_inline") return builder.tagFor({ kind: "code", text, place });
    if (type === "samples") return builder.tagFor({ kind: "samples", isAll: text !== "nextsample" });
    if (type === "footnote_ref")
      return builder.tagFor({ kind: "footnote", children: (this.#notes[Number(meta?.id)] ??= []) });
    if (type.startsWith("footnote")) return "";
    const { renderer, options } = this.#markdown;
    const html =
      renderer.rules[type]?.(tokens, at, options, {}, renderer) ?? renderer.renderToken(tokens, at, options);
    return html.replaceAll(BAR, "|");
  }

  #walk(tokens: Token[]): void {
    for (const [at, token] of tokens.entries()) {
      const { type, content, map } = token;
      if (map) this.#moveTo(map[0]);
      const line = this.#line;
      if (type === "tr_open") this.#countCells(tokens[at - 1].type === "thead_open");
      this.#findSlip(tokens, at);
      if (type === "inline") this.#walk(token.children ?? []);
      else if (type.startsWith("html_")) this.#html(content);
      else this.#builder.write(this.#htmlOf(tokens, at));
      if (!token.block) this.#moveTo(line + (type.endsWith("break") ? 1 : linesIn(content)));
    }
  }

  read(): Node[] {
    const tokens = this.#markdown.parse(this.#lines.join("\n"), {});
    const starts = tokens.flatMap(({ type }, at) => (type === "footnote_open" ? at : []));
    const [body, ...notes] = [0, ...starts].map((start, at) => {
      // A note in a note could be that note itself.
      const own = tokens.slice(start, starts[at]);
      if (at > 0)
        for (const each of own) each.children &&= each.children.filter(({ type }) => type !== "footnote_ref");
      this.#builder = new TreeBuilder();
      this.#walk(own);
      return this.#builder.end();
    });
    for (const [at, note] of notes.entries()) for (const node of note) this.#notes[at]?.push(node);
    return body;
  }
}

export function readMarkdown(source: Source): Reading {
  const reader = new MarkdownReader(source);
  return { nodes: reader.read(), faults: reader.faults };
}
