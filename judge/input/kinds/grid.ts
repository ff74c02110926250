import * as z from "zod/mini";
import { ascending } from "../../core/collections.ts";
import { scalar } from "../../core/schema.ts";
import { formatNumber } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import type { Pattern, Shape } from "../choose/style.ts";
import { rearranged } from "../choose/varied/sequences.ts";
import type { Context } from "../describe.ts";
import type { Drawing } from "../draw.ts";
import { DeadEnd } from "../model/dead-ends.ts";
import type { Item } from "../model/description.ts";
import { isCut, mapEdits, shifted, without, type Cut, type Edits, type Span } from "../model/edits.ts";
import { constant, derive, type Expression, type Scope } from "../model/expression.ts";
import type { Listing } from "../model/listing.ts";
import { Range } from "../model/range.ts";
import { atMost, notNegative } from "../model/requirements.ts";
import { addCharacterTraits } from "../model/trait-collector.ts";
import type { Editing } from "../model/walk.ts";
import type { Parser } from "../parse.ts";
import { charsKey, describeChars, narrowChars } from "./fields/chars.ts";
import { countKey, describeCount } from "./fields/count.ts";
import { scalarSchema } from "./fields/index.ts";
import { listKeys } from "./fields/list.ts";
import type { WordRule } from "./fields/word-rule.ts";
import { halfwayWord, measureWord, nudgeWord, readWord, simplifyWord, wordWithout } from "./fields/word.ts";
import { nameKey, sizeKey, type Written } from "./keys.ts";
import { describeSingle } from "./line.ts";
import { repeatItem } from "./repeat/index.ts";

interface GridSpec {
  readonly name: string;
  readonly height: Expression;
  readonly width: Expression;
  readonly cells: string;
  /** Characters that each stand in exactly one cell. */
  readonly marks: string;
  /** For the cells that hold no mark, taken together. */
  readonly rule?: WordRule;
}

export type Rows = readonly string[];

/** The share of cells that are not the first, plain kind. */
const DENSITY = { blank: 0, sparse: 0.06, light: 0.25, heavy: 0.7, dense: 0.94, full: 1 };
const COUNT_PATTERNS: Partial<Record<Shape["cells"], Pattern>> = { blank: "least", full: "greatest" };
const MOST_MARK_MOVES = 40;
const NO_SPAN: Span = { start: 0, count: 0 };

export const gridKeys = () =>
  ({
    name: nameKey(),
    rows: sizeKey("How many rows"),
    columns: sizeKey("How many columns"),
    cells: z.optional(charsKey()),
    once: z.optional(scalar("Marks that each stand in exactly one cell.")),
    count: countKey(),
    each: z.optional(scalarSchema()),
    separator: listKeys().separator,
  }) as const;

/** A grid of numbers is a repeat of a list. */
export function describeGrid(written: Written<typeof gridKeys>, context: Context): Item {
  const { name = "grid", cells, once = "", each, separator } = written;
  const height = context.at("rows").expression(written.rows);
  if (each !== undefined && (cells ?? written.count) === undefined && once === "") {
    const row = describeSingle({ name, each, length: written.columns, separator }, context.nested());
    return repeatItem({ name, times: new Range(height), body: [row], sums: [] });
  }
  if (cells === undefined || (each ?? separator) !== undefined) {
    throw context.error(
      'A grid has cells (characters, such as ".#") or each (numbers, such as 0..9).\nonce and count go with cells, and separator goes with each.',
    );
  }
  if (new Set(once).size < once.length) throw context.at("once").error("A mark is listed twice.");
  const plain = Array.from(describeChars(cells, context.at("cells"))).filter((cell) => !once.includes(cell));
  if (plain.length === 0) throw context.at("cells").error("Every kind of cell is also under once.");
  const width = context.at("columns").expression(written.columns);
  const rule = written.count && describeCount(written.count, plain.join(""), context.at("count"));
  return gridItem({ name, height, width, cells: plain.join(""), marks: once, rule });
}

function unmarked(rows: Rows, marks: string): string {
  return Array.from(marks).reduce((cells, mark) => cells.replace(mark, ""), rows.join(""));
}

/** With its counts within their bounds; undefined if they cannot be. The marks stay where they are. */
function fitted(rows: Rows, { rule, marks }: GridSpec, scope: Scope, drawing?: Drawing): Rows | undefined {
  if (!rule) return rows;
  const pattern = drawing && COUNT_PATTERNS[drawing.style.shape.cells];
  const plain = rule.fitted(unmarked(rows, marks), scope, drawing, pattern);
  const old = rows.join("");
  const places = Array.from(marks, (mark) => old.indexOf(mark))
    .filter((place) => place >= 0)
    .toSorted((a, b) => a - b);
  return plain === undefined
    ? undefined
    : inRows(
        places.reduce((cells, place) => cells.slice(0, place) + old[place] + cells.slice(place), plain),
        rows,
      );
}

function readGrid(parser: Parser, spec: GridSpec): Rows {
  const { reader } = parser;
  const { name, marks } = spec;
  const height = Number(spec.height.evaluate(parser.scope));
  const rowSpec = { chars: spec.cells + marks, length: new Range(spec.width) };
  const unseen = new Set(marks);
  const rows: string[] = [];
  for (let index = 1; index <= height; index++) {
    const row = readWord(parser, rowSpec, () => `row ${formatNumber(index)} of ${name}`);
    for (const mark of marks) {
      const first = row.indexOf(mark);
      if (first < 0) continue;
      const again = unseen.delete(mark) ? row.indexOf(mark, first + 1) : first;
      if (again < 0) continue;
      const offset = reader.tokenStart + Buffer.byteLength(row.slice(0, again));
      throw reader.error(`${name} has a second ${quote(mark)}; allowed: exactly one`, offset);
    }
    if (parser.keep || spec.rule) rows.push(row);
    if (index < height) reader.endLine();
  }
  for (const mark of unseen)
    throw reader.error(`${name} has no ${quote(mark)}; expected exactly one`, reader.offset);
  const refusal = spec.rule?.refusal(unmarked(rows, marks), parser.scope, reader.observe);
  if (refusal) throw reader.error(`${name} ${refusal.reason}`, reader.offset);
  if (height > 0) reader.endLine();
  return rows;
}

function withCell(rows: Rows, place: number, cell: string): Rows {
  const row = Math.floor(place / rows[0].length);
  const column = place % rows[0].length;
  return rows.with(row, rows[row].slice(0, column) + cell + rows[row].slice(column + 1));
}

function cellDrawer(cells: string, { style, random }: Drawing): (row: number, column: number) => string {
  const pattern = style.shape.cells;
  const others = cells.replaceAll(cells[0], "");
  if (pattern === "even" || others === "") return () => random.pick(cells);
  if (pattern !== "striped") return () => (random.chance(DENSITY[pattern]) ? random.pick(others) : cells[0]);
  const down = random.int(0, 1);
  const across = random.int(0, 1);
  const period = random.int(2, 4);
  return (row, column) =>
    ((row * down + column * across) % period === 1) !== random.chance(0.1) ? random.pick(others) : cells[0];
}

function drawGrid(drawing: Drawing, spec: GridSpec): Rows {
  const { scope, style, random } = drawing;
  const [height, width] = [spec.height, spec.width].map((size) => Number(size.evaluate(scope)));
  drawing.spend(height * (width + 1));
  const drawCell = cellDrawer(spec.cells, drawing);
  const cells = Buffer.allocUnsafe(2 * width);
  const varied =
    style.variety && random.chance(0.75) ? style.variety.rows(spec.cells, height, width) : undefined;
  const rows: Rows =
    varied ??
    Array.from({ length: height }, (_, row) => {
      for (let column = 0; column < width; column++)
        cells.writeUInt16LE(drawCell(row, column).charCodeAt(0), 2 * column);
      return cells.toString("utf16le");
    });
  // Marks go to opposite corners as often as not, since far apart is where long answers are.
  const last = height * width - 1;
  const corner = random.pick([0, last, width - 1, last - width + 1]);
  const inCorners = style.marksInCorners || random.chance(last < 100 ? 0.25 : 0.6);
  const places = new Set(inCorners ? [corner, last - corner].slice(0, spec.marks.length) : []);
  while (places.size < spec.marks.length) places.add(random.int(0, last));
  const marked = [...places].reduce((sofar, place, index) => withCell(sofar, place, spec.marks[index]), rows);
  const result = fitted(marked, spec, scope, drawing);
  if (!result) throw new DeadEnd(`${spec.name} has no room for its counts`);
  return result;
}

/** A mark that went with its row or column comes back on the nearest cell that holds no mark. */
function cutGrid(before: Rows, { height, width, marks }: GridSpec, cut: Cut): Rows {
  const [rowSpan, columnSpan] = [height, width].map((size) => (isCut(size, cut) ? cut : NO_SPAN));
  let rows: Rows = without(before, rowSpan);
  if (columnSpan.count !== 0) rows = rows.map((row) => wordWithout(row, columnSpan));
  const columns = rows[0]?.length ?? 0;
  for (const mark of marks) {
    const cells = rows.join("");
    if (cells.includes(mark) || cells.length < marks.length) continue;
    const oldRow = before.findIndex((row) => row.includes(mark));
    const row = Math.min(shifted(oldRow, rowSpan), rows.length - 1);
    let place = row * columns + Math.min(shifted(before[oldRow].indexOf(mark), columnSpan), columns - 1);
    while (marks.includes(cells[place])) place = (place + 1) % cells.length;
    rows = withCell(rows, place, mark);
  }
  return rows;
}

/** The cells, cut into rows like these. */
function inRows(cells: string, like: Rows): Rows {
  return like.map(({ length }, row) => cells.slice(row * length, (row + 1) * length));
}

/** Changes a cell, or rearranges the cells, the rows or the columns. */
function editGrid(rows: Rows, chars: string, editing: Editing): Rows {
  const { random } = editing.drawing;
  const cells = rows.join("");
  if (random.chance(0.3)) return inRows(nudgeWord(cells, chars, editing), rows);
  if (random.chance(0.4)) return inRows(rearranged(cells.split(""), random).join(""), rows);
  if (random.chance(0.5)) return rearranged(rows, random, ascending);
  const columns = rearranged([...Array(rows[0]?.length ?? 0).keys()], random);
  return rows.map((row) => columns.map((column) => row[column]).join(""));
}

function* simplifyGrid(rows: Rows, spec: GridSpec): Edits<Rows> {
  const cells = rows.join("");
  const width = rows[0]?.length ?? 0;
  yield* mapEdits(simplifyWord(cells, spec.cells, spec.marks), (edited) => inRows(edited, rows));
  for (const mark of spec.marks) {
    const place = cells.indexOf(mark);
    const earlier =
      place <= MOST_MARK_MOVES
        ? Array.from({ length: place }, (_, at) => at)
        : [0, place % width, place - width, place - 1];
    for (const target of earlier.filter((at) => at >= 0))
      yield () => withCell(withCell(rows, place, cells[target]), target, mark);
  }
}

function* everyGrid(listing: Listing, spec: GridSpec): Generator<Rows> {
  const { marks } = spec;
  const [height, width] = [spec.height, spec.width].map((size) => Number(size.evaluate(listing.scope)));
  const chars = [...new Set(marks + spec.cells)];
  const allows = (start: readonly number[]): boolean => {
    const placed = start.filter((pick) => pick < marks.length);
    return (
      new Set(placed).size === placed.length && marks.length - placed.length <= height * width - start.length
    );
  };
  listing.spend(height);
  for (const picks of listing.sequences(chars.length, height * width, marks ? allows : undefined)) {
    const cells = picks.map((pick) => chars[pick]).join("");
    yield Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
  }
}

function gridItem(spec: GridSpec): Item<Rows> {
  const { name, height, width, cells, marks, rule } = spec;
  const area = derive("", [height, width], (rows, columns) => rows * columns);
  const roomForMarks = atMost(constant(BigInt(marks.length)), area, `${name} has no room for ${marks}`);
  return {
    sizes: [new Range(height), new Range(width)],
    boundsName: name,
    namedRanges: rule?.namedRanges(name),
    requirements: [
      notNegative(height, name),
      notNegative(width, name),
      roomForMarks,
      ...(rule?.requirements(new Range(derive("", [area], (all) => all - BigInt(marks.length))), name) ?? []),
    ],
    narrow(narrowing) {
      const fewer = narrowing.name === name ? narrowChars(cells, narrowing) : cells;
      return gridItem({ ...spec, cells: fewer, rule: rule?.over(fewer) });
    },
    read: (parser) => readGrid(parser, spec),
    draw: (drawing) => drawGrid(drawing, spec),
    every: (listing) => everyGrid(listing, spec),
    addTraits: (rows, traits) => addCharacterTraits(traits, rows.join("")),
    print: (rows, lines) => rows.forEach((row) => lines.push(row)),
    fieldValue: (rows, wanted) => (wanted === name ? rows : undefined),
    measure(rows, size) {
      const text = rows.join("");
      measureWord(text, cells, size);
      for (const [rank, mark] of Array.from(marks).toReversed().entries())
        size.complexity += BigInt(text.indexOf(mark) * (rank + 1));
    },
    simplify: (rows) => simplifyGrid(rows, spec),
    nudge: (rows, editing) => inRows(nudgeWord(rows.join(""), cells, editing), rows),
    edit: (rows, editing) => editGrid(rows, cells, editing),
    halfway: (a, b, either) =>
      a.length === b.length ? a.map((row, at) => halfwayWord(row, b[at], either)) : a,
    cut: (rows, cut) => cutGrid(rows, spec, cut),
    counts: (rows) => rule?.counts?.(unmarked(rows, marks)) ?? [],
    repair: (rows, scope) => fitted(rows, spec, scope) ?? rows,
  };
}
