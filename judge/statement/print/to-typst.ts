// A booklet as calls of the functions in booklet.typ.
import {
  columnsOf,
  isBlank,
  isBlock,
  paragraphsOf,
  plainText,
  trimmed,
  type Cell,
  type Length,
  type Node,
  type Sample,
  type Style,
} from "../nodes.ts";
import { wordsIn, type Words } from "../words.ts";
import { fitsBeside, HALF_WIDTH, numbered, widthOf, type Booklet, type Sheet } from "./booklet.ts";
import { array, content, string } from "./typst-code.ts";
import { typstFormula } from "./typst-formula.ts";

const STYLES: Readonly<Record<Style, string>> = {
  bold: "strong",
  italic: "emph",
  mono: "mono",
  underline: "underline",
  strike: "strike",
  sub: "sub",
  sup: "super",
  small: "small",
  caps: "smallcaps",
};

/** So much text stands beside an aside. */
const BESIDE_CHARACTERS = 700;

const lengthCode = (length: Length | undefined): string =>
  length
    ? length.unit === "pt"
      ? `${length.amount.toFixed(2)}pt`
      : `${(100 * length.amount).toFixed(1)}%`
    : "auto";

/** Typst would let a long word run off the page. */
const breakable = (text: string): string => text.replace(/[^\s]{30}(?=[^\s]{10})/gu, "$&\u200B");

function textCode(text: string): string {
  const core = text.replace(/[ \t\n]+/g, " ");
  // A space that is written as markup collapses with its neighbours, and one in a string does not.
  const parts = [
    core.startsWith(" ") && "[ ]",
    core !== " " && string(breakable(core.replace(/^ | $/g, ""))),
    /. $/.test(core) && "[ ]",
  ];
  return content(parts.filter((part) => part !== false));
}

/** Gives the lines of code or data. One that is too long for its box is cut into pieces, which get a mark. */
function linesCode(text: string, most = 2 * HALF_WIDTH + 3): string {
  const piece = new RegExp(`.{1,${most}}$|.{${most - 20},${most - 2}} |.{${most - 1}}`, "gsu");
  const lines = text.replace(/\n$/, "").replaceAll("\t", "    ").split("\n");
  return array(lines.map((line) => array((line.match(piece) ?? [""]).map(string))));
}

class Writer {
  readonly #booklet: Booklet;
  readonly #words: Words;

  constructor(booklet: Booklet, language: string) {
    this.#booklet = booklet;
    this.#words = wordsIn(language);
  }

  #sample(sample: Sample): string {
    const words = this.#words;
    if (sample.kind === "dialogue") {
      const turns = sample.turns.map(({ side, text }) =>
        side ? array([string(side), linesCode(text, 50)]) : array(["none", string(words.nextPass)]),
      );
      const heads = [words.read, numbered(words.dialogue, sample), words.write].map(string);
      return `dialogue(${array(heads)}, ${array(turns)})`;
    }
    const { input, output } = sample;
    const part = (word: string, text: string): string =>
      array([string(numbered(word, sample)), linesCode(text)]);
    const parts = [
      part(words.sampleInput, input),
      ...(output === undefined ? [] : [part(words.sampleOutput, output)]),
    ];
    if (!fitsBeside(sample)) return content(parts.map((each) => `sample((1fr,), ${each})`));
    const left = Math.min(Math.max(widthOf(input), HALF_WIDTH), 2 * HALF_WIDTH - widthOf(output));
    return `sample((${left + 2}fr, ${2 * HALF_WIDTH - left + 2}fr), ${parts.join(",")})`;
  }

  #table(rows: readonly Cell[][], isRuled: boolean): string {
    // A row's cells go to the first places that no cell above has taken.
    const freeFrom: number[] = [];
    const cells = rows.flatMap((row, y) => {
      let x = 0;
      return row.map(({ children, align, columns, rows: height, isHead }) => {
        while (freeFrom.slice(x, x + columns).some((free) => free > y)) x++;
        for (let at = x; at < x + columns; at++) freeFrom[at] = y + height;
        const body = this.flow(children);
        const place = `x: ${(x += columns) - columns}, y: ${y}, colspan: ${columns}, rowspan: ${height}`;
        return `table.cell(${place}, align: ${align}, ${isHead ? `strong(${body})` : body})`;
      });
    });
    return `tabular(${Math.max(1, freeFrom.length, columnsOf(rows))}, ${isRuled}, ${cells.join(",")})`;
  }

  #node(node: Node): string {
    switch (node.kind) {
      case "text":
      case "unknown":
        return textCode(node.text);
      case "code":
        return `mono(${string(breakable(node.text))})`;
      case "listing":
        return `listing(${linesCode(node.text)})`;
      case "formula":
        return typstFormula(node);
      case "style":
        return `${STYLES[node.style]}(${this.#inside(node)})`;
      case "color":
        return `text(fill: rgb("${node.color}"), ${this.#inside(node)})`;
      case "link":
        return `link(${string(node.url)}, ${this.#inside(node)})`;
      case "footnote":
        return `footnote(${this.flow(node.children)})`;
      case "image": {
        const sizes = [node.width, node.height].map(lengthCode);
        return `picture(${string(this.#booklet.addressOf(node))}, ${sizes.join(",")}, ${node.scale}, ${node.page ?? 1})`;
      }
      case "column":
        return `box(width: ${lengthCode(node.width)}, ${node.children.some(isBlock) ? this.flow(node.children) : this.line(trimmed(node.children))})`;
      case "block":
        return `blocks.at("${node.role}")(${this.flow(node.children)})`;
      case "heading":
        return `heading(level: ${Math.max(2, node.level)}, outlined: false, ${this.flow(node.children)})`;
      case "list": {
        const items = node.items.map((item) => this.flow(item)).join(",");
        return node.start === undefined ? `list(${items})` : `enum(start: ${node.start}, ${items})`;
      }
      case "table":
        return this.#table(node.rows, node.isRuled);
      case "sample":
      case "dialogue":
        return this.#sample(node);
      case "break":
        return "linebreak()";
      case "rule":
        return "line(length: 100%, stroke: 0.5pt)";
      default:
        return "[]";
    }
  }

  #inside(node: Node & { children: Node[] }): string {
    return isBlock(node) ? this.flow(node.children) : this.line(node.children);
  }

  line(nodes: readonly Node[]): string {
    return content(nodes.map((node) => this.#node(node)));
  }

  #part(part: Node | Node[]): string {
    if (!Array.isArray(part)) return this.#node(part);
    const isPicture = part.every((node) => node.kind === "image" || isBlank(node));
    return isPicture ? `pictures(${this.line(part)})` : this.line(part);
  }

  flow(nodes: readonly Node[]): string {
    const parts = paragraphsOf(nodes);
    const codes: string[] = [];
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      if (Array.isArray(part) || part.kind !== "block" || part.role !== "aside") {
        codes.push(this.#part(part));
        continue;
      }
      // Typst cannot let text flow round a picture, so the next paragraphs stand beside it.
      const beside: string[] = [];
      for (
        let size = 0, next = parts[at + 1];
        Array.isArray(next) && size < BESIDE_CHARACTERS;
        next = parts[++at + 1]
      ) {
        size += plainText(next).length;
        beside.push(this.#part(next), "parbreak()");
      }
      const width = lengthCode(part.width ?? { amount: 0.4, unit: "share" });
      codes.push(`aside(${width}, ${this.flow(part.children)}, ${content(beside)})`);
    }
    return content([codes.join(";parbreak();\n")]);
  }

  sheet({ label, title, language, facts, body, isFacsimile }: Sheet): string {
    const name = label === undefined ? "none" : string(`${this.#words.problem} ${label}`);
    const head = [name, this.line(trimmed(title)), string(language.split("-")[0])];
    const shown = isFacsimile ? "none" : array(facts.map((fact) => array(fact.map(string))));
    return `#sheet(${head.join(",")}, ${shown}, ${this.flow(body)})`;
  }
}

export function typstOf(booklet: Booklet): string {
  const { cover, sheets, language } = booklet;
  const writer = new Writer(booklet, language);
  const title = string(cover?.title ?? plainText(sheets[0].title).trim());
  const rows = cover?.rows.map((row, at) =>
    array([string(sheets[at].label ?? ""), writer.line(trimmed(sheets[at].title)), ...row.map(string)]),
  );
  const head = cover && array([...cover.head, wordsIn(language).page].map(string));
  return [
    `#show: booklet.with(${title}, ${cover !== undefined})`,
    ...(cover ? [`#cover(${title}, ${array(cover.lines.map(string))}, ${head}, ${array(rows!)})`] : []),
    ...sheets.map((sheet) =>
      (sheet.language === language ? writer : new Writer(booklet, sheet.language)).sheet(sheet),
    ),
  ].join("\n");
}
