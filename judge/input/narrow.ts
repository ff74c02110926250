import { suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { Context, type Warn } from "./describe.ts";
import { allItems, type Description, type Field, type FieldType } from "./model/description.ts";
import { derive, type Expression } from "./model/expression.ts";
import { max, min } from "./model/integers.ts";
import { Range } from "./model/range.ts";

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

  block(block: Description, index?: Field): Description {
    const nested = new Narrowing(this.name, this.text, this.context.nested());
    if (index) nested.context.declare(index.name, index.type);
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

  /** One of several types, narrowed to this text: the first whose bounds hold it. */
  within<T extends FieldType>(text: string, types: readonly T[]): T {
    const [type, ...others] = types;
    try {
      return type.narrow(new Narrowing(this.name, text, this.context)) as T;
    } catch (error) {
      if (!(error instanceof ValueError) || others.length === 0) throw error;
      return this.within(text, others);
    }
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
  warn?: Warn,
): Description {
  const itemNames = allItems(description).flatMap((item) => item.boundsName ?? []);
  const fieldNames = allItems(description).flatMap(({ fields = [] }) => fields.map(({ name }) => name));
  const names = [...new Set([...fieldNames, ...itemNames])];
  return Object.entries(bounds).reduce((narrowed, [name, text]) => {
    const context = new Context([...path, name], { warn, held: new Set() });
    if (names.includes(name)) return new Narrowing(name, text, context).block(narrowed);
    throw context.error(`input has no bounds called ${quote(name)}. ${suggestName(name, names)}`);
  }, description);
}
