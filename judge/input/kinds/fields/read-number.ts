import { quote } from "../../../core/visible.ts";
import type { Label, Parser } from "../../model/parser.ts";
import type { Reader } from "../../model/reader.ts";
import { allowsNumber, type NumberSpec } from "./number-spec.ts";

const MINUS = 45;
const ZERO = 48;
const EXACT_DIGITS = 15;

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

export function tokenAsNumber(reader: Reader, decimals: number): bigint | undefined {
  const short = decimals === 0 ? shortInteger(reader) : undefined;
  if (short !== undefined) return BigInt(short);
  const match = /^(-?(?:0|[1-9]\d*))(?:\.(\d+))?$/.exec(reader.token());
  const fraction = match?.[2] ?? "";
  if (!match || fraction.length > decimals) return undefined;
  const value = BigInt(match[1] + fraction.padEnd(decimals, "0"));
  return value === 0n && match[1].startsWith("-") ? undefined : value;
}

export function readNumber({ reader, scope }: Parser, spec: NumberSpec, label: Label): bigint {
  const { range, decimals, not, step } = spec;
  const present = reader.nextToken();
  const value = present ? tokenAsNumber(reader, decimals) : undefined;
  if (value !== undefined && allowsNumber(spec, value, scope)) {
    reader.observe?.(range, value, scope);
    return value;
  }
  const allowed =
    range.show(scope, decimals) +
    (step ? `, in steps of ${step.size.text}` : "") +
    (not ? `, but not ${not.text}` : "");
  if (!present) throw reader.missing(`${label()}, in ${allowed}`);
  if (value !== undefined)
    throw reader.error(`${label()} is ${quote(reader.token()).slice(1, -1)}; allowed: ${allowed}`);
  const form = decimals === 0 ? "a plain integer" : `a plain number with at most ${decimals} decimals`;
  throw reader.error(`${label()} is ${quote(reader.token())}; allowed: ${form} in ${allowed}`);
}
