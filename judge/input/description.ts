import type { Expression } from "./expression.ts";

/** Both ends count. Where one value is meant, `low` and `high` are the same object. */
export interface Range {
  readonly low: Expression;
  readonly high: Expression;
}

export interface NumberType {
  readonly kind: "number";
  readonly range: Range;
  readonly decimals: number;
  /** A value that it never has. */
  readonly not?: Expression;
}

export interface WordType {
  readonly kind: "word";
  readonly length: Range;
  /** Simplest first. One that is listed twice is drawn twice as often. */
  readonly chars: string;
}

export interface ChoiceType {
  readonly kind: "choice";
  readonly words: readonly string[];
}

export type AtomType = NumberType | WordType | ChoiceType;

export interface ListType {
  readonly kind: "list";
  readonly length: Range;
  readonly each: AtomType;
  readonly distinct: boolean;
  readonly sorted?: "ascending" | "descending";
}

export interface Field {
  readonly name: string;
  readonly type: AtomType | ListType;
}

/** `list`, `string` and `permutation` are lines of one field. */
export interface LineItem {
  readonly kind: "line";
  readonly fields: readonly Field[];
}

export interface GridItem {
  readonly kind: "grid";
  readonly name: string;
  readonly rows: Expression;
  readonly columns: Expression;
  readonly cells: string;
  /** Marks that each stand in exactly one cell. */
  readonly once: string;
}

/** A tree is a connected graph with one edge fewer than it has nodes. */
export interface GraphItem {
  readonly kind: "graph";
  readonly name: string;
  readonly nodes: Expression;
  readonly edges: Expression;
  readonly firstNode: number;
  readonly weight?: NumberType;
  readonly simple: boolean;
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  /** Written as one line: the parent of each node but the first, always a lower one. */
  readonly parents: boolean;
}

export interface SumBound {
  readonly of: Expression;
  readonly most: Expression;
}

export interface RepeatItem {
  readonly kind: "repeat";
  readonly name: string;
  readonly times: Range;
  readonly body: Description;
  readonly sums: readonly SumBound[];
}

export interface OneOfItem {
  readonly kind: "oneOf";
  readonly alternatives: readonly Description[];
}

export type Item = LineItem | GridItem | GraphItem | RepeatItem | OneOfItem;

export type Description = readonly Item[];

export function exactly(value: Expression): Range {
  return { low: value, high: value };
}

/** Every item, those inside others included, in the order of the text. */
export function allItems(description: Description): Item[] {
  return description.flatMap((item) => {
    const inner = item.kind === "repeat" ? item.body : item.kind === "oneOf" ? item.alternatives.flat() : [];
    return [item, ...allItems(inner)];
  });
}

export function allFields(description: Description): Field[] {
  return allItems(description).flatMap((item) => (item.kind === "line" ? item.fields : []));
}

/** The names of the numbers that say how much of something there is, in the order of the text. */
export function sizeNames(description: Description): string[] {
  const sizes = allItems(description).flatMap((item): Expression[] => {
    if (item.kind === "grid") return [item.rows, item.columns];
    if (item.kind === "graph") return [item.nodes, item.edges];
    if (item.kind === "repeat") return [item.times.high];
    if (item.kind === "oneOf") return [];
    return item.fields.flatMap(({ type }) => ("length" in type ? [type.length.high] : []));
  });
  const used = new Set(sizes.flatMap((size) => size.names));
  return [...new Set(allFields(description).map(({ name }) => name))].filter((name) => used.has(name));
}
