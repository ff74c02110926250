// A formula for Typst, by way of the MathML that KaTeX makes of it. That has a few elements, where LaTeX has a thousand commands.
import { DomUtils, parseDocument } from "htmlparser2";
import { colorOf } from "../nodes.ts";
import { rendered } from "./formula.ts";
import { array, content, string } from "./typst-code.ts";

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const VARIANTS: Readonly<Record<string, readonly string[]>> = {
  normal: ["upright"],
  italic: ["italic"],
  bold: ["bold", "upright"],
  "bold-italic": ["bold", "italic"],
  "double-struck": ["bb"],
  script: ["cal"],
  fraktur: ["frak"],
  "sans-serif": ["sans", "upright"],
};

const ACCENTS: Readonly<Record<string, string>> = {
  "^": "\u0302",
  "~": "\u0303",
  ˉ: "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030A",
  ˇ: "\u030C",
  ˊ: "\u0301",
  ˋ: "\u0300",
  "→": "\u20D7",
  "←": "\u20D6",
  "↔": "\u20E1",
};

/** These draw themselves along all that they stand over or under. */
const LINES: Readonly<Record<string, string>> = {
  "mover ‾": "overline",
  "munder ‾": "underline",
  "mover ⏞": "overbrace",
  "munder ⏟": "underbrace",
};

const elementsIn = ({ children }: Element): Element[] => children.filter((child) => "attribs" in child);
const textOf = (element: Element | undefined): string => (element ? DomUtils.textContent(element) : "");
const ems = (text = ""): number => (text.endsWith("em") && Number.parseFloat(text)) || 0;
const characters = new Intl.Segmenter();

function sign(element: Element): string {
  const { name, attribs } = element;
  const text = textOf(element).replace(/[\u2061-\u2064]/g, "");
  const { mathvariant = "", minsize, fence, stretchy } = attribs;
  if (text === "") return "[]";
  if (mathvariant === "monospace") return `math.class("normal", mono(${string(text)}))`;
  const isOne = [...characters.segment(text)].length === 1;
  // KaTeX writes | as the sign for "divides", around which Typst leaves space.
  const isBar = /^[∣∥]$/.test(text) && (name === "mi" || (fence ?? stretchy) !== undefined);
  let code = string(isBar ? text.replace("∣", "|").replace("∥", "‖") : text);
  if (isOne && name !== "mtext") code = `symbol(${code})`;
  else if (name === "mi") code = `math.op(${code})`;
  for (const variant of VARIANTS[mathvariant] ?? []) code = `math.${variant}(${code})`;
  if ((name === "mi" && isOne) || (isBar && stretchy === "false")) return `math.class("normal", ${code})`;
  if (minsize) return `math.stretch(${code}, size: ${ems(minsize)}em)`;
  return name === "mo" && !isOne ? `math.op(${code})` : code;
}

function stacked(element: Element): string {
  const { name, attribs } = element;
  const [base, first, second] = elementsIn(element).map(typstOf);
  const mark = textOf(elementsIn(element)[1]);
  const line = LINES[`${name} ${mark}`];
  if (line) return `math.${line}(${base})`;
  if (attribs.accent) return `math.accent(${base}, ${string(ACCENTS[mark] ?? mark)})`;
  const parts = name === "mover" ? `t: ${first}` : `b: ${first}${second ? `, t: ${second}` : ""}`;
  return `math.attach(math.limits(${base}), ${parts})`;
}

function table(element: Element): string {
  const { columnalign = "center", columnspacing, width } = element.attribs;
  const rows = elementsIn(element).map((row) => elementsIn(row).map(typstOf));
  // This table only holds a formula and its tag.
  if (width) return content(rows.flat().flatMap((cell) => [cell, "h(0.7em)"]));
  const alignments = columnalign.split(" ");
  const aligned = (cell: string, at: number): string => {
    const side = alignments[at % alignments.length];
    return content(
      side === "left" ? ["align-point", cell] : side === "right" ? [cell, "align-point"] : [cell],
    );
  };
  return `matrix(${ems(columnspacing?.split(" ")[0])}em, ${rows.map((row) => array(row.map(aligned))).join(",")})`;
}

function group(element: Element): string {
  const { mathcolor = "", displaystyle, notation = "" } = element.attribs;
  const parts = elementsIn(element);
  // In TeX, {} before a sign makes it stand between two operands.
  if (parts.length === 0) return 'math.class("normal", box())';
  if (parts.length === 3 && textOf(parts[0]) === "(" && parts[1].attribs.linethickness === "0px")
    return `math.binom(${elementsIn(parts[1]).map(typstOf).join(",")})`;
  let code = content(
    parts.map((part, at) =>
      textOf(parts[at + 1]) === "\u2061" ? `math.op(${typstOf(part)})` : typstOf(part),
    ),
  );
  if (parts.some(({ attribs }) => attribs.fence === "true")) code = `math.lr(${code})`;
  if (displaystyle === "true") code = `math.display(${code})`;
  if (notation.includes("strike")) code = `math.cancel(${code})`;
  if (notation === "box") code = `boxed(${code})`;
  const color = colorOf(mathcolor);
  return color ? `text(fill: rgb("${color}"), ${code})` : code;
}

function typstOf(element: Element): string {
  const { name, attribs } = element;
  const parts = (): string[] => elementsIn(element).map(typstOf);
  const calling = (write: (...codes: string[]) => string): string => write(...parts());
  switch (name) {
    case "mi":
    case "mn":
    case "mo":
    case "mtext":
      return elementsIn(element).length > 0 && !/^[a-z]+$/i.test(textOf(element))
        ? group(element)
        : sign(element);
    case "mspace":
      return attribs.linebreak ? "linebreak()" : `h(${ems(attribs.width)}em)`;
    case "msub":
      return calling((base, under) => `math.attach(math.scripts(${base}), b: ${under})`);
    case "msup":
      return calling((base, over) => `math.attach(math.scripts(${base}), t: ${over})`);
    case "msubsup":
      return calling((base, under, over) => `math.attach(math.scripts(${base}), b: ${under}, t: ${over})`);
    case "mover":
    case "munder":
    case "munderover":
      return stacked(element);
    case "mfrac":
      return calling((over, under) =>
        attribs.linethickness === "0px"
          ? `matrix(0em, (${over},), (${under},))`
          : `math.frac(${over}, ${under})`,
      );
    case "msqrt":
      return `math.sqrt(${group(element)})`;
    case "mroot":
      return calling((base, index) => `math.root(${index}, ${base})`);
    case "mphantom":
      return `hide(${group(element)})`;
    case "mtable":
      return table(element);
    case "annotation":
      return "[]";
    default:
      return group(element);
  }
}

export function typstFormula(formula: { readonly tex: string; readonly isDisplayed: boolean }): string {
  const [math] = DomUtils.getElementsByTagName(
    "math",
    parseDocument(rendered(formula, "mathml"), { xmlMode: true }),
  );
  return `${formula.isDisplayed ? "displayed" : "math.equation"}(${typstOf(math)})`;
}
