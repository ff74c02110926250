// A regular expression becomes an automaton. Unlike a RegExp, that can be drawn from, and never takes exponential
// time.
import { memoised } from "../../../core/collections.ts";
import { formatNumber } from "../../../core/units.ts";
import { quote } from "../../../core/visible.ts";

export class PatternError extends Error {}

/** Each state but the first is one character of the expression, with the states that may come after it. */
export interface Automaton {
  readonly chars: readonly string[];
  readonly next: readonly (readonly number[])[];
  readonly last: readonly number[];
}

/** A fragment is a part of an expression, known by the states that it may start and end with. */
interface Fragment {
  readonly first: readonly number[];
  readonly last: readonly number[];
  readonly mayBeEmpty: boolean;
}

/** It adds new states each time, since a{3} needs three copies. */
type Build = () => Fragment;

const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\u[\da-f]{4}|\\x[\da-f]{2}|\\.|\{\d+(?:,\d*)?\}|\(\?:?|./gis;
const REPEATS: Readonly<Record<string, [number, number]>> = {
  "*": [0, Infinity],
  "+": [1, Infinity],
  "?": [0, 1],
};
const MOST_STATES = 2000;
const MOST_LENGTH = 100_000;
const MOST_DEPTH = 100;
/** Repeats inside repeats multiply, even where they spell out no character. */
const MOST_STEPS = 10_000_000;
const EMPTY: Fragment = { first: [], last: [], mayBeEmpty: true };
/** The simplest come first, since shrinking moves towards them. */
const PRINTABLE =
  "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

function repeatsOf(token = ""): [number, number] | undefined {
  const [, least, comma, most] = /^\{(\d+)(,?)(\d*)\}$/.exec(token) ?? [];
  if (least === undefined) return Object.hasOwn(REPEATS, token) ? REPEATS[token] : undefined;
  return [Number(least), most ? Number(most) : comma ? Infinity : Number(least)];
}

let writable: string[] | undefined;

function allWritable(): string[] {
  const others = Array.from({ length: 0xd800 - 127 }, (_, code) => String.fromCharCode(code + 127));
  return [...PRINTABLE.split(""), " ", ...others.filter((char) => !/[\s\p{Cc}]/u.test(char))];
}

/** `.`, `[^a]` and `\S` stand for printable ASCII. A space or another character counts only where it is written. */
function charsOf(atom: string, spend: (steps: number) => void): string {
  if (/^\\[^dDsSwWux\W]|^[$^]|^\(\?$/.test(atom))
    throw new PatternError(
      `${quote(atom)} is not understood. Only characters, sets, groups, | and repeats are`,
    );
  if (/^[\p{L}\p{N}]$/u.test(atom) && atom < "\ud800") return atom;
  const matcher = new RegExp(`^${atom}$`);
  const isWritten = !/^\.|^\[\^|^\\[DSW]/.test(atom) && /[^!-~]|\\[sux]/.test(atom);
  const allowed = isWritten ? (writable ??= allWritable()) : PRINTABLE.split("");
  spend(allowed.length);
  return allowed.filter((char) => matcher.test(char)).join("");
}

export function automatonOf(pattern: string): Automaton {
  if (pattern.length > MOST_LENGTH)
    throw new PatternError(`it is longer than ${formatNumber(MOST_LENGTH)} characters`);
  const tokens = pattern.replace(/^\^|(?<!\\)\$$/g, "").match(TOKEN) ?? ([] as string[]);
  let depth = 0;
  for (const token of tokens)
    if ((depth += token === ")" ? -1 : Number(token.startsWith("("))) > MOST_DEPTH)
      throw new PatternError(`its groups are nested more than ${MOST_DEPTH} levels deep`);
  try {
    RegExp(pattern);
  } catch (error) {
    throw new PatternError((error as Error).message.replace(/^.*: /, "").toLowerCase());
  }
  const chars = [""];
  const next = [new Set<number>()];
  const setOf = memoised((atom: string) => charsOf(atom, spend));
  let spent = 0;

  function spend(steps: number): void {
    if ((spent += steps) > MOST_STEPS)
      throw new PatternError(
        `it takes more than ${formatNumber(MOST_STEPS)} steps to spell out. Use * or +, and give a length`,
      );
  }

  function link(from: readonly number[], to: readonly number[]): void {
    spend(from.length * to.length);
    for (const state of from) for (const other of to) next[state].add(other);
  }

  function joined(a: Fragment, b: Fragment): Fragment {
    link(a.last, b.first);
    return {
      first: a.mayBeEmpty ? [...a.first, ...b.first] : a.first,
      last: b.mayBeEmpty ? [...a.last, ...b.last] : b.last,
      mayBeEmpty: a.mayBeEmpty && b.mayBeEmpty,
    };
  }

  function character(set: string): Fragment {
    if (chars.push(set) > MOST_STATES)
      throw new PatternError(
        `it spells out more than ${MOST_STATES} characters. Use * or +, and give a length`,
      );
    const state = next.push(new Set()) - 1;
    return { first: [state], last: [state], mayBeEmpty: false };
  }

  function repeated(build: Build, [least, most]: [number, number]): Fragment {
    const count = Math.min(MOST_STATES + 1, most === Infinity ? Math.max(1, least) : most);
    spend(10);
    const copies = Array.from({ length: count }, build);
    if (most === Infinity) link(copies[count - 1].last, copies[count - 1].first);
    return copies.reduceRight((rest, copy, at) => {
      const whole = joined(copy, rest);
      return at < least ? whole : { ...whole, mayBeEmpty: true };
    }, EMPTY);
  }

  function sequence(): Build {
    const parts: Build[] = [];
    while (tokens.length > 0 && tokens[0] !== "|" && tokens[0] !== ")") {
      const token = tokens.shift() ?? "";
      const atom = token === "(" || token === "(?:" ? alternatives() : () => character(setOf(token));
      const repeats = repeatsOf(tokens[0]);
      // A lazy repeat matches the same texts.
      if (repeats) tokens.splice(0, tokens[1] === "?" ? 2 : 1);
      parts.push(repeats ? () => repeated(atom, repeats) : atom);
    }
    return () => parts.map((build) => build()).reduce(joined, EMPTY);
  }

  function alternatives(): Build {
    const options = [sequence()];
    while (tokens.shift() === "|") options.push(sequence());
    return () => {
      spend(10 * options.length);
      const built = options.map((build) => build());
      return {
        first: built.flatMap(({ first }) => first),
        last: built.flatMap(({ last }) => last),
        mayBeEmpty: built.some(({ mayBeEmpty }) => mayBeEmpty),
      };
    };
  }

  const { last } = joined({ first: [0], last: [0], mayBeEmpty: false }, alternatives()());
  return { chars, next: next.map((states) => [...states]), last };
}
