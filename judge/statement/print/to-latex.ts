// Nodes as LaTeX that problemtools takes, both as a PDF and as a page.
import {
  columnsOf,
  isBlank,
  paragraphsOf,
  plainText,
  trimmed,
  type Cell,
  type Image,
  type Node,
  type Style,
} from "../nodes.ts";

const WORDS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "\u00A0": "~",
  "\u202F": "\\,",
  "\u2009": "\\,",
  // After \\ or \item, a bracket would start an option.
  "[": "{[}",
};

/** The text fonts lack these, or put another sign in their place. */
const MATH = new Map(
  Array.from(
    String.raw`< < > > | | ≤ \le ≥ \ge ≠ \ne ≈ \approx × \times − - · \cdot ⋅ \cdot → \to ← \leftarrow ↔ \leftrightarrow ⇒ \Rightarrow ∞ \infty ∈ \in ∑ \sum √ \surd ⊕ \oplus ⌊ \lfloor ⌋ \rfloor ⌈ \lceil ⌉ \rceil π \pi`.matchAll(
      /(\S) (\S+)/g,
    ),
    ([, sign, tex]) => [sign, tex],
  ),
);

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

const COMMANDS: Readonly<Record<Style, string>> = {
  bold: "textbf",
  italic: "emph",
  mono: "texttt",
  underline: "underline",
  strike: "sout",
  sub: "textsubscript",
  sup: "textsuperscript",
  small: "textnormal",
  caps: "textsc",
};

/** A column with more characters than this has its lines wrapped. */
const NARROW = 20;

export function escapeTex(text: string): string {
  return text.replace(/[⁰¹²³⁴-⁹⁻]+|[^\w\s]|[_\u00A0\u202F\u2009]/gu, (sign) => {
    if (RAISED.includes(sign[0]))
      return `\\textsuperscript{${sign.replace(/./g, (digit) => "0123456789-"[RAISED.indexOf(digit)])}}`;
    if (MATH.has(sign)) return `\\(${MATH.get(sign)}\\)`;
    return WORDS[sign] ?? (/[#$%&_{}]/.test(sign) ? `\\${sign}` : sign);
  });
}

/** KaTeX takes these, and LaTeX does not. */
function plainFormula(tex: string): string {
  return tex
    .trim()
    .replace(/\n\s*\n/g, "\n")
    .replace(/\\([a-zA-Z]+|[^])|[^\0-~]/gu, (whole, name?: string) => {
      if (name === "lt" || name === "gt") return name === "lt" ? "<" : ">";
      if (name !== undefined) return /^[NZR]$/.test(name) ? `\\mathbb{${name}}` : whole;
      return MATH.has(whole) ? `${MATH.get(whole)} ` : whole;
    });
}

/** TeX would make one dash of two, and one space of several. */
const escapeCode = (text: string): string =>
  escapeTex(text)
    .replace(/-(?=-)/g, "-{}")
    .replace(/(?<= ) /g, "~");

export interface TexPicture {
  readonly name: string;
  /** This is its width, where that is known. */
  readonly pixels: number | undefined;
}

type PictureFor = (image: Image) => TexPicture | undefined;

/** A line is about so many points wide. */
const LINE = 460;

class Writer {
  readonly #pictureFor: PictureFor;

  constructor(pictureFor: PictureFor) {
    this.#pictureFor = pictureFor;
  }

  #image(image: Image): string {
    const picture = this.#pictureFor(image);
    if (!picture) return escapeTex(image.description);
    if (!image.width && (picture.pixels ?? Infinity) <= LINE) return `\\includegraphics{${picture.name}}`;
    const { amount, unit } = image.width ?? { amount: (picture.pixels ?? 360) * image.scale, unit: "pt" };
    const share = Math.max(0.01, Math.min(1, unit === "pt" ? amount / LINE : amount));
    return `\\includegraphics[width=${share.toFixed(2)}\\textwidth]{${picture.name}}`;
  }

  #table(rows: readonly Cell[][]): string {
    const sizes = Array.from({ length: columnsOf(rows) }, (_, at) =>
      rows.reduce((most, row) => Math.max(most, plainText(row[at]?.children ?? []).length), 0),
    );
    const wide = sizes.filter((size) => size > NARROW).length;
    const room = 0.9 - sizes.reduce((sum, size) => sum + 0.025 + (size > NARROW ? 0 : 0.012 * size), 0);
    const columns = sizes.map((size, at) =>
      size > NARROW
        ? `p{${Math.max(0.1, room / wide).toFixed(2)}\\textwidth}`
        : (rows[0][at]?.align[0] ?? "l"),
    );
    const cellOf = ({ children, isHead, columns: span, align }: Cell): string => {
      const text = this.flow(children).replace(/\n\n|\\\\\n/g, " \\newline ");
      const body = isHead && text !== "" ? `\\textbf{${text}}` : text;
      return span > 1 ? `\\multicolumn{${span}}{|${align[0]}|}{${body}}` : body;
    };
    const lines = rows.map((row) => `${row.map(cellOf).join(" & ")} \\\\ \\hline\n`);
    return `\\noindent\n\\begin{tabular}{|${columns.join("|")}|}\n\\hline\n${lines.join("")}\\end{tabular}`;
  }

  #node(node: Node): string {
    const within = (name: string, text: string): string => `\\begin{${name}}\n${text}\n\\end{${name}}`;
    switch (node.kind) {
      case "text":
        return escapeTex(node.text);
      case "code":
        return `\\texttt{${escapeCode(node.text)}}`;
      case "listing":
        return within(
          "verbatim",
          node.text.replace(/\n$/, "").replaceAll("\\end{verbatim}", "\\end {verbatim}"),
        );
      case "formula": {
        const tex = plainFormula(node.tex);
        if (/^\\begin\{(align|gather|equation|eqnarray)\*?\}/.test(tex)) return tex;
        return node.isDisplayed ? `\\[ ${tex} \\]` : `$${tex}$`;
      }
      case "style":
        return `\\${COMMANDS[node.style]}{${this.#line(node.children)}}`;
      case "link":
        return `\\href{${node.url.replace(/[\\{}^]/g, encodeURIComponent).replace(/[%#]/g, "\\$&")}}{${this.#line(node.children)}}`;
      case "footnote":
        return `\\footnote{${this.flow(node.children)}}`;
      case "image":
        return this.#image(node);
      case "block":
        return within(node.role === "quote" ? "quote" : "center", this.flow(node.children));
      case "heading":
        return `\\${node.level <= 2 ? "" : "sub"}section*{${this.#line(trimmed(node.children))}}`;
      case "list": {
        const mark = (at: number): string =>
          node.start === undefined || node.start === 1 ? "" : `[${node.start + at}.]`;
        const items = node.items.map((item, at) => `\\item${mark(at)} ${this.flow(item)}`);
        return items.length > 0
          ? within(node.start === undefined ? "itemize" : "enumerate", items.join("\n"))
          : "";
      }
      case "table":
        return node.rows.length > 0 ? this.#table(node.rows) : "";
      case "sample":
        return this.flow(
          [node.input, node.output ?? ""].map((text) => ({ kind: "listing", text, place: node.place })),
        );
      case "samples":
        return node.isAll ? "\\remainingsamples" : "\\nextsample";
      case "break":
        return "\\\\\n";
      case "rule":
        return "\\noindent\\hrulefill";
      default:
        return "children" in node ? this.#line(node.children) : " ";
    }
  }

  #line(nodes: readonly Node[]): string {
    return nodes
      .map((node) => this.#node(node))
      .join("")
      .replace(/\\\\\n\n/g, "\\\\\n");
  }

  flow(nodes: readonly Node[]): string {
    const paragraph = (part: readonly Node[]): string =>
      part.every((node) => node.kind === "image" || isBlank(node))
        ? `\\begin{center}\n${this.#line(part)}\n\\end{center}`
        : this.#line(part).trim();
    return paragraphsOf(nodes)
      .map((part) => (Array.isArray(part) ? paragraph(part) : this.#node(part)))
      .join("\n\n");
  }
}

/** `pictureFor` gives a picture's file. For one that it has none for, its description stands in. */
export function latexOf(nodes: readonly Node[], pictureFor: PictureFor = () => undefined): string {
  return new Writer(pictureFor).flow(nodes);
}
