// What later items need of earlier numbers: a range that is not empty, room for a grid's marks,
// enough edges to connect a graph. Looking ahead to these lets a draw reach an extreme that is valid.
import type { Description, Field } from "./description.ts";
import { derive, ExpressionError, type Expression, type Scope } from "./expression.ts";
import type { Range } from "./range.ts";

/** Met when `slack` is not negative. */
export interface Requirement {
  readonly slack: Expression;
  readonly reason: string;
}

export function atMost(low: Expression, high: Expression, reason: string): Requirement {
  return { slack: derive("", [low, high], (a, b) => b - a), reason };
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

/** For each number and word, the requirements that its value bears on. */
export class Lookaheads {
  readonly #ofField = new Map<Field, Lookahead[]>();

  /** Gives the requirement to each of the `receivers` that it depends on, even through other `fields`. */
  add(requirement: Requirement, fields: readonly Field[], receivers = fields): void {
    const names = new Set(requirement.slack.names);
    const involved: Field[] = [];
    for (const field of fields.toReversed()) {
      const range = names.has(field.name) ? field.type.range : undefined;
      if (!range || involved.length > MOST_LATER_NUMBERS) continue;
      const lookahead = { ...requirement, later: involved.toReversed() };
      if (receivers.includes(field))
        this.#ofField.set(field, [...(this.#ofField.get(field) ?? []), lookahead]);
      involved.push(field);
      for (const name of [...range.low.names, ...range.high.names]) names.add(name);
    }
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

  /** Moves a wanted value as little as what comes later needs, by halving towards an end that passes. */
  adjust(field: Field, wanted: bigint, ends: readonly bigint[], scope: Scope): bigint {
    let value = wanted;
    for (const lookahead of this.#ofField.get(field) ?? []) {
      const passes = (tried: bigint): boolean => canBeMet(lookahead, scope.set(field.name, tried));
      if (passes(value)) continue;
      let bad = value;
      value = ends.find(passes) ?? bad;
      while (value - bad > 1n || bad - value > 1n) {
        const middle = (value + bad) / 2n;
        if (passes(middle)) value = middle;
        else bad = middle;
      }
    }
    return value;
  }
}
