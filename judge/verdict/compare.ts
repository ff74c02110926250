import type { ByteSource } from "../core/content.ts";
import { Cursor, NEWLINE } from "./cursor.ts";
import { withinTolerance, type Tolerance } from "./tolerance.ts";

export const COMPARISON_MODES = ["tokens", "lines", "exact", "json", "lenient"] as const;

/** Which of the arrays in a JSON value may be in any order. */
export type Unordered = "outermost" | "deep";

/** But for `json` and `lenient`, which have their own files, tokens are compared one by one, and the mode says how much whitespace matters. */
export interface Comparison {
  readonly mode: (typeof COMPARISON_MODES)[number];
  readonly ignoreCase: boolean;
  readonly tolerance?: Tolerance;
  readonly unordered?: Unordered;
}

export interface OutputPosition {
  readonly offset: number;
  readonly line: number;
  /** The start of the token there; empty at the end of the file. */
  readonly token: string;
}

export interface Difference {
  readonly kind: "token" | "spacing" | "missing" | "extra";
  readonly expected: OutputPosition;
  readonly actual: OutputPosition;
  /** How many later lines differ too. */
  readonly furtherLines: number;
}

/** It is told of two tokens that differ, and that the tolerance lets pass. */
export type OnTolerated = (expected: string, actual: string, line: number) => void;

const MOST_TOKEN_BYTES = 2048;

function lowerCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/** How many bytes agree from the two offsets on, up to `length`. */
function agreement(a: Cursor, aFrom: number, b: Cursor, bFrom: number, length: number, fold = false): number {
  for (let index = 0; index < length; index++) {
    const x = a.byteAt(aFrom + index);
    const y = b.byteAt(bFrom + index);
    if (x !== y && !(fold && lowerCase(x) === lowerCase(y))) return index;
  }
  return length;
}

function sameToken(
  expected: Cursor,
  actual: Cursor,
  { ignoreCase, tolerance }: Comparison,
  onTolerated?: OnTolerated,
): boolean {
  const length = expected.end - expected.start;
  const actualLength = actual.end - actual.start;
  if (
    length === actualLength &&
    agreement(expected, expected.start, actual, actual.start, length, ignoreCase) === length
  ) {
    return true;
  }
  if (!tolerance || Math.max(length, actualLength) > MOST_TOKEN_BYTES) return false;
  const [wanted, printed] = [expected.token(length), actual.token(actualLength)];
  const isNear = withinTolerance(wanted, printed, tolerance);
  if (isNear) onTolerated?.(wanted, printed, actual.line);
  return isNear;
}

function sameGap(expected: Cursor, actual: Cursor, { mode }: Comparison): boolean {
  if (mode !== "exact" && (mode !== "lines" || expected.finished || actual.finished)) return true;
  if (expected.gapLines !== actual.gapLines) return false;
  const from = mode === "exact" ? expected.gapStart : expected.indentStart;
  const actualFrom = mode === "exact" ? actual.gapStart : actual.indentStart;
  const length = expected.start - from;
  return (
    length === actual.start - actualFrom && agreement(expected, from, actual, actualFrom, length) === length
  );
}

function differenceKind(
  expected: Cursor,
  actual: Cursor,
  comparison: Comparison,
  onTolerated?: OnTolerated,
): Difference["kind"] | undefined {
  if (actual.finished !== expected.finished) return actual.finished ? "missing" : "extra";
  if (!sameToken(expected, actual, comparison, onTolerated)) return "token";
  return sameGap(expected, actual, comparison) ? undefined : "spacing";
}

function positionAt(cursor: Cursor, offset: number): OutputPosition {
  let { line } = cursor;
  for (let at = offset; at < cursor.start; at++) if (cursor.byteAt(at) === NEWLINE) line--;
  return { offset, line, token: cursor.token(MOST_TOKEN_BYTES) };
}

function locate(
  kind: Difference["kind"],
  expected: Cursor,
  actual: Cursor,
): [OutputPosition, OutputPosition] {
  if (kind === "missing") return [positionAt(expected, expected.start), positionAt(actual, actual.gapStart)];
  if (kind === "extra") return [positionAt(expected, expected.gapStart), positionAt(actual, actual.start)];
  const [from, actualFrom] =
    kind === "token" ? [expected.start, actual.start] : [expected.gapStart, actual.gapStart];
  const length = Math.min(expected.end - from, actual.end - actualFrom);
  const same = agreement(expected, from, actual, actualFrom, length);
  return [positionAt(expected, from + same), positionAt(actual, actualFrom + same)];
}

function countFurtherLines(expected: Cursor, actual: Cursor, comparison: Comparison): number {
  let count = 0;
  let counted = expected.finished ? actual.line : expected.line;
  for (;;) {
    expected.advance();
    actual.advance();
    if (expected.finished && actual.finished) return count;
    const line = expected.finished ? actual.line : expected.line;
    if (line > counted && differenceKind(expected, actual, comparison)) [count, counted] = [count + 1, line];
  }
}

/** The first difference between an answer and an output, in constant memory. */
export function compareOutputs(
  answer: ByteSource,
  output: ByteSource,
  comparison: Comparison,
  onTolerated?: OnTolerated,
): Difference | undefined {
  const expected = new Cursor(answer);
  const actual = new Cursor(output);
  do {
    expected.advance();
    actual.advance();
    const kind = differenceKind(expected, actual, comparison, onTolerated);
    if (kind) {
      const [expectedAt, actualAt] = locate(kind, expected, actual);
      const furtherLines = countFurtherLines(expected, actual, comparison);
      return { kind, expected: expectedAt, actual: actualAt, furtherLines };
    }
  } while (!expected.finished);
  return undefined;
}
