import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { exactly, type AtomType, type ListType, type NumberType, type Range } from "./description.ts";
import { ExpressionError, parseExpression, type Expression, type Known } from "./expression.ts";
import type { WrittenAtom, WrittenField } from "./schema.ts";

export function describeExpression(text: string, known: Known, path: KeyPath, decimals = 0): Expression {
  try {
    return parseExpression(text, known, decimals);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw new ValueError(
      path,
      `${quote(text)} cannot be read: ${error.message}${error.message.endsWith("?") ? "" : "."}`,
    );
  }
}

export function describeRange(text: string, known: Known, path: KeyPath, decimals = 0): Range {
  const ends = text.split("..");
  if (ends.length > 2 || ends.some((end) => end.trim() === "" || end.startsWith("."))) {
    throw new ValueError(path, `${quote(text)} is not a range. Write both ends, as in 1..100.`);
  }
  const [low, high] = ends.map((end) => describeExpression(end, known, path, decimals));
  if (ends.length === 1) {
    if (/^\d+-\d+$/.test(text)) throw new ValueError(path, `Write ${text.replace("-", "..")} for a range.`);
    return exactly(low);
  }
  if (low.names.length + high.names.length === 0 && low.evaluate(new Map()) > high.evaluate(new Map())) {
    throw new ValueError(path, `${quote(text)} is empty. Write the lower end first.`);
  }
  return { low, high };
}

/** Expands a-z. A hyphen is itself unless it stands between two digits, or two letters of one case. */
export function describeChars(text: string, path: KeyPath): string {
  const chars = text.replace(/[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d/g, (span) => {
    const first = span.charCodeAt(0);
    const last = span.charCodeAt(2);
    if (first > last) throw new ValueError(path, `${quote(span)} runs backwards.`);
    return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
  });
  if (chars === "") throw new ValueError(path, 'No characters are given. Put them in quotes, as in "#.".');
  if (/[\n\r\ud800-\udfff]/.test(chars)) {
    throw new ValueError(path, "Line breaks, and characters above U+FFFF, cannot be among the characters.");
  }
  return chars;
}

function describeAtom(written: WrittenAtom, known: Known, path: KeyPath, outerDecimals = 0): AtomType {
  if (Array.isArray(written)) {
    if (written.length === 0 || written.some((word) => !/^\S+$/.test(word))) {
      throw new ValueError(path, "A choice lists words without spaces, as in [add, remove].");
    }
    return { kind: "choice", words: written };
  }
  const keys = typeof written === "string" ? { range: written } : written;
  const { range, decimals = outerDecimals, not, chars, length } = keys;
  if (range !== undefined && chars === undefined && length === undefined) {
    const except = not === undefined ? undefined : describeExpression(not, known, path, decimals);
    return { kind: "number", range: describeRange(range, known, path, decimals), decimals, not: except };
  }
  if (chars !== undefined && length !== undefined && (range ?? not ?? keys.decimals) === undefined) {
    return { kind: "word", chars: describeChars(chars, path), length: describeRange(length, known, path) };
  }
  throw new ValueError(
    path,
    "Give a range (a number), chars and length (a word), or each and length (a list).",
  );
}

export function describeNumber(written: WrittenAtom, known: Known, path: KeyPath): NumberType {
  const type = describeAtom(written, known, path);
  if (type.kind !== "number") throw new ValueError(path, "This must be a range of numbers, such as 1..1e9.");
  return type;
}

export function describeField(written: WrittenField, known: Known, path: KeyPath): AtomType | ListType {
  if (typeof written === "string" || Array.isArray(written)) return describeAtom(written, known, path);
  const { each, length, distinct, sorted, decimals } = written;
  if (each === undefined && distinct === undefined && sorted === undefined)
    return describeAtom(written, known, path);
  if (
    each === undefined ||
    length === undefined ||
    (written.range ?? written.chars ?? written.not) !== undefined
  ) {
    throw new ValueError(path, "A list has each and length, and may have distinct, sorted and decimals.");
  }
  return {
    kind: "list",
    length: describeRange(length, known, [...path, "length"]),
    each: describeAtom(each, known, [...path, "each"], decimals),
    distinct: distinct ?? false,
    sorted: sorted === true ? "ascending" : sorted || undefined,
  };
}
