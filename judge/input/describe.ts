import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import {
  describeChars,
  describeExpression,
  describeField,
  describeNumber,
  describeRange,
} from "./describe-field.ts";
import {
  exactly,
  type Description,
  type Field,
  type GraphItem,
  type Item,
  type LineItem,
} from "./description.ts";
import { constant, derive } from "./expression.ts";
import type { WrittenField, WrittenItem } from "./schema.ts";

type Names = Map<string, number | "word">;
type Written<Kind extends keyof WrittenItem> = NonNullable<WrittenItem[Kind]>;

const KINDS = "line, list, string, permutation, grid, tree, graph, repeat or oneOf";

function holdsSpaces({ type }: Field): boolean {
  const atom = type.kind === "list" ? type.each : type;
  return atom.kind === "word" && /[ \t]/.test(atom.chars);
}

function describeLine(
  written: Record<string, WrittenField>,
  known: Names,
  pathOf: (name: string) => KeyPath,
): LineItem {
  const entries = Object.entries(written);
  const fields = entries.map(([name, value], index): Field => {
    const path = pathOf(name);
    if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name)) {
      throw new ValueError(path, `${quote(name)} is not a name. Write, for example, { N: 1..100, K: 1..N }.`);
    }
    if (known.has(name))
      throw new ValueError(path, `There is a ${quote(name)} already. Give this one another name.`);
    const field = { name, type: describeField(value, known, path) };
    const { type } = field;
    const openEnded = type.kind === "list" && type.length.low !== type.length.high;
    if ((openEnded || holdsSpaces(field)) && index < entries.length - 1) {
      throw new ValueError(path, `${name} runs to the end of its line, so it must come last.`);
    }
    if (type.kind === "list" && holdsSpaces(field))
      throw new ValueError(path, "Words in a list cannot hold spaces.");
    if (type.kind === "number") known.set(name, type.decimals);
    if (type.kind === "word") known.set(name, "word");
    return field;
  });
  return { kind: "line", fields };
}

/** A list or string with no name gets one that no expression can use by accident. */
function describeLone(name: string | undefined, field: WrittenField, known: Names, path: KeyPath): LineItem {
  if (name !== undefined) return describeLine({ [name]: field }, known, () => path);
  return {
    kind: "line",
    fields: [{ name: `the ${String(path.at(-1))}`, type: describeField(field, known, path) }],
  };
}

function describeGrid(written: Written<"grid">, known: Names, path: KeyPath): Item {
  const { name = "grid", cells, once = "", each } = written;
  const rows = describeExpression(written.rows, known, [...path, "rows"]);
  if (each !== undefined && cells === undefined && once === "") {
    const row = describeLone(name, { each, length: written.columns }, new Map(known), path);
    return { kind: "repeat", name, times: exactly(rows), body: [row], sums: [] };
  }
  if (cells === undefined || each !== undefined) {
    throw new ValueError(
      path,
      'A grid has cells (characters, such as ".#") or each (numbers, such as 0..9).',
    );
  }
  if (new Set(once).size < once.length) throw new ValueError([...path, "once"], "A mark is listed twice.");
  const plain = Array.from(describeChars(cells, [...path, "cells"])).filter((cell) => !once.includes(cell));
  if (plain.length === 0) throw new ValueError([...path, "cells"], "Every kind of cell is also under once.");
  const columns = describeExpression(written.columns, known, [...path, "columns"]);
  return { kind: "grid", name, rows, columns, cells: plain.join(""), once };
}

function describeGraph(
  written: Written<"tree"> & Partial<Written<"graph">>,
  known: Names,
  path: KeyPath,
): GraphItem {
  const nodes = describeExpression(written.nodes, known, [...path, "nodes"]);
  const { edges, weight, parents = false } = written;
  const isTree = edges === undefined;
  if (parents && weight !== undefined) {
    throw new ValueError(path, "A line of parents has no weights. Describe them as a list after it.");
  }
  return {
    kind: "graph",
    name: written.name ?? (isTree ? "tree" : "graph"),
    nodes,
    edges: isTree
      ? derive(`${nodes.text}-1`, [nodes], (count) => count - 1n)
      : describeExpression(edges, known, [...path, "edges"]),
    firstNode: written.from ?? 1,
    weight: weight === undefined ? undefined : describeNumber(weight, known, [...path, "weight"]),
    simple: written.simple ?? false,
    connected: written.connected ?? isTree,
    directed: written.directed ?? false,
    acyclic: written.acyclic ?? isTree,
    parents,
  };
}

function describePermutation(written: Written<"permutation">, known: Names, path: KeyPath): LineItem {
  const length = describeExpression(written.length, known, [...path, "length"]);
  const first = BigInt(written.from ?? 1);
  const last = first === 1n ? length : derive(`${length.text}-1`, [length], (count) => count - 1n);
  const each = { kind: "number", range: { low: constant(first), high: last }, decimals: 0 } as const;
  const type = { kind: "list", length: exactly(length), each, distinct: true } as const;
  return { kind: "line", fields: [{ name: written.name ?? "the permutation", type }] };
}

function describeRepeat(written: Written<"repeat">, known: Names, path: KeyPath): Item {
  const times = describeRange(written.times, known, [...path, "times"]);
  const inner = new Map(known);
  const body = describeItems(written.of, inner, [...path, "of"]);
  const sums = Object.entries(written.sum ?? {}).map(([of, most]) => ({
    of: describeExpression(inner.get(of) === "word" ? `len(${of})` : of, inner, [...path, "sum", of]),
    most: describeExpression(most.replace(/^[01]?\.\./, ""), known, [...path, "sum", of]),
  }));
  return { kind: "repeat", name: written.name ?? "repeat", times, body, sums };
}

function describeItem(written: WrittenItem, known: Names, itemPath: KeyPath): Item {
  const kinds = Object.keys(written);
  if (kinds.length !== 1) throw new ValueError(itemPath, `Each item, after its own "- ", is one ${KINDS}.`);
  const path = [...itemPath, kinds[0]];
  const { line, list, string, permutation, grid, repeat, oneOf = [] } = written;
  const graph = written.tree ?? written.graph;
  if (line) return describeLine(line, known, (name) => [...path, name]);
  if (list) return describeLone(list.name, list, known, path);
  if (string) return describeLone(string.name, string, known, path);
  if (permutation) return describePermutation(permutation, known, path);
  if (grid) return describeGrid(grid, known, path);
  if (graph) return describeGraph(graph, known, path);
  if (repeat) return describeRepeat(repeat, known, path);
  if (oneOf.length === 0) throw new ValueError(path, "oneOf needs at least one alternative.");
  const alternatives = oneOf.map((alternative, index) =>
    Array.isArray(alternative)
      ? describeItems(alternative, new Map(known), [...path, index])
      : [describeItem(alternative, new Map(known), [...path, index])],
  );
  return { kind: "oneOf", alternatives };
}

function describeItems(written: readonly WrittenItem[], known: Names, path: KeyPath): Description {
  if (written.length === 0) throw new ValueError(path, `This needs at least one item: a ${KINDS}.`);
  return written.map((item, index) => describeItem(item, known, [...path, index]));
}

/** Gives meaning to `input` as it was written. Throws a `ValueError` at the first mistake. */
export function describeInput(written: readonly WrittenItem[], path: KeyPath = ["input"]): Description {
  return describeItems(written, new Map(), path);
}
