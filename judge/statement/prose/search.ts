// Words are ambiguous, and the cases are not. So the clauses are read one by one, in every plausible way,
// and a way is dropped as soon as a case does not start as it says.
import { call, number } from "../formula/term.ts";
import type { Layout, Line, Part, Repeat, Slot } from "../layout/layout.ts";
import { linesLeft, type Witness } from "../layout/match.ts";
import type { Outline } from "./clauses.ts";
import { has } from "./language.ts";
import { cheapest, type Placed } from "./lines.ts";
import type { Section } from "./section.ts";
import { closed, stepsFrom, type Frame, type Parse } from "./steps.ts";

/** So many parses go on to each clause, of so many that wait to be matched. */
const BEAM = 8;
const MOST_WAITING = 1500;
/** One line may be told in so many clauses. */
const MOST_ON_LINE = 4;
/** The search ends when it has matched so many characters, with a charge for each match and each step. */
const MOST_WORK = 3e7;
const [MATCH_WORK, STEP_WORK] = [1000, 400];
const TYPES = { integer: /^[-+]?\d+$/, number: /^[-+]?[\d.]+(e[-+]?\d+)?$/i, character: /^.$/u };

/** An open repeat is not whole yet, so only its first round can be matched. */
function startOf([{ parts }, ...inner]: readonly Frame[]): Layout {
  if (inner.length === 0) return parts;
  const times = call("min", inner[0].repeat?.times ?? number(1), number(1));
  return [...parts, { kind: "repeat", times, of: startOf(inner), words: "" }];
}

export class Search {
  readonly #section: Section;
  readonly #outline: Outline;
  readonly #texts: readonly string[];
  /** It is the line that ends every case, where the words say that there is one. */
  readonly #terminator: Line | undefined;
  #work = 0;

  constructor(section: Section, outline: Outline, texts: readonly string[]) {
    [this.#section, this.#outline, this.#texts] = [section, outline, texts];
    const lasts = new Set(texts.map((text) => text.trimEnd().split("\n").at(-1) as string));
    const ending = outline.endings.find(
      ({ start, end }) => !has(section.language.endOfFile, section.plain.slice(start, end)),
    );
    const [last] = lasts;
    const words = ending && section.sentenceAt(ending.start).words;
    if (
      words &&
      lasts.size === 1 &&
      (/^(0(\.0+)? ?)+$/.test(last) || last.split(" ").every((token) => words.includes(token)))
    )
      this.#terminator = {
        kind: "line",
        slots: last.split(" ").map((text) => ({ kind: "literal", text })),
        words,
      };
  }

  /** It gives the lines that each case has left, or nothing if one does not start so. */
  #left(layout: Layout, placed: readonly Placed[]): (readonly string[])[] | undefined {
    const types = new Map<Slot, RegExp | undefined>(
      placed.map(({ slot, thing }) => [slot, thing.type && TYPES[thing.type]]),
    );
    let fits = this.#work < MOST_WORK;
    // What has no count fits anywhere by being empty, and that shows nothing.
    const isFilled = new Map<Slot | Part, boolean>();
    const fill = (key: Slot | Part, isSo: boolean): void =>
      void isFilled.set(key, isSo || isFilled.get(key) === true);
    const witness: Witness = {
      tokens(slot, tokens) {
        fits &&= tokens.every((token) => types.get(slot)?.test(token) ?? true);
        fill(slot, "length" in slot && slot.length ? true : Boolean(tokens.at(0)));
      },
      rounds: (repeat, count) => fill(repeat, count > 0 || (repeat as Repeat).times !== undefined),
    };
    const left = [];
    for (const text of this.#texts) {
      this.#work += text.length + MATCH_WORK;
      const lines = fits && linesLeft(layout, text, witness);
      if (!lines || !fits) return undefined;
      left.push(lines);
    }
    return [...isFilled.values()].includes(false) ? undefined : left;
  }

  /** It gives the parse as it is, and with each open repeat in turn ended. */
  *#endings(parse: Parse): Generator<Parse> {
    yield parse;
    const { frames, cost } = parse;
    if (frames.length > 1 && frames[frames.length - 1].parts.length > 0)
      yield* this.#endings({ ...parse, frames: closed(frames), cost: cost + 0.15 });
  }

  /** It keeps the cheapest that the cases start with. */
  #fitting(parses: readonly Parse[]): Parse[] {
    const kept: Parse[] = [];
    const seen = new Set<string>();
    for (const parse of cheapest(parses, Infinity)) {
      if (this.#work > MOST_WORK) break;
      const key = JSON.stringify(parse.frames, (name, value: unknown) =>
        name === "words" || name === "counts" || name === "assumed" ? undefined : value,
      );
      const left = !seen.has(key) && this.#left(startOf(parse.frames), parse.placed);
      seen.add(key);
      this.#work += key.length;
      if (
        left &&
        kept.push({ ...parse, next: left.find((lines) => lines.length > 0)?.[0].split(" ") ?? [] }) === BEAM
      )
        break;
    }
    return kept;
  }

  /** It gives the layouts that fit the cases, the most plausible first. */
  run(): (Parse & { layout: Layout })[] {
    const { clauses } = this.#outline;
    const reached: Parse[][] = Array.from({ length: clauses.length + 1 }, () => []);
    reached[0].push({
      frames: [{ parts: [], counts: [] }],
      placed: [],
      read: [],
      cost: 0,
      assumed: [],
      next: [],
    });
    for (const at of clauses.keys())
      for (const parse of this.#fitting(reached[at].flatMap((each) => [...this.#endings(each)])))
        for (
          let end = at + 1;
          end === at + 1 || (clauses.at(end - 1)?.kind === "then" && end - at <= MOST_ON_LINE);
          end++
        ) {
          const steps =
            this.#work < MOST_WORK
              ? stepsFrom(parse, clauses.slice(at, end), this.#section, this.#outline)
              : [];
          this.#work += steps.length * STEP_WORK;
          reached[end] = cheapest([...reached[end], ...steps], MOST_WAITING);
        }

    const results = [];
    for (const parse of cheapest(reached[clauses.length], Infinity)) {
      let { frames } = parse;
      while (frames.length > 1) frames = closed(frames);
      const { parts, assumed = [] } = frames[0];
      const last = parts.at(-1);
      const isEnded = this.#terminator && last?.kind === "repeat" && !last.times;
      const layout = isEnded ? [...parts, this.#terminator as Line] : parts;
      if (
        (isEnded || !this.#terminator) &&
        this.#left(layout, parse.placed)?.every((lines) => lines.length === 0) &&
        results.push({ ...parse, layout, assumed: [...parse.assumed, ...assumed] }) === BEAM
      )
        break;
    }
    return results;
  }
}
