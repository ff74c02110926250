import { suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { describeChars, describeRange } from "./describe-field.ts";
import {
  allFields,
  allItems,
  type Description,
  type Field,
  type Item,
  type NumberType,
  type Range,
} from "./description.ts";
import { derive, least, most } from "./expression.ts";

interface Narrowing {
  readonly name: string;
  readonly text: string;
  readonly path: KeyPath;
  /** The names that come before the place being narrowed. */
  readonly known: Map<string, number | "word">;
}

function narrowRange(range: Range, { name, text, path, known }: Narrowing, decimals = 0): Range {
  const wanted = describeRange(text, known, path, decimals);
  const passes = (outer: Range["low"], inner: Range["low"], sign: bigint): boolean =>
    outer.names.length + inner.names.length === 0 &&
    sign * (inner.evaluate(new Map()) - outer.evaluate(new Map())) > 0n;
  if ([wanted.low, wanted.high].some((end) => passes(range.low, end, -1n) || passes(range.high, end, 1n))) {
    throw new ValueError(
      path,
      `${quote(text)} is outside ${range.low.text}..${range.high.text}, the bounds of ${name}.`,
    );
  }
  return {
    low: derive(wanted.low.text, [range.low, wanted.low], most),
    high: derive(wanted.high.text, [range.high, wanted.high], least),
  };
}

function narrowNumber(type: NumberType, narrowing: Narrowing): NumberType {
  return { ...type, range: narrowRange(type.range, narrowing, type.decimals) };
}

function refuseStrangers(
  wanted: readonly string[],
  allowed: readonly string[],
  { name, path }: Narrowing,
): void {
  const stranger = wanted.find((choice) => !allowed.includes(choice));
  if (stranger !== undefined) throw new ValueError(path, `${name} cannot hold ${quote(stranger)}.`);
}

function narrowChars(chars: string, narrowing: Narrowing): string {
  const wanted = describeChars(narrowing.text, narrowing.path);
  refuseStrangers(wanted.split(""), chars.split(""), narrowing);
  return wanted;
}

function narrowType(type: Field["type"], narrowing: Narrowing): Field["type"] {
  if (type.kind === "number") return narrowNumber(type, narrowing);
  if (type.kind === "list") return { ...type, each: narrowType(type.each, narrowing) as typeof type.each };
  if (type.kind === "choice") {
    const words = narrowing.text.split(/\s+/);
    refuseStrangers(words, type.words, narrowing);
    return { ...type, words };
  }
  return /^[^.]+\.\.[^.]+$|^[1-9]\d*(e\d+)?$/.test(narrowing.text) &&
    !narrowing.text.split("").every((c) => type.chars.includes(c))
    ? { ...type, length: narrowRange(type.length, narrowing) }
    : { ...type, chars: narrowChars(type.chars, narrowing) };
}

function narrowItem(item: Item, narrowing: Narrowing): Item {
  const inside = (items: Description): Description => {
    const scoped = { ...narrowing, known: new Map(narrowing.known) };
    return items.map((inner) => narrowItem(inner, scoped));
  };
  if (item.kind === "oneOf") return { ...item, alternatives: item.alternatives.map(inside) };
  if (item.kind === "line") {
    const fields = item.fields.map(({ name, type }) => {
      const narrowed = name === narrowing.name ? narrowType(type, narrowing) : type;
      if (type.kind === "number" || type.kind === "word") {
        narrowing.known.set(name, type.kind === "word" ? "word" : type.decimals);
      }
      return { name, type: narrowed };
    });
    return { ...item, fields };
  }
  const isMeant = item.name === narrowing.name;
  if (item.kind === "repeat") {
    const times =
      isMeant && item.times.low !== item.times.high ? narrowRange(item.times, narrowing) : item.times;
    return { ...item, times, body: inside(item.body) };
  }
  if (!isMeant) return item;
  if (item.kind === "grid") return { ...item, cells: narrowChars(item.cells, narrowing) };
  return { ...item, weight: item.weight && narrowNumber(item.weight, narrowing) };
}

function narrowableNames(description: Description): string[] {
  const named = allItems(description).flatMap((item) => {
    if (item.kind === "grid" || (item.kind === "graph" && item.weight)) return [item.name];
    return item.kind === "repeat" && item.times.low !== item.times.high ? [item.name] : [];
  });
  return [...new Set([...allFields(description).map(({ name }) => name), ...named])];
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
  const names = narrowableNames(description);
  return Object.entries(bounds).reduce((narrowed, [name, text]) => {
    if (!names.includes(name)) {
      throw new ValueError(
        [...path, name],
        `input has no bounds called ${quote(name)}. ${suggestName(name, names)}`,
      );
    }
    const narrowing: Narrowing = { name, text, path: [...path, name], known: new Map() };
    return narrowed.map((item) => narrowItem(item, narrowing));
  }, description);
}
