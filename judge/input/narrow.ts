import { suggestName } from "../core/names.ts";
import type { KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { Context } from "./describe.ts";
import { allFields, allItems, type Description } from "./description.ts";
import { derive, max, min, type Expression } from "./expression.ts";
import { Range } from "./range.ts";

/** One entry of `with`, on its way through a description. */
export class Narrowing {
  readonly name: string;
  readonly text: string;
  readonly context: Context;

  constructor(name: string, text: string, context: Context) {
    this.name = name;
    this.text = text;
    this.context = context;
  }

  block(block: Description): Description {
    const nested = new Narrowing(this.name, this.text, this.context.nested());
    return block.map((item) => item.narrow(nested));
  }

  range({ low, high }: Range, decimals = 0): Range {
    const { name, text, context } = this;
    const wanted = context.range(text, decimals);
    const exceeds = (a: Expression, b: Expression): boolean =>
      a.names.length + b.names.length === 0 && a.evaluate(new Map()) > b.evaluate(new Map());
    if ([wanted.low, wanted.high].some((end) => exceeds(low, end) || exceeds(end, high)))
      throw context.error(`${quote(text)} is outside ${low.text}..${high.text}, the bounds of ${name}.`);
    const newLow = derive(wanted.low.text, [low, wanted.low], max);
    return new Range(newLow, derive(wanted.high.text, [high, wanted.high], min));
  }

  requireSubset(wanted: readonly string[], allowed: readonly string[]): void {
    const extra = wanted.find((choice) => !allowed.includes(choice));
    if (extra !== undefined) throw this.context.error(`${this.name} cannot hold ${quote(extra)}.`);
  }
}

/**
 * The description with tighter bounds, as `with` gives them by name: a number's range, a list's
 * elements, a graph's weights, a grid's cells, and a string's length or characters.
 */
export function narrow(
  description: Description,
  bounds: Readonly<Record<string, string>>,
  path: KeyPath,
): Description {
  const itemNames = allItems(description).flatMap((item) => item.boundsName ?? []);
  const names = [...new Set([...allFields(description).map(({ name }) => name), ...itemNames])];
  return Object.entries(bounds).reduce((narrowed, [name, text]) => {
    const context = new Context([...path, name]);
    if (names.includes(name)) return new Narrowing(name, text, context).block(narrowed);
    throw context.error(`input has no bounds called ${quote(name)}. ${suggestName(name, names)}`);
  }, description);
}
