import type { Item } from "./description.ts";
import type { Scope } from "./expression.ts";
import { max, min, total } from "./integers.ts";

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

/** Lets what comes later look into a list or a word. */
export function hold(scope: Scope, name: string, value: FieldValue): void {
  (scope.held ??= new Map()).set(name, value);
  if (typeof value !== "object") return;
  const numbers = value.filter((each) => typeof each === "bigint");
  scope.set(`len(${name})`, BigInt(value.length));
  scope.set(`sum(${name})`, total(numbers));
  scope.set(`min(${name})`, numbers.reduce(min, numbers[0] ?? 0n));
  scope.set(`max(${name})`, numbers.reduce(max, numbers[0] ?? 0n));
}

/** Undefined if the block lacks the field, as one alternative may. */
export function valueOf(block: Value, name: string): FieldValue | undefined {
  for (const { item, data } of block) {
    const value = item.fieldValue?.(data, name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** With other values for the numbers of these names. */
export function withNumbers(block: Value, numbers: ReadonlyMap<string, bigint>): Value {
  return block.map(({ item, data }) => ({ item, data: item.withCounts?.(data, numbers) ?? data }));
}

export function measure(value: Value, size: Size): void {
  for (const { item, data } of value) item.measure(data, size);
}

/** Brings what follows an edit back within its bounds, where that is simple. The result still needs checking. */
export function repair(value: Value, scope: Scope): Value {
  return value.map(({ item, data }) => ({ item, data: item.repair?.(data, scope) ?? data }));
}
