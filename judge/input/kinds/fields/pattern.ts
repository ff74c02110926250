// `pattern` is a regular expression that a word matches in full.
import { memoised, sumOf } from "../../../core/collections.ts";
import type { KeyPath } from "../../../core/schema.ts";
import { formatNumber } from "../../../core/units.ts";
import { quote } from "../../../core/visible.ts";
import type { Context } from "../../model/context.ts";
import { constant, derive } from "../../model/expression.ts";
import { Range } from "../../model/range.ts";
import { automatonOf, PatternError, type Automaton } from "./automaton.ts";
import type { WordRule } from "./word-rule.ts";

const MOST_SETS = 5000;
const MOST_STEPS = 100_000_000;

/** A position is the set of states that some text may lead to. */
interface Position {
  readonly states: readonly number[];
  readonly after: (char: string) => Position;
}

/**
 * For each number of characters, it has the states from which just so many lead to the end. These soon repeat
 * themselves.
 */
class Endings {
  readonly #sets: Set<number>[] = [];
  readonly #repeatsFrom: number;

  constructor({ chars, next, last }: Automaton) {
    const seen = new Map<string, number>();
    let states = last.toSorted((a, b) => a - b);
    const links = sumOf(next, ({ length }) => length);
    while (!seen.has(states.join())) {
      if (seen.set(states.join(), seen.size).size > MOST_SETS)
        throw new PatternError("its lengths are too irregular");
      if (seen.size * links > MOST_STEPS)
        throw new PatternError(
          `it takes more than ${formatNumber(MOST_STEPS)} steps to find its lengths. Write a{0,9} for (a?){9}`,
        );
      const set = new Set(states);
      this.#sets.push(set);
      states = [...next.keys()].filter((state) => next[state].some((to) => set.has(to) && chars[to] !== ""));
    }
    this.#repeatsFrom = seen.get(states.join()) ?? 0;
  }

  /** No length is first possible beyond this, or is further than this from one that is. */
  get reach(): number {
    return this.#sets.length;
  }

  at(length: number): ReadonlySet<number> {
    const [sets, from] = [this.#sets, this.#repeatsFrom];
    return sets[length < from ? length : from + ((length - from) % (sets.length - from))];
  }
}

/** It gives no length where a word may be endlessly long. */
export function describePattern(
  text: string,
  context: Context,
): { rule: WordRule; chars: string; length?: Range } {
  try {
    const automaton = automatonOf(text);
    const endings = new Endings(automaton);
    const lengths = [...Array(2 * endings.reach).keys()].filter((length) => endings.at(length).has(0));
    if (lengths.length === 0) throw new PatternError("no word matches it");
    const [shortest, longest] = [lengths[0], lengths[lengths.length - 1]].map((end) => constant(BigInt(end)));
    const isEndless = lengths[lengths.length - 1] >= endings.reach;
    return {
      rule: patternRule(text, automaton, context.path),
      chars: [...new Set([...new Set(automaton.chars)].join(""))].join(""),
      length: isEndless ? undefined : new Range(shortest, lengths.length > 1 ? longest : shortest),
    };
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    throw context.error(`The pattern ${quote(text)} cannot be used: ${error.message}.`);
  }
}

function patternRule(source: string, automaton: Automaton, path: KeyPath): WordRule {
  const { chars, next } = automaton;
  const endings = new Endings(automaton);
  const positionOf: (states: readonly number[]) => Position = memoised((states: readonly number[]) => {
    const following = [...new Set(states.flatMap((state) => next[state]))].toSorted((a, b) => a - b);
    return {
      states,
      after: memoised((char: string) => positionOf(following.filter((to) => chars[to].includes(char)))),
    };
  }, String);
  const start = positionOf([0]);
  /** A character may come next only if the word can still end at its length. */
  const choicesAt = memoised(({ states }: Position) =>
    memoised((ending: ReadonlySet<number>) => {
      const viable = states.flatMap((state) => next[state]).filter((to) => ending.has(to));
      return [...new Set(viable.map((to) => chars[to]).join(""))].join("");
    }),
  );

  function lengthNear(wanted: number, shortest: number, longest: number): number | undefined {
    const fits = (length: number): boolean =>
      length >= Math.max(0, shortest) && length <= longest && endings.at(length).has(0);
    if (fits(wanted)) return wanted;
    const steps = [...Array(endings.reach + 1).keys()];
    const tried = [
      steps.map((step) => wanted - step),
      steps.map((step) => wanted + step),
      steps.toReversed(),
    ];
    return tried.flat().find(fits);
  }

  return {
    over(kept) {
      const narrowed = chars.map((set) =>
        set
          .split("")
          .filter((char) => kept.includes(char))
          .join(""),
      );
      return patternRule(source, { ...automaton, chars: narrowed }, path);
    },
    requirements({ low, high }, name) {
      const slack = derive("", [low, high], (shortest, longest) =>
        lengthNear(Number(shortest), Number(shortest), Number(longest)) === undefined ? -1n : 0n,
      );
      return [
        {
          slack,
          reason: `no word of the length of ${name} matches its pattern`,
          path: slack.names.length === 0 ? path : undefined,
        },
      ];
    },
    namedRanges: () => [],
    lengthNear: (wanted, shortest, longest) => lengthNear(wanted, shortest, longest) ?? wanted,
    refusal(text) {
      let position = start;
      for (let at = 0; at < text.length; at++)
        if ((position = position.after(text[at])).states.length === 0)
          return { reason: `is ${quote(text)}; allowed: a match of ${source}`, at };
      const isWhole = position.states.some((state) => endings.at(0).has(state));
      return isWhole
        ? undefined
        : { reason: `is ${quote(text)}; allowed: a match of ${source}`, at: text.length };
    },
    fitted(text, _scope, drawing, pattern) {
      if (!endings.at(text.length).has(0)) return undefined;
      let position = start;
      const fitted = text.split("").map((wanted, at) => {
        const choices = choicesAt(position)(endings.at(text.length - at - 1));
        const isEnd = !drawing || pattern === "least" || pattern === "greatest";
        const other = (): string =>
          isEnd ? choices[pattern === "greatest" ? choices.length - 1 : 0] : drawing.random.pick(choices);
        const char = choices.includes(wanted) ? wanted : other();
        position = position.after(char);
        return char;
      });
      return fitted.join("");
    },
  };
}
