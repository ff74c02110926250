// Each function here has every part of a block do the same, so that items inside items need no code of their own.
import type { Value } from "./description.ts";
import type { Cut, Size } from "./edits.ts";
import type { Scope } from "./scope.ts";

export function withNumbers(block: Value, numbers: ReadonlyMap<string, bigint>): Value {
  return block.map(({ item, data }) => ({ item, data: item.withCounts?.(data, numbers) ?? data }));
}

export function measure(value: Value, size: Size): void {
  for (const { item, data } of value) item.measure(data, size);
}

/** A repair is made only where it is simple, so the result still needs checking. */
export function repair(value: Value, scope: Scope): Value {
  return value.map(({ item, data }) => ({ item, data: item.repair?.(data, scope) ?? data }));
}

export function cutBlock(block: Value, cut: Cut): Value {
  const parts = block.map(({ item, data }) => ({ item, data: item.cut(data, cut) }));
  const counts = new Map(parts.flatMap(({ item, data }) => item.counts?.(data) ?? []));
  return counts.size === 0 ? parts : withNumbers(parts, counts);
}
