// A booklet as the body of a page, for the rules in statement.css.
import { markup, Markup } from "../../core/markup.ts";
import {
  isBlank,
  isBlock,
  paragraphsOf,
  trimmed,
  type Cell,
  type Image,
  type Length,
  type Node,
  type Sample,
  type Style,
} from "../nodes.ts";
import { wordsIn, type Words } from "../words.ts";
import { fitsBeside, numbered, type Booklet, type Sheet } from "./booklet.ts";
import { rendered } from "./formula.ts";

const TAGS: Readonly<Record<Style, string>> = {
  bold: "strong",
  italic: "em",
  mono: "code",
  underline: "u",
  strike: "s",
  sub: "sub",
  sup: "sup",
  small: "small",
  caps: "span",
};

function sizeRule(name: string, length: Length | undefined): string {
  if (!length) return "";
  return `${name}:${length.unit === "pt" ? `${length.amount.toFixed(1)}pt` : `${(100 * length.amount).toFixed(1)}%`};`;
}

/** A browser drops a line break that comes first in it. */
const pre = (text: string): Markup => markup`<pre>${text.startsWith("\n") && "\n"}${text}</pre>`;

class Writer {
  readonly #booklet: Booklet;
  readonly #words: Words;
  readonly #id: string;
  readonly #notes: (readonly Node[])[] = [];

  constructor(booklet: Booklet, language: string, id: string) {
    this.#booklet = booklet;
    this.#words = wordsIn(language);
    this.#id = id;
  }

  #sample(sample: Sample): Markup {
    const words = this.#words;
    if (sample.kind === "dialogue") {
      const heads = [words.read, numbered(words.dialogue, sample), words.write].map(
        (word) => markup`<h3>${word}</h3>`,
      );
      const turns = sample.turns.map(({ side, text }) =>
        side ? markup`<div class="${side}">${pre(text)}</div>` : markup`<p>${words.nextPass}</p>`,
      );
      return markup`<section class="dialogue"><header>${heads}</header>${turns}</section>`;
    }
    const part = (word: string, text: string | undefined): Markup | false =>
      text !== undefined && markup`<div><h3>${numbered(word, sample)}</h3>${pre(text)}</div>`;
    const parts = [part(words.sampleInput, sample.input), part(words.sampleOutput, sample.output)];
    return markup`<section class="sample${fitsBeside(sample) && " beside"}">${parts}</section>`;
  }

  #cell({ children, align, columns, rows, isHead }: Cell): Markup {
    const tag = isHead ? "th" : "td";
    const spans = [columns > 1 && markup` colspan="${columns}"`, rows > 1 && markup` rowspan="${rows}"`];
    return markup`<${tag} class="${align}"${spans}>${this.#compact(children)}</${tag}>`;
  }

  #image(image: Image): Markup {
    const { width, height, scale, description } = image;
    // A pixel of CSS is three quarters of a point.
    const size =
      sizeRule("width", width) || sizeRule("max-height", height) || `zoom:${(scale / 0.75).toFixed(3)}`;
    return markup`<img alt="${description}" style="${size}" src="${this.#booklet.addressOf(image)}">`;
  }

  #node(node: Node): Markup {
    switch (node.kind) {
      case "text":
      case "unknown":
        return markup`${node.text}`;
      case "code":
        return markup`<code>${node.text}</code>`;
      case "listing":
        return pre(node.text);
      case "formula":
        return new Markup(rendered(node, "htmlAndMathml"));
      case "style": {
        const tag = TAGS[node.style];
        return markup`<${tag}${node.style === "caps" && markup` class="caps"`}>${this.#inside(node)}</${tag}>`;
      }
      case "color":
        return markup`<span style="color:${node.color}">${this.#inside(node)}</span>`;
      case "link":
        return markup`<a href="${node.url}">${this.#inside(node)}</a>`;
      case "footnote": {
        const number = this.#notes.push(node.children);
        return markup`<sup><a href="#${this.#id}-note-${number}">${number}</a></sup>`;
      }
      case "image":
        return this.#image(node);
      case "column":
        return markup`<div class="column" style="${sizeRule("width", node.width)}">${this.#flow(node.children)}</div>`;
      case "block":
        return markup`<div class="${node.role}" style="${sizeRule("width", node.width)}">${this.#flow(node.children)}</div>`;
      case "heading": {
        const level = Math.max(2, node.level);
        return markup`<h${level}>${this.#compact(node.children)}</h${level}>`;
      }
      case "list": {
        const items = node.items.map((item) => markup`<li>${this.#compact(item)}</li>\n`);
        return node.start === undefined
          ? markup`<ul>${items}</ul>`
          : markup`<ol start="${node.start}">${items}</ol>`;
      }
      case "table": {
        const rows = node.rows.map((row) => markup`<tr>${row.map((cell) => this.#cell(cell))}</tr>\n`);
        return markup`<div class="table${node.isRuled && " ruled"}"><table>${rows}</table></div>`;
      }
      case "sample":
      case "dialogue":
        return this.#sample(node);
      default:
        return markup`${node.kind === "break" && markup`<br>`}${node.kind === "rule" && markup`<hr>`}`;
    }
  }

  #inside(node: Node & { children: Node[] }): Markup {
    return isBlock(node) ? this.#flow(node.children) : this.line(node.children);
  }

  line(nodes: readonly Node[]): Markup {
    return markup`${nodes.map((node) => this.#node(node))}`;
  }

  #compact(nodes: readonly Node[]): Markup {
    const core = trimmed(nodes);
    return core.some(isBlock) ? this.#flow(core) : this.line(core);
  }

  #flow(nodes: readonly Node[]): Markup {
    const paragraph = (part: readonly Node[]): Markup => {
      // A paragraph of HTML cannot hold a column's blocks.
      if (part.some(({ kind }) => kind === "column")) return markup`<div>${this.line(part)}</div>`;
      const isPicture = part.every((node) => node.kind === "image" || isBlank(node));
      return markup`<p${isPicture && markup` class="center"`}>${this.line(part)}</p>`;
    };
    return markup`${paragraphsOf(nodes).map((part) => [Array.isArray(part) ? paragraph(part) : this.#node(part), "\n"])}`;
  }

  sheet({ label, title, language, facts, body }: Sheet): Markup {
    const name = label !== undefined && markup`<span class="label">${this.#words.problem} ${label}</span> `;
    const heading = markup`<h1>${name}${this.line(trimmed(title))}</h1>`;
    const shown = facts.map(([key, value]) => markup`<span>${key}: ${value}</span> `);
    const text = this.#flow(body);
    const notes: Markup[] = [];
    // A note may add another, so the list grows while it is written.
    for (const [at, note] of this.#notes.entries())
      notes.push(markup`<li id="${this.#id}-note-${at + 1}">${this.#compact(note)}</li>`);
    return markup`<article id="${this.#id}" lang="${language}" dir="auto">
<header>${heading}<p class="facts">${shown}</p></header>
${text}${notes.length > 0 && markup`<ol class="notes">${notes}</ol>`}</article>\n`;
  }
}

function coverOf(booklet: Booklet): Markup | undefined {
  const { cover, sheets, language } = booklet;
  if (!cover) return undefined;
  const rows = sheets.map(({ label, title }, at) => {
    const name = markup`<a href="#problem-${at + 1}">${new Writer(booklet, language, "").line(title)}</a>`;
    return markup`<tr>${[label, name, ...cover.rows[at]].map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  });
  return markup`<header class="cover"><h1>${cover.title}</h1>${cover.lines.map((line) => markup`<p>${line}</p>`)}
<table><tr>${cover.head.map((word) => markup`<th>${word}</th>`)}</tr>\n${rows}</table></header>\n`;
}

export function htmlOf(booklet: Booklet): string {
  const sheets = booklet.sheets.map((sheet, at) =>
    new Writer(booklet, sheet.language, `problem-${at + 1}`).sheet(sheet),
  );
  return markup`${coverOf(booklet)}${sheets}`.source;
}
