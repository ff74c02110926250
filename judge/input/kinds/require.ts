// `require` is a condition on what comes before it. It has no text of its own.
import type { Context } from "../model/context.ts";
import { Conflict } from "../model/dead-ends.ts";
import type { Item } from "../model/description.ts";
import { constantValue } from "../model/expression.ts";
import type { Scope } from "../model/scope.ts";
import type { Loosening } from "./loosening.ts";

export function describeRequire(text: string, context: Context): Item {
  if (!/[<>=≤≥≠]|\bprime\b/.test(text))
    throw context.error("require takes a condition, such as a != b, or x + y <= N.");
  const condition = context.condition(text);
  if (constantValue(condition) === 0n) throw context.error("This never holds.");
  const holds = (scope: Scope): boolean => condition.evaluate(scope) !== 0n;
  const item: Item<undefined> = {
    narrow: () => item,
    read({ reader, scope }) {
      if (!holds(scope)) throw reader.errorOnLastLine(`${condition.text} does not hold`);
    },
    draw({ scope }) {
      if (!holds(scope)) throw new Conflict(`${condition.text} holds too rarely`, condition.names);
    },
    every: ({ scope }) => (holds(scope) ? [undefined] : []),
    print() {},
    measure() {},
    cut() {},
  };
  return item;
}

export function loosenRequire(text: string): Loosening[] {
  return [{ rule: `not ${text}`, changed: `(${text}) == 0` }];
}
