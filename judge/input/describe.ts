import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import type { Description, Item } from "./description.ts";
import { ExpressionError, parseExpression, type Expression, type Known } from "./expression.ts";
import { KINDS, type Kind, type WrittenItem, type WrittenKinds } from "./items/index.ts";
import { Range } from "./range.ts";

const KIND_NAMES = Object.keys(KINDS)
  .join(", ")
  .replace(/, (\w+)$/, " or $1");

/** A place in the YAML, with the names that come before it. It gives meaning to what is written there. */
export class Context {
  readonly path: KeyPath;
  readonly known: Known;

  constructor(path: KeyPath, known: Known = new Map()) {
    this.path = path;
    this.known = known;
  }

  at(...keys: PropertyKey[]): Context {
    return new Context([...this.path, ...keys], this.known);
  }

  /** For a block, whose names are not known after it. */
  nested(): Context {
    return new Context(this.path, new Map(this.known));
  }

  error(message: string): ValueError {
    return new ValueError(this.path, message);
  }

  expression(text: string, decimals = 0): Expression {
    try {
      return parseExpression(text, this.known, decimals);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const stop = error.message.endsWith("?") ? "" : ".";
      throw this.error(`${quote(text)} cannot be read: ${error.message}${stop}`);
    }
  }

  range(text: string, decimals = 0): Range {
    const ends = text.split("..");
    if (ends.length > 2 || ends.some((end) => end.trim() === "" || end.startsWith(".")))
      throw this.error(`${quote(text)} is not a range. Write both ends, as in 1..100.`);
    const [low, high] = ends.map((end) => this.expression(end, decimals));
    if (/^\d+-\d+$/.test(text)) throw this.error(`Write ${text.replace("-", "..")} for a range.`);
    const range = new Range(low, high);
    const [least, most] = range.constantEnds() ?? [0n, 0n];
    if (least > most) throw this.error(`${quote(text)} is empty. Write the lower end first.`);
    return range;
  }

  item<K extends Kind>(written: WrittenItem): Item {
    const [kind, ...others] = Object.keys(written) as K[];
    if (!kind || others.length > 0) throw this.error(`Each item, after its own "- ", is one ${KIND_NAMES}.`);
    return KINDS[kind](written[kind] as WrittenKinds[K], this.at(kind));
  }

  items(written: readonly WrittenItem[]): Description {
    if (written.length === 0) throw this.error(`This needs at least one item: a ${KIND_NAMES}.`);
    return written.map((item, index) => this.at(index).item(item));
  }
}

/** Gives meaning to `input` as it was written. Throws a `ValueError` at the first mistake. */
export function describeInput(written: readonly WrittenItem[], path: KeyPath = ["input"]): Description {
  return new Context(path).items(written);
}
