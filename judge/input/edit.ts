// Edits of a value that remove something, with every count that depends on it kept in step.

import { maxOf } from "../core/collections.ts";
import type { Field, GridItem } from "./description.ts";
import type { Expression } from "./expression.ts";
import { Components, EdgeSet, isForest } from "./graph-rules.ts";
import type { Atom, FieldValue, GraphPart, GridPart, Part, Value } from "./value.ts";

/** The `count` positions from `start` on, counted from 0. */
export interface Span {
  readonly start: number;
  readonly count: number;
}

export function without<T>(items: readonly T[], { start, count }: Span): T[] {
  return items.toSpliced(Math.max(0, Math.min(start, items.length - count)), count);
}

function wordWithout(word: string, span: Span): string {
  return without(word.split(""), span).join("");
}

/** Where a position is once the span has gone. One inside it goes to the position after. */
function shifted(position: number, { start, count }: Span): number {
  return position < start ? position : Math.max(start, position - count);
}

function depends(size: Expression, name: string): boolean {
  return size.names.includes(name);
}

export function withCell(rows: readonly string[], place: number, cell: string): string[] {
  const row = Math.floor(place / rows[0].length);
  const column = place % rows[0].length;
  return rows.with(row, rows[row].slice(0, column) + cell + rows[row].slice(column + 1));
}

/** A mark that went with its row or column comes back on the nearest cell that holds no mark. */
function restoreMarks(
  item: GridItem,
  before: readonly string[],
  after: string[],
  rowSpan: Span,
  columnSpan: Span,
): string[] {
  let rows = after;
  const width = rows[0]?.length ?? 0;
  for (const mark of item.once) {
    const cells = rows.join("");
    if (cells.includes(mark) || cells.length < item.once.length) continue;
    const oldRow = before.findIndex((row) => row.includes(mark));
    const row = Math.min(shifted(oldRow, rowSpan), rows.length - 1);
    let place = row * width + Math.min(shifted(before[oldRow].indexOf(mark), columnSpan), width - 1);
    while (item.once.includes(cells[place])) place = (place + 1) % cells.length;
    rows = withCell(rows, place, mark);
  }
  return rows;
}

function cutGrid(part: GridPart, name: string, span: Span): GridPart {
  const [rowSpan, columnSpan] = [part.item.rows, part.item.columns].map((size) =>
    depends(size, name) ? span : { start: 0, count: 0 },
  );
  const rows = without(part.rows, rowSpan).map((row) =>
    columnSpan.count > 0 ? wordWithout(row, columnSpan) : row,
  );
  return { ...part, rows: restoreMarks(part.item, part.rows, rows, rowSpan, columnSpan) };
}

/** In a graph that must stay connected, a node that goes is merged into a neighbour. Elsewhere its edges go too. */
function cutNodes(part: GraphPart, span: Span): GraphPart {
  const { item, from, to, weights } = part;
  const isCut = (node: number): boolean => node >= span.start && node < span.start + span.count;
  const neighbours = new Map<number, number[]>();
  const meet = (a: number, b: number): unknown =>
    isCut(b) && (neighbours.get(a)?.push(b) ?? neighbours.set(a, [b]));
  if (item.connected)
    from.forEach((node, edge) => [meet(node, to[edge]), item.parents || meet(to[edge], node)]);
  const heirs = new Map([...neighbours.keys()].filter((node) => !isCut(node)).map((node) => [node, node]));
  for (const [node, heir] of heirs)
    for (const next of neighbours.get(node) ?? []) if (!heirs.has(next)) heirs.set(next, heir);

  const nodes = maxOf([...from, ...to], Number) + 1;
  const seen = new EdgeSet(nodes, item.directed);
  const components = isForest(item) ? new Components(nodes) : undefined;
  const kept = { from: [] as number[], to: [] as number[], weights: [] as bigint[] };
  from.forEach((node, edge) => {
    const [a, b] = [node, to[edge]].map((end) => heirs.get(end) ?? end);
    const merged = a === b && node !== to[edge];
    if (
      isCut(a) ||
      isCut(b) ||
      merged ||
      (item.simple && !seen.add(a, b)) ||
      components?.join(a, b) === false
    )
      return;
    kept.from.push(shifted(a, span));
    kept.to.push(shifted(b, span));
    if (item.weight) kept.weights.push(weights[edge]);
  });
  return { ...part, ...kept };
}

function cutField({ name: own, type }: Field, value: FieldValue, name: string, span: Span): FieldValue {
  if (own === name && typeof value === "bigint") return value - BigInt(span.count);
  if (typeof value === "string") {
    return type.kind === "word" &&
      (own === name || (type.length.low === type.length.high && depends(type.length.high, name)))
      ? wordWithout(value, span)
      : value;
  }
  const each = type.kind === "list" ? type.each : type;
  // A number that is bounded by the size is probably a position, counted from 1.
  const isPosition =
    each.kind === "number" && depends(each.range.high, name) && !(type.kind === "list" && type.distinct);
  const follow = (atom: Atom): Atom =>
    isPosition && typeof atom === "bigint" && atom > span.start && atom < 2n ** 40n
      ? BigInt(shifted(Number(atom) - 1, span) + 1)
      : atom;
  if (typeof value === "bigint") return follow(value);
  return (type.kind === "list" && depends(type.length.high, name) ? without(value, span) : value).map(follow);
}

function withNumber(value: Value, name: string, number: bigint): Value {
  return value.map((part) => {
    const index = part.kind === "line" ? part.item.fields.findIndex((field) => field.name === name) : -1;
    return part.kind === "line" && index >= 0 ? { ...part, values: part.values.with(index, number) } : part;
  });
}

function cutPart(part: Part, name: string, span: Span): Part {
  if (part.kind === "line")
    return {
      ...part,
      values: part.values.map((value, index) => cutField(part.item.fields[index], value, name, span)),
    };
  if (part.kind === "grid") return cutGrid(part, name, span);
  if (part.kind === "oneOf") return { ...part, chosen: cutAlong(part.chosen, name, span) };
  if (part.kind === "repeat") {
    const rounds = depends(part.item.times.high, name) ? without(part.rounds, span) : part.rounds;
    return { ...part, rounds: rounds.map((round) => cutAlong(round, name, span)) };
  }
  if (depends(part.item.nodes, name)) return cutNodes(part, span);
  if (!depends(part.item.edges, name)) return part;
  return {
    ...part,
    from: without(part.from, span),
    to: without(part.to, span),
    weights: without(part.weights, span),
  };
}

/** Lowers a size, and removes the same positions from all that it measures: rows, columns, elements, nodes, queries. */
export function cutAlong(value: Value, name: string, span: Span): Value {
  const cut = value.map((part) => cutPart(part, name, span));
  return cut.reduce(
    (counted: Value, part) =>
      part.kind === "graph" ? withNumber(counted, part.item.edges.text, BigInt(part.from.length)) : counted,
    cut,
  );
}
