// Looking ahead to the requirements of later items lets a draw reach an extreme that is valid.
import { ExpressionError } from "./expression.ts";
import type { FieldOutline, ItemOutline } from "./outline.ts";
import type { Requirement } from "./requirements.ts";
import type { Scope } from "./scope.ts";

export interface LooksAhead {
  /** It records what its blocks need of the `earlier` fields and of their own. */
  addLookaheads?(lookaheads: Lookaheads, earlier: readonly FieldOutline[]): void;
}

/** A lookahead is a requirement as one number sees it, with the later numbers that it also depends on. */
interface Lookahead extends Requirement {
  readonly later: readonly FieldOutline[];
  /** Nothing is known of a name such as sum(A) until the list is drawn. */
  readonly awaits?: readonly string[];
}

const MOST_LATER_NUMBERS = 6;

/** Only the ends of each later number's range are tried. */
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

/** It halves the way towards an end that passes. If neither does, the wanted value stays. */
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

/** Each number and word gets the requirements that its value bears on. */
export class Lookaheads {
  /** This is the first requirement with a path that no earlier numbers can meet. */
  impossible: Requirement | undefined;
  readonly #ofField = new Map<FieldOutline, Lookahead[]>();

  /** Each of the `receivers` gets the requirement if that depends on it, even through other `fields`. */
  add(requirement: Requirement, fields: readonly FieldOutline[], receivers = fields): void {
    const names = new Set(requirement.slack.names);
    const involved: FieldOutline[] = [];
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

  /** It returns the `earlier` fields, followed by the block's own. */
  addBlock(
    block: readonly (ItemOutline & LooksAhead)[],
    earlier: readonly FieldOutline[] = [],
  ): FieldOutline[] {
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

  /** The wanted value moves as little as what comes later needs. */
  adjust(field: FieldOutline, wanted: bigint, ends: readonly bigint[], scope: Scope): bigint {
    const moved = (value: bigint, lookahead: Lookahead): bigint =>
      lookahead.awaits?.some((name) => !scope.has(name))
        ? value
        : nearestPassing(value, ends, (tried) => canBeMet(lookahead, scope.set(field.name, tried)));
    return this.#ofField.get(field)?.reduce(moved, wanted) ?? wanted;
  }
}
