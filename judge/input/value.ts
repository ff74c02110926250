import type { GraphItem, GridItem, LineItem, OneOfItem, RepeatItem } from "./description.ts";
import type { Scope } from "./expression.ts";

export type Atom = bigint | string;
export type FieldValue = Atom | readonly Atom[];

export interface LinePart {
  readonly kind: "line";
  readonly item: LineItem;
  readonly values: readonly FieldValue[];
}

export interface GridPart {
  readonly kind: "grid";
  readonly item: GridItem;
  readonly rows: readonly string[];
}

/** Edge i joins `from[i]` and `to[i]`, which count from 0 whatever the text does. */
export interface Edges {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

export interface GraphPart extends Edges {
  readonly kind: "graph";
  readonly item: GraphItem;
  readonly weights: readonly bigint[];
}

export interface RepeatPart {
  readonly kind: "repeat";
  readonly item: RepeatItem;
  readonly rounds: readonly Value[];
}

export interface OneOfPart {
  readonly kind: "oneOf";
  readonly item: OneOfItem;
  readonly chosen: Value;
}

export type Part = LinePart | GridPart | GraphPart | RepeatPart | OneOfPart;

/** An input as structure: one part for each item of its description. */
export type Value = readonly Part[];

/** Makes a field's value known to the expressions after it. */
export function bind(scope: Scope, name: string, value: FieldValue): void {
  if (typeof value === "bigint") scope.set(name, value);
  else if (typeof value === "string") scope.set(name, BigInt(value.length));
}
