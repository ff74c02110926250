// The checker that compares two JSON values.
import { isNumber, JsonError, numberKey, parseJson, showJson, type Json } from "../core/json.ts";
import { formatCount } from "../core/units.ts";
import { quote } from "../core/visible.ts";
import type { Comparison, OnTolerated } from "./compare.ts";
import { unmatched } from "./matching.ts";
import { withinTolerance } from "./tolerance.ts";

interface Mismatch {
  /** It is a path such as [2][0]. */
  readonly path: string;
  readonly message: string;
  /** Where two values differ that have no parts. */
  readonly values?: readonly [Json, Json];
}

const NEARLY = { absolute: 1e-5, relative: 1e-5, exponents: true };

function kindOf(value: Json): string {
  if (value === null) return "null";
  return isNumber(value)
    ? "a number"
    : Array.isArray(value)
      ? "an array"
      : typeof value === "object"
        ? "an object"
        : `a ${typeof value}`;
}

function isObject(value: Json): value is Record<string, Json> {
  return kindOf(value) === "an object";
}

class Comparer {
  readonly #comparison: Comparison;
  /** How many levels of arrays, from the outside, may be in any order. */
  readonly #freeLevels: number;
  readonly #onTolerated: OnTolerated | undefined;

  constructor(comparison: Comparison, freeLevels: number, onTolerated?: OnTolerated) {
    this.#comparison = comparison;
    this.#freeLevels = freeLevels;
    this.#onTolerated = onTolerated;
  }

  /** The same text for values that are equal without a tolerance. */
  #key(value: Json, level: number): string {
    if (isNumber(value)) return numberKey(value);
    if (Array.isArray(value)) {
      const keys = value.map((each) => this.#key(each, level + 1));
      return `[${(level < this.#freeLevels ? keys.sort() : keys).join()}]`;
    }
    if (isObject(value))
      return `{${Object.keys(value)
        .sort()
        .map((name) => `${JSON.stringify(name)}:${this.#key(value[name], level + 1)}`)
        .join()}}`;
    const text = JSON.stringify(value);
    return this.#comparison.ignoreCase ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text;
  }

  #inAnyOrder(expected: Json[], actual: Json[], level: number): Mismatch | undefined {
    const isNear = (a: Json, b: Json): boolean => !this.compare(a, b, level + 1);
    const left = unmatched(
      expected,
      actual,
      (each) => this.#key(each, level + 1),
      this.#comparison.tolerance && isNear,
    );
    const faults = [
      ...(left.missing === undefined ? [] : [`${showJson(left.missing)} is missing`]),
      ...(left.extra === undefined ? [] : [`${showJson(left.extra)} is one too many`]),
    ];
    return faults.length > 0 ? { path: "", message: `in any order, ${faults.join(", and ")}` } : undefined;
  }

  #inOrder(expected: Json[], actual: Json[], level: number): Mismatch | undefined {
    if (expected.length !== actual.length)
      return {
        path: "",
        message: `expected ${formatCount(expected.length, "element")}, got ${actual.length}`,
      };
    for (let at = 0; at < expected.length; at++) {
      const found = this.compare(expected[at], actual[at], level + 1);
      if (found) return { ...found, path: `[${at}]${found.path}` };
    }
    return undefined;
  }

  #byKeys(expected: Record<string, Json>, actual: Record<string, Json>, level: number): Mismatch | undefined {
    for (const name of Object.keys({ ...expected, ...actual })) {
      if (!Object.hasOwn(actual, name)) return { path: "", message: `the key ${quote(name)} is missing` };
      if (!Object.hasOwn(expected, name))
        return { path: "", message: `the key ${quote(name)} is one too many` };
      const found = this.compare(expected[name], actual[name], level + 1);
      if (found) return { ...found, path: `[${quote(name)}]${found.path}` };
    }
    return undefined;
  }

  compare(expected: Json, actual: Json, level = 0): Mismatch | undefined {
    if (Array.isArray(expected) && Array.isArray(actual))
      return level < this.#freeLevels
        ? this.#inAnyOrder(expected, actual, level)
        : this.#inOrder(expected, actual, level);
    if (isObject(expected) && isObject(actual)) return this.#byKeys(expected, actual, level);
    if (this.#key(expected, level) === this.#key(actual, level)) return undefined;
    const { tolerance } = this.#comparison;
    if (
      tolerance &&
      isNumber(expected) &&
      isNumber(actual) &&
      withinTolerance(expected.value, actual.value, { ...tolerance, exponents: true })
    ) {
      this.#onTolerated?.(expected.value, actual.value, 1);
      return undefined;
    }
    return {
      path: "",
      message: `expected ${showJson(expected)}, got ${showJson(actual)}`,
      values: [expected, actual],
    };
  }
}

function hintOn([expected, actual]: readonly [Json, Json], { tolerance }: Comparison): string | undefined {
  if (kindOf(expected) !== kindOf(actual))
    return `That is ${kindOf(actual)}, where the answer has ${kindOf(expected)}.`;
  if (!isNumber(expected) || !isNumber(actual)) return undefined;
  const [wanted, got] = [Number(expected.value), Number(actual.value)];
  if (tolerance)
    return `The numbers differ by about ${Math.abs(got - wanted).toPrecision(2)}, which is outside the tolerance.`;
  const isReal = !Number.isInteger(wanted) || !Number.isInteger(got);
  return isReal && withinTolerance(expected.value, actual.value, NEARLY)
    ? "The numbers are nearly equal. If that is enough, give the checker a tolerance."
    : undefined;
}

/**
 * The message of a WA; undefined if the output is right. Throws a `JsonError` if the answer is not JSON.
 * Below `arrayLevels`, an array stands for a list or a tree, whose order always counts.
 */
export function jsonDifference(
  answer: string,
  output: string,
  comparison: Comparison,
  arrayLevels = Infinity,
  onTolerated?: OnTolerated,
): string | undefined {
  const expected = parseJson(answer);
  let actual: Json;
  try {
    actual = parseJson(output, answer.length);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return output.trim() === ""
      ? `nothing was printed; expected ${showJson(expected)}`
      : `the output is not one JSON value: ${error.message}`;
  }
  const freeLevels = comparison.unordered === "deep" ? arrayLevels : comparison.unordered ? 1 : 0;
  const found = new Comparer(comparison, freeLevels, onTolerated).compare(expected, actual);
  if (!found) return undefined;
  const passesWith = (levels: number): boolean =>
    levels > freeLevels &&
    levels <= arrayLevels &&
    !new Comparer(comparison, levels).compare(expected, actual);
  const order = passesWith(1) ? "true" : passesWith(arrayLevels) && "deep";
  const hint = order
    ? `Only the order differs. If any order is right, give the checker unordered: ${order}.`
    : found.values && hintOn(found.values, comparison);
  return `${found.path && `at ${found.path}: `}${found.message}${hint ? `\n${hint}` : ""}`;
}
