import { ValueError } from "../../core/schema.ts";
import { quote } from "../../core/visible.ts";
import type { Context } from "./context.ts";
import { derive, type Expression } from "./expression.ts";
import { max, min } from "./integers.ts";
import type { FieldOutline } from "./outline.ts";
import { Range } from "./range.ts";

export interface Narrowable<Narrowed> {
  narrow(narrowing: Narrowing): Narrowed;
}

/** A narrowing is one entry of `with`, on its way through a description. */
export class Narrowing {
  readonly name: string;
  readonly text: string;
  readonly context: Context;

  constructor(name: string, text: string, context: Context) {
    this.name = name;
    this.text = text;
    this.context = context;
  }

  block<I extends Narrowable<I>>(block: readonly I[], index?: FieldOutline): I[] {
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

  /** It narrows the first of the types whose bounds hold this text. */
  within<T extends Narrowable<unknown>>(text: string, types: readonly T[]): T {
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
