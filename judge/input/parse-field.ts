import { addNew, ascending, memoised } from "../core/collections.ts";
import { formatNumber } from "../core/units.ts";
import { quote } from "../core/visible.ts";
import type { AtomType, ListType, NumberType, Range, WordType } from "./description.ts";
import type { Scope } from "./expression.ts";
import { printNumber } from "./print.ts";
import type { Reader } from "./reader.ts";
import type { Atom } from "./value.ts";

/** A name, made only when a message needs it. */
type Label = () => string;

const MINUS = 45;
const ZERO = 48;
const EXACT_DIGITS = 15;

/** The range as it was written, and its values where they depend on the input. */
function showRange({ low, high }: Range, scope: Scope, decimals = 0): string {
  const ends = low === high ? [low] : [low, high];
  const written = ends.map((end) => end.text).join("..");
  if (ends.every((end) => end.names.length === 0)) return written;
  return `${written} (${ends.map((end) => printNumber(end.evaluate(scope), decimals)).join("..")})`;
}

function isWithin(value: bigint, range: Range, scope: Scope): boolean {
  return value >= range.low.evaluate(scope) && value <= range.high.evaluate(scope);
}

// The common case, a short integer, is read from the bytes with no string between.
function shortInteger({ bytes, tokenStart, offset }: Reader): number | undefined {
  const negative = bytes[tokenStart] === MINUS;
  const first = tokenStart + (negative ? 1 : 0);
  const digits = offset - first;
  if (digits === 0 || digits > EXACT_DIGITS || (bytes[first] === ZERO && (negative || digits > 1)))
    return undefined;
  let value = 0;
  for (let at = first; at < offset; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return negative ? -value : value;
}

function tokenAsNumber(reader: Reader, decimals: number): bigint | undefined {
  const short = decimals === 0 ? shortInteger(reader) : undefined;
  if (short !== undefined) return BigInt(short);
  const match = /^(-?(?:0|[1-9]\d*))(?:\.(\d+))?$/.exec(reader.token());
  const fraction = match?.[2] ?? "";
  if (!match || fraction.length > decimals) return undefined;
  const value = BigInt(match[1] + fraction.padEnd(decimals, "0"));
  return value === 0n && match[1].startsWith("-") ? undefined : value;
}

export function readNumber(reader: Reader, type: NumberType, scope: Scope, label: Label): bigint {
  const { range, decimals, not } = type;
  const present = reader.nextToken();
  const value = present ? tokenAsNumber(reader, decimals) : undefined;
  if (value !== undefined && isWithin(value, range, scope) && value !== not?.evaluate(scope)) {
    reader.observe?.(range, value, scope);
    return value;
  }
  const allowed = showRange(range, scope, decimals) + (not ? `, but not ${not.text}` : "");
  if (!present) throw reader.missing(`${label()}, in ${allowed}`);
  if (value !== undefined)
    throw reader.fault(`${label()} is ${quote(reader.token()).slice(1, -1)}; allowed: ${allowed}`);
  const form = decimals === 0 ? "a plain integer" : `a plain number with at most ${decimals} decimals`;
  throw reader.fault(`${label()} is ${quote(reader.token())}; allowed: ${form} in ${allowed}`);
}

const strangerPattern = memoised((chars: string) => new RegExp(`[^${chars.replace(/[\\\]^-]/g, "\\$&")}]`));

function showChars(chars: string): string {
  const spans = {
    "a-z": /abcdefghijklmnopqrstuvwxyz/,
    "A-Z": /ABCDEFGHIJKLMNOPQRSTUVWXYZ/,
    "0-9": /0123456789/,
  };
  return quote(Object.entries(spans).reduce((text, [span, spelt]) => text.replace(spelt, span), chars));
}

export function readWord(reader: Reader, { chars, length }: WordType, scope: Scope, label: Label): string {
  if (/[ \t]/.test(chars)) reader.restOfLine();
  else if (length.high.evaluate(scope) === 0n) return "";
  else if (!reader.nextToken()) {
    if (isWithin(0n, length, scope)) return "";
    throw reader.missing(`${label()}, of length ${showRange(length, scope)}`);
  }
  const word = reader.token();
  const stranger = word.search(strangerPattern(chars));
  if (stranger >= 0) {
    const found = String.fromCodePoint(word.codePointAt(stranger) ?? 0);
    const offset = reader.tokenStart + Buffer.byteLength(word.slice(0, stranger));
    throw reader.fault(
      `${label()} holds ${quote(found)}; allowed: the characters ${showChars(chars)}`,
      offset,
    );
  }
  reader.observe?.(length, BigInt(word.length), scope);
  if (isWithin(BigInt(word.length), length, scope)) return word;
  throw reader.fault(
    `${label()} has length ${formatNumber(word.length)}; allowed: ${showRange(length, scope)}`,
  );
}

export function readAtom(reader: Reader, type: AtomType, scope: Scope, label: Label): Atom {
  if (type.kind === "number") return readNumber(reader, type, scope, label);
  if (type.kind === "word") return readWord(reader, type, scope, label);
  if (!reader.nextToken()) throw reader.missing(`${label()}, one of ${type.words.join(", ")}`);
  const word = reader.token();
  if (type.words.includes(word)) return word;
  throw reader.fault(`${label()} is ${quote(word)}; allowed: ${type.words.join(", ")}`);
}

/** V8 hashes a BigInt by its low bits alone, so a set of round numbers would take quadratic time. */
export function setKey(atom: Atom): number | string {
  return typeof atom === "bigint" && atom < 1n << 30n && atom > -(1n << 30n) ? Number(atom) : String(atom);
}

/** Hands each element to `take`, so that a list that is only checked need not be held. */
export function readList(
  reader: Reader,
  type: ListType,
  scope: Scope,
  name: string,
  take: (atom: Atom) => void,
): void {
  const [fewest, most] = [type.length.low, type.length.high].map((end) => Number(end.evaluate(scope)));
  const seen = new Set<number | string>();
  let count = 0;
  let previous: Atom | undefined;
  const label = (): string => `element ${formatNumber(count + 1)} of ${name}`;
  for (; count < most && (count < fewest || !reader.atLineEnd()); count++) {
    if (reader.atLineEnd())
      throw reader.missing(`${label()}, whose length is ${showRange(type.length, scope)}`);
    const atom = readAtom(reader, type.each, scope, label);
    const order = previous === undefined ? undefined : ascending(previous, atom);
    if (type.sorted && order === (type.sorted === "ascending" ? 1 : -1)) {
      throw reader.fault(
        `${label()} is ${quote(reader.token())}, which is out of order; allowed: ${type.sorted} order`,
      );
    }
    if (type.distinct && (type.sorted ? order === 0 : !addNew(seen, setKey(atom)))) {
      throw reader.fault(`${label()} is ${quote(reader.token())} again; allowed: each value once`);
    }
    take((previous = atom));
  }
}
