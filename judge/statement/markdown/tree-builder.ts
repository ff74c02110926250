// Makes nodes of the HTML that Markdown becomes. Of a tag, only what a node can hold is kept, so none can run anything.
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import type { Place } from "../../core/errors.ts";
import {
  colorOf,
  GAP,
  isBlank,
  lengthOf,
  linked,
  MOST_DEPTH,
  plainText,
  type Alignment,
  type Cell,
  type Node,
  type Style,
} from "../nodes.ts";

type Attributes = Readonly<Record<string, string | undefined>>;

interface Element {
  readonly name: string;
  readonly attributes: Attributes;
  readonly place: Place;
  readonly children: Node[];
  /** These are a list's items, or a table's rows. */
  readonly items: Node[][];
  readonly rows: Cell[][];
}

const STYLES = new Map(
  Object.entries({
    bold: "b strong dt summary",
    italic: "i em var cite",
    mono: "code tt kbd samp",
    underline: "u ins mark",
    strike: "s strike del",
    sub: "sub",
    sup: "sup",
    small: "small",
  }).flatMap(([style, names]) => names.split(" ").map((name) => [name, style as Style])),
);
const BLOCKS = "p div section article details dl dd figure center blockquote figcaption caption".split(" ");
const OTHERS =
  "a img br hr pre span font abbr ul ol li table thead tbody tfoot tr th td h1 h2 h3 h4 h5 h6".split(" ");

export const KNOWN_TAGS: ReadonlySet<string> = new Set([...STYLES.keys(), ...BLOCKS, ...OTHERS]);

/** This tag stands for a node that is made already. Markdown's own text cannot hold it, since it is not a known one. */
const READY = "judge-node";
const { mdurl } = new MarkdownIt().utils.lib;
const decoded = (url: string): string => mdurl.decode(url, "");
/** A pixel of CSS is so many points. */
const PIXEL = 0.75;

function settingOf(attributes: Attributes, name: string, property = name): string | undefined {
  return (
    new RegExp(`(?:^|;)\\s*${property}\\s*:([^;]*)`).exec(attributes.style ?? "")?.[1].trim() ??
    attributes[name]
  );
}

function alignmentOf(attributes: Attributes): Alignment {
  const align = settingOf(attributes, "align", "text-align");
  return align === "center" || align === "right" ? align : "left";
}

function cellOf({ name, attributes, children }: Element): Cell {
  const span = (text = ""): number => Math.min(200, Math.max(1, Number.parseInt(text) || 1));
  const [columns, rows] = [attributes.colspan, attributes.rowspan].map(span);
  return { children, align: alignmentOf(attributes), columns, rows, isHead: name === "th" };
}

function imageOf({ attributes, place }: Element): Node {
  const { src = "", alt = "" } = attributes;
  const typed = src.startsWith("data:") ? src : decoded(src.replace(/[?#].*/, ""));
  const [width, height] = ["width", "height"].map((name) => lengthOf(settingOf(attributes, name)));
  // A statement that was LaTeX may name a picture without its ending.
  const paths = ["", ".pdf", ".png", ".jpg", ".svg"].map((ending) => typed + ending);
  return { kind: "image", typed, paths, description: alt, width, height, scale: PIXEL, place };
}

/** Neither paper nor a page by itself can lead to a file, so its name is shown. */
function linkOf({ attributes: { href = "" }, place }: Element, children: Node[]): Node[] {
  const name = decoded(href);
  if (/^(#|$)|:/.test(href) || plainText(children).includes(name)) return linked(href, children);
  return [...children, { kind: "text", text: ` (${name})`, place }];
}

function nodesOf(element: Element): Node[] {
  const { name, attributes, children, items, rows, place } = element;
  const style = STYLES.get(name);
  const color = colorOf(settingOf(attributes, "color") ?? "");
  const inner: Node[] = color ? [{ kind: "color", color, children }] : children;
  const loose = children.every(isBlank) ? [] : children;
  if (name === "img") return [imageOf(element)];
  if (name === "br" || name === "hr") return [{ kind: name === "br" ? "break" : "rule" }];
  if (name === "a") return linkOf(element, inner);
  if (name === "pre") return [{ kind: "listing", text: plainText(children).replace(/^\n/, ""), place }];
  if (name === "table")
    return [...loose, { kind: "table", rows: rows.filter((row) => row.length > 0), isRuled: true }];
  if (name === "ul" || name === "ol") {
    const start =
      name === "ol" ? Math.abs(Number.parseInt(attributes.start?.slice(0, 9) ?? "1")) || 0 : undefined;
    return [...loose, { kind: "list", start, items }];
  }
  if (/^h\d$/.test(name)) return [{ kind: "heading", level: Number(name[1]), children: inner }];
  if (style) return [{ kind: "style", style, children: inner }];
  if (!BLOCKS.includes(name)) return inner;
  const align = name === "center" || name === "figure" ? "center" : alignmentOf(attributes);
  const role = name === "blockquote" ? "quote" : name.endsWith("caption") ? "caption" : align;
  return role === "left" ? [GAP, ...inner, GAP] : [{ kind: "block", role, children: inner }];
}

export class TreeBuilder {
  /** What is written next stands here. */
  place: Place = {};
  readonly #ready: Node[] = [];
  readonly #open = [this.#element("", {})];
  /** So many tags are open that lie too deep, and so are passed over. */
  #tooDeep = 0;
  readonly #parser = new Parser({
    onopentag: (name, attributes) => {
      if (name === READY) this.#add([this.#ready[Number(attributes.at)]]);
      else if (this.#open.length > MOST_DEPTH) this.#tooDeep++;
      else this.#start(name, attributes);
    },
    onclosetag: (name) => {
      if (name === READY) return;
      if (this.#tooDeep > 0) this.#tooDeep--;
      else if (this.#open.length > 1) this.#close(this.#open.pop()!);
    },
    ontext: (text) => this.#add([{ kind: "text", text, place: this.place }]),
  });

  #element(name: string, attributes: Attributes): Element {
    return { name, attributes, place: this.place, children: [], items: [], rows: [] };
  }

  #within(...names: string[]): Element | undefined {
    return this.#open.findLast(({ name }) => names.includes(name));
  }

  #start(name: string, attributes: Attributes): void {
    if (name === "tr" || name === "table") this.#within("table")?.rows.push([]);
    this.#open.push(this.#element(name, attributes));
  }

  #add(nodes: readonly Node[]): void {
    for (const node of nodes) this.#open.at(-1)!.children.push(node);
  }

  #close(element: Element): void {
    const list = element.name === "li" && this.#within("ul", "ol");
    const row = /^t[dh]$/.test(element.name) && this.#within("table")?.rows.at(-1);
    if (list) list.items.push(element.children);
    else if (row) row.push(cellOf(element));
    else this.#add(nodesOf(element));
  }

  /** Gives HTML that stands for this node. */
  tagFor(node: Node): string {
    return `<${READY} at="${this.#ready.push(node) - 1}"></${READY}>`;
  }

  write(html: string): void {
    this.#parser.write(html);
  }

  end(): Node[] {
    this.#parser.end();
    return this.#open[0].children;
  }
}
