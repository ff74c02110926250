import { max, min, total } from "./integers.ts";
import type { FieldValue } from "./value.ts";

/**
 * A scope has the numbers so far, by name. A real counts in units of its last decimal, and a word stands for its length.
 * `held` has the lists and words that something later looks into.
 */
export type Scope = Map<string, bigint> & { held?: Map<string, FieldValue> };

/** The expressions after a field can then use its value. */
export function bind<T extends FieldValue>(scope: Scope, name: string, value: T): T {
  if (typeof value === "bigint") scope.set(name, value);
  else if (typeof value === "string") scope.set(name, BigInt(value.length));
  return value;
}

/** What comes later can then look into the list or the word. */
export function hold(scope: Scope, name: string, value: FieldValue): void {
  (scope.held ??= new Map()).set(name, value);
  if (typeof value !== "object") return;
  const numbers = value.filter((each) => typeof each === "bigint");
  scope.set(`len(${name})`, BigInt(value.length));
  scope.set(`sum(${name})`, total(numbers));
  scope.set(`min(${name})`, numbers.reduce(min, numbers[0] ?? 0n));
  scope.set(`max(${name})`, numbers.reduce(max, numbers[0] ?? 0n));
}
