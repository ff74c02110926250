// Where two inputs of one shape are answered in different ways, a border lies between them. Halving finds the
// inputs on either side of it, which is where a < in place of a <= shows.
import type { Random } from "../../core/random.ts";
import type { Description } from "../../input/model/description.ts";
import { between } from "../../input/transform/neighbours.ts";
import type { Candidate } from "../candidate.ts";
import type { Tried } from "./tried.ts";

/** The kind of the answer, or the way that a site of the program went. */
type Aspect = "answer" | number;

interface Bisection {
  readonly aspect: Aspect;
  ends: readonly [Tried, Tried];
}

/** A candidate, and what to do once it has been tried. */
export interface Proposal {
  readonly candidate: Candidate;
  readonly after?: (tried: Tried) => void;
}

function sideOf({ answerKind, ways }: Tried, aspect: Aspect): string | number | undefined {
  return aspect === "answer" ? answerKind : ways.get(aspect);
}

function differences(a: Tried, b: Tried): Aspect[] {
  const aspects = new Set<Aspect>(["answer", ...a.ways.keys(), ...b.ways.keys()]);
  return [...aspects].filter((aspect) => sideOf(a, aspect) !== sideOf(b, aspect));
}

/** How the output moves between two neighbours. */
function change(from: Tried, to: Tried): string {
  if (from.answerKind !== to.answerKind) return `${from.answerKind}-next-to-${to.answerKind}`;
  const step = Number(to.outcome.output) - Number(from.outcome.output);
  if (from.outcome.output === to.outcome.output) return "same-answer";
  return Number.isNaN(step)
    ? "answer-changes"
    : `answer-${step > 0 ? "up" : "down"}${Math.abs(step) === 1 ? "-by-1" : ""}`;
}

/** The two inputs must be the least edit apart. */
export function markNeighbours(a: Tried, b: Tried): void {
  const [ours, theirs] = [a, b].map(({ text }) => text.split(/\s+/, 8));
  const place = ours.findIndex((token, at) => token !== theirs[at]);
  for (const [from, to] of [
    [a, b],
    [b, a],
  ]) {
    const direction = Number(ours[place]) < Number(theirs[place]) === (from === a) ? "+" : "-";
    from.borders.push(`${change(from, to)} ${place}${direction}`);
  }
}

export class Borders {
  readonly #description: Description;
  readonly #random: Random;
  #bisections: Bisection[] = [];
  readonly #begun = new Map<string, number>();
  #offers: (readonly [Tried, Tried])[] = [];

  constructor(description: Description, random: Random) {
    this.#description = description;
    this.#random = random;
  }

  offer(a: Tried, b: Tried): void {
    if (a.outcome.kind === "output" && b.outcome.kind === "output") this.#offers.push([a, b]);
  }

  /** Those borders come first that have been sought least. */
  #begin(count: number): void {
    const timesOf = ({ key }: { key: string }): number => this.#begun.get(key) ?? 0;
    const options = this.#random.shuffle(
      this.#offers.flatMap((ends) =>
        differences(...ends).map((aspect) => {
          const sides = ends.map((end) => String(sideOf(end, aspect))).toSorted();
          return { aspect, ends, key: `${aspect} ${sides.join()}` };
        }),
      ),
    );
    this.#offers = [];
    for (let left = count; left > 0 && options.length > 0; left--) {
      const least = options.reduce((a, b) => (timesOf(b) < timesOf(a) ? b : a));
      options.splice(options.indexOf(least), 1);
      // A border in the answer is the problem's own. One in the code may be only this solution's.
      this.#begun.set(least.key, timesOf(least) + (least.aspect === "answer" ? 0.2 : 1));
      this.#bisections.push(least);
    }
  }

  /** The next halving of up to `count` searches. */
  proposals(count: number): Proposal[] {
    this.#begin(count - this.#bisections.length);
    return this.#bisections.splice(0).flatMap((bisection): Proposal[] => {
      const { aspect, ends } = bisection;
      const [a, b] = ends;
      const middle = a.value && b.value && between(this.#description, a.value, b.value);
      if (!middle) {
        markNeighbours(a, b);
        return [];
      }
      const after = (tried: Tried): void => {
        bisection.ends = sideOf(tried, aspect) === sideOf(a, aspect) ? [tried, b] : [a, tried];
        if (tried.outcome.kind === "output") this.#bisections.push(bisection);
      };
      return [{ candidate: { ...middle, why: "between-two-others" }, after }];
    });
  }
}
