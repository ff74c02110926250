// Later items need things of earlier numbers: a range that is not empty, room for a grid's marks, enough edges to
// connect a graph.
import type { KeyPath } from "../../core/schema.ts";
import { derive, type Expression } from "./expression.ts";
import type { Range } from "./range.ts";

/** A requirement is met when `slack` is not negative. */
export interface Requirement {
  readonly slack: Expression;
  readonly reason: string;
  /** It is written here. With a path, it is a mistake in the spec if no input can meet it. */
  readonly path?: KeyPath;
}

export function atMost(low: Expression, high: Expression, reason: string, path?: KeyPath): Requirement {
  return { slack: derive("", [low, high], (a, b) => b - a), reason, path };
}

export function notEmpty({ low, high, varies }: Range, name: string): Requirement[] {
  return varies ? [atMost(low, high, `${name} has no value in ${low.text}..${high.text}`)] : [];
}

export function notNegative(size: Expression, name: string): Requirement {
  return { slack: size, reason: `the size of ${name}, ${size.text}, is negative` };
}

export function validSize(size: Range, name: string): Requirement[] {
  return [...notEmpty(size, name), notNegative(size.high, name)];
}
