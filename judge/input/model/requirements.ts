// What later items need of earlier numbers: a range that is not empty, room for a grid's marks,
// enough edges to connect a graph. Looking ahead to these lets a draw reach an extreme that is valid.
import type { KeyPath } from "../../core/schema.ts";
import type { Description, Field } from "./description.ts";
import { derive, ExpressionError, type Expression, type Scope } from "./expression.ts";
import type { Range } from "./range.ts";

/** Met when `slack` is not negative. */
export interface Requirement {
  readonly slack: Expression;
  readonly reason: string;
  /** Where it is written. With this, it is a mistake in the spec if no input can meet it. */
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

/** A requirement as one number sees it, with the later numbers that it also depends on. */
interface Lookahead extends Requirement {
  readonly later: readonly Field[];
  /** Names such as sum(A), of which nothing is known until the list is drawn. */
  readonly awaits?: readonly string[];
}

const MOST_LATER_NUMBERS = 6;

/** Whether the requirement holds with each later number at one end or the other of its range. */
function canBeMet(lookahead: Lookahead, scope: Scope, depth = 0): boolean {
  try {
    const field = lookahead.later[depth];
    const range = field?.type.range;
    if (!range) return lookahead.slack.evaluate(scope) >= 0n;
    return [range.low, range.high].some((end) =>
      canBeMet(lookahead, scope.set(field.name, end.evaluate(scope)), depth + 1),
    );
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}

/** Found by halving towards an end that passes. It is the wanted value itself if neither does. */
export function nearestPassing(
  wanted: bigint,
  ends: readonly bigint[],
  passes: (value: bigint) => boolean,
): bigint {
  if (passes(wanted)) return wanted;
  let [good, bad] = [ends.find(passes) ?? wanted, wanted];
  while (good - bad > 1n || bad - good > 1n) {
    const middle = (good + bad) / 2n;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** For each number and word, the requirements that its value bears on. */
export class Lookaheads {
  /** The first requirement with a path that no earlier numbers can meet. */
  impossible: Requirement | undefined;
  readonly #ofField = new Map<Field, Lookahead[]>();

  /** Gives the requirement to each of the `receivers` that it depends on, even through other `fields`. */
  add(requirement: Requirement, fields: readonly Field[], receivers = fields): void {
    const names = new Set(requirement.slack.names);
    const involved: Field[] = [];
    const isAwaited = (name: string): boolean =>
      /^(len|sum|min|max)\(/.test(name) && !fields.some((field) => field.name === name);
    for (const field of fields.toReversed()) {
      const range = names.has(field.name) ? field.type.range : undefined;
      if (!range || involved.length > MOST_LATER_NUMBERS) continue;
      const lookahead = {
        ...requirement,
        later: involved.toReversed(),
        awaits: [...names].filter(isAwaited),
      };
      if (receivers.includes(field))
        this.#ofField.set(field, [...(this.#ofField.get(field) ?? []), lookahead]);
      involved.push(field);
      for (const name of [...range.low.names, ...range.high.names]) names.add(name);
    }
    const isSettled = [...names].every((name) => involved.some((field) => field.name === name));
    if (
      requirement.path &&
      isSettled &&
      !canBeMet({ ...requirement, later: involved.toReversed() }, new Map())
    )
      this.impossible ??= requirement;
  }

  /** Returns the `earlier` fields, followed by the block's own. */
  addBlock(block: Description, earlier: readonly Field[] = []): Field[] {
    const fields = [...earlier];
    for (const item of block) {
      for (const requirement of item.requirements ?? []) this.add(requirement, fields);
      for (const field of item.fields ?? []) {
        for (const requirement of field.type.requirements(field.name)) this.add(requirement, fields);
        fields.push(field);
      }
      item.addLookaheads?.(this, fields);
    }
    return fields;
  }

  /** Moves a wanted value as little as what comes later needs. */
  adjust(field: Field, wanted: bigint, ends: readonly bigint[], scope: Scope): bigint {
    const moved = (value: bigint, lookahead: Lookahead): bigint =>
      lookahead.awaits?.some((name) => !scope.has(name))
        ? value
        : nearestPassing(value, ends, (tried) => canBeMet(lookahead, scope.set(field.name, tried)));
    return this.#ofField.get(field)?.reduce(moved, wanted) ?? wanted;
  }
}
