import type { Item } from "./description.ts";
import type { Scope } from "./expression.ts";

export type Scalar = bigint | string;
export type FieldValue = Scalar | readonly Scalar[];

/** What an input holds for one item. Only that item knows the type of `data`. */
export interface Part {
  readonly item: Item;
  readonly data: unknown;
}

/** An input as structure: one part for each item of its description. */
export type Value = readonly Part[];

/** How many cells, characters and numbers a value has; then how far they are from the simplest ones. */
export interface Size {
  count: number;
  complexity: bigint;
}

/** Makes a field's value known to the expressions after it. */
export function bind<T extends FieldValue>(scope: Scope, name: string, value: T): T {
  if (typeof value === "bigint") scope.set(name, value);
  else if (typeof value === "string") scope.set(name, BigInt(value.length));
  return value;
}

export function measure(value: Value, size: Size): void {
  for (const { item, data } of value) item.measure(data, size);
}

/** Brings what follows an edit back within its bounds, where that is simple. The result still needs checking. */
export function repair(value: Value, scope: Scope): Value {
  return value.map(({ item, data }) => ({ item, data: item.repair?.(data, scope) ?? data }));
}
