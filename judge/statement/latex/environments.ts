import {
  GAP,
  isBlank,
  lengthOf,
  plainText,
  type Alignment,
  type BlockRole,
  type Cell,
  type Node,
} from "../nodes.ts";
import { codeOf, section, SECTIONS, skip } from "./commands.ts";
import type { Meaning, Reader } from "./reader.ts";
import { byName } from "./signs.ts";
import { isCommand, isSign, type Token } from "./tokens.ts";

const MOST_COLUMNS = 200;
const RULES = byName({
  "hline toprule midrule bottomrule": "",
  "cline hhline cmidrule": "om",
  addlinespace: "o",
});

/** Takes an environment's tokens, for one that is not read as text. */
function isEndOf({ stream }: Reader, name: string): (token: Token) => boolean {
  return (token) => {
    if (!isCommand(token, "end")) return false;
    const tokens = stream.argument();
    if (tokens.map(({ text }) => text).join("") === name) return true;
    stream.push(stream.braced(tokens));
    return false;
  };
}

const displayed =
  (inner?: string): Meaning =>
  (reader, name) => {
    if (name.startsWith("alignat")) reader.stream.argument();
    const around = (tex: string): string => (inner ? `\\begin{${inner}} ${tex} \\end{${inner}}` : tex);
    return reader.formula(isEndOf(reader, name), `\\begin{${name}}`, name !== "math", around);
  };

const block =
  (role: BlockRole): Meaning =>
  (reader, name) => ({ kind: "block", role, children: reader.body(name) });

const plain =
  (shape: string): Meaning =>
  (reader, name) => {
    skip(reader, shape);
    return [GAP, ...reader.body(name), GAP];
  };

function list(reader: Reader, name: string): Node[] {
  const { stream } = reader;
  const isItem = (token: Token | undefined): boolean => isCommand(token, "item");
  const isNumbered = /enum/.test(name);
  stream.option();
  return reader.within(name, () => {
    const before = reader.flow(isItem);
    const items: Node[][] = [];
    while (isItem(stream.peek()) && stream.take()) {
      const label = stream.option();
      if (isNumbered) reader.lastNumber = String(items.length + 1);
      const start: Node[] = label ? [{ kind: "style", style: "bold", children: reader.nodesOf(label) }] : [];
      items.push([...start, reader.text(" "), ...reader.flow(isItem)]);
    }
    return [...before, { kind: "list", start: isNumbered ? 1 : undefined, items }];
  });
}

function alignmentsOf(spec: string): Alignment[] {
  const letters = spec
    .slice(0, 2000)
    .replace(/\*\{(\d\d?)\}\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, count, part: string) =>
      part.repeat(Number(count)),
    )
    .replace(/\{(?:[^{}]|\{[^{}]*\})*\}/g, "")
    .match(/[a-z]/gi);
  return (letters ?? []).map((letter) =>
    /c/i.test(letter) ? "center" : /r/i.test(letter) ? "right" : "left",
  );
}

function table(reader: Reader, name: string): Node[] {
  const { stream } = reader;
  skip(reader, /[*xy]$/.test(name) ? "mo" : "o");
  const spec = stream.word();
  const alignments = alignmentsOf(spec);
  const isEnd = (token: Token): boolean =>
    isSign(token, "&") || isCommand(token, "\\") || isCommand(token, "tabularnewline");
  let isRuled = spec.includes("|");
  const cellAt = (column: number): Cell => {
    for (let token = stream.peek(); token; token = stream.peek()) {
      const rule = token.kind === "command" ? RULES.get(token.text) : undefined;
      if (rule === undefined && token.kind !== "space" && token.kind !== "gap") break;
      stream.take();
      if (rule) skip(reader, rule);
      isRuled ||= rule !== undefined;
    }
    const isWide = isCommand(stream.peek(), "multicolumn") && stream.take();
    const columns = isWide ? Math.min(MOST_COLUMNS, Math.max(1, Number.parseInt(stream.word()) || 1)) : 1;
    const align = (isWide ? alignmentsOf(stream.word())[0] : alignments[column]) ?? "left";
    return { align, columns, rows: 1, isHead: false, children: reader.flow(isEnd) };
  };
  const rows: Cell[][] = [[]];
  reader.within(name, () => {
    for (let column = 0; ;) {
      const cell = cellAt(column);
      rows.at(-1)!.push(cell);
      column += cell.columns;
      const token = stream.peek();
      if (!token || !isEnd(token)) return;
      if (isSign(stream.take(), "&")) continue;
      stream.option();
      rows.push([]);
      column = 0;
    }
  });
  return [
    { kind: "table", isRuled, rows: rows.filter((row) => row.length > 1 || !row[0].children.every(isBlank)) },
  ];
}

function float(reader: Reader, name: string): Node {
  const isWrapped = name.startsWith("wrap");
  skip(reader, isWrapped ? "omo" : "o");
  const width = isWrapped ? lengthOf(reader.stream.word()) : undefined;
  [reader.float, reader.subfigures] = [name.includes("table") ? "table" : "figure", 0];
  return { kind: "block", role: isWrapped ? "aside" : "center", width, children: reader.body(name) };
}

function minipage(reader: Reader, name: string): Node {
  const { stream, float: outer } = reader;
  skip(reader, "ooo");
  // The older package for subfigures takes no width.
  const width = isSign(stream.peek(), "{") ? lengthOf(stream.word()) : undefined;
  if (name !== "minipage") reader.float = "subfigure";
  const children = reader.body(name);
  reader.float = outer;
  // With no width, there is nothing to be centred in.
  const own = width
    ? children
    : children.flatMap((node) => (node.kind === "block" && node.role === "center" ? node.children : node));
  return { kind: "column", width, children: own };
}

/** Polygon's frame has the title, the names of two files, and the limits. */
function problem(reader: Reader, name: string): Node[] {
  const [title, , , time, memory] = Array.from({ length: 5 }, () =>
    isSign(reader.stream.peek(), "{") ? reader.argument() : [],
  );
  const limits = Object.entries({ [reader.words.time]: time, [reader.words.memory]: memory }).flatMap(
    ([word, value]) => (plainText(value).trim() === "" ? [] : [reader.text(`${word}: `), ...value, GAP]),
  );
  const body = reader.body(name);
  reader.stream.end();
  return [
    ...(title.every(isBlank) ? [] : [{ kind: "heading", level: 1, children: title } as const]),
    { kind: "block", role: "limits", children: limits },
    ...body,
  ];
}

export const ENVIRONMENTS = byName<Meaning>({
  problem,
  document(reader, name) {
    const body = reader.body(name);
    reader.stream.end();
    return body;
  },
  [[...SECTIONS.keys()].join(" ")]: (reader, name) => [section(reader, name), ...reader.body(name), GAP],
  "equation displaymath math": displayed(),
  "align alignat flalign": displayed("aligned"),
  "gather multline": displayed("gathered"),
  eqnarray: displayed("eqnarray"),
  "itemize enumerate description compactitem compactenum shortitems": list,
  "tabular tabularx tabulary longtable": table,
  "figure table wrapfigure wraptable": float,
  "minipage subfigure subtable": minipage,
  center: block("center"),
  flushright: block("right"),
  "quote quotation verse framed": block("quote"),
  "flushleft samepage sloppypar example examplewide examplethree": plain(""),
  "multicols otherlanguage spacing": plain("m"),
  CJK: plain("mm"),
  alltt: (reader, name) => ({
    kind: "listing",
    place: reader.stream.place,
    text: codeOf(reader.stream.until(isEndOf(reader, name), `\\begin{${name}}`)),
  }),
  "tikzpicture picture pspicture asy"(reader, name) {
    reader.stream.fault(
      `A ${name} is a program for TeX, which the judge does not run.\nSave the drawing as SVG, PDF or PNG, and use \\includegraphics.`,
    );
    reader.stream.until(isEndOf(reader, name), `\\begin{${name}}`);
    return [GAP, { kind: "unknown", text: `\\begin{${name}} … \\end{${name}}` }, GAP];
  },
});
