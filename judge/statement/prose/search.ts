// Words are ambiguous, and the cases are not. So the clauses are read one by one, in every plausible way,
// and a way is dropped as soon as a case does not start as it says.
import { isSame, namesIn, valueOf } from "../formula/arithmetic.ts";
import { call, named, number } from "../formula/term.ts";
import type { Layout, Line, Part, Repeat, Slot } from "../layout/layout.ts";
import { linesLeft, type Witness } from "../layout/match.ts";
import { isRepeated, type Clause, type Outline } from "./clauses.ts";
import type { Form } from "./forms.ts";
import { has } from "./language.ts";
import { cheapest, countsFor, linesOf, seenChoices, type Option, type Placed, type Scope } from "./lines.ts";
import { overlap, type Section } from "./section.ts";
import { groupsOf, type Thing } from "./things.ts";

/** The outermost frame is the input. Each other is a repeat that later clauses may still add to. */
interface Frame {
  readonly repeat?: Omit<Repeat, "of">;
  /** This is what was assumed of its count. */
  readonly assumed?: readonly string[];
  readonly parts: Layout;
  readonly counts: readonly Placed[];
}

export interface Parse {
  readonly frames: readonly Frame[];
  readonly placed: readonly Placed[];
  /** These are the clauses that gave a part of the layout, or agree with it. */
  readonly read: readonly Clause[];
  readonly cost: number;
  readonly assumed: readonly string[];
  /** This is the next line of some case. */
  readonly next: readonly string[];
}

const BEAM = 8;
const INDEX = "i";
/** Rounds that the input does not count are called so, for a bound on their number. */
export const TESTS = "tests";
/** The search ends when it has matched so many characters, with a charge for each match. */
const MOST_WORK = 3e7;
const TYPES = { integer: /^[-+]?\d+$/, number: /^[-+]?[\d.]+(e[-+]?\d+)?$/i };

function added(frames: readonly Frame[], parts: Layout, counts: readonly Placed[] = []): Frame[] {
  const top = frames[frames.length - 1];
  return [
    ...frames.slice(0, -1),
    { ...top, parts: [...top.parts, ...parts], counts: [...top.counts, ...counts] },
  ];
}

function closed(frames: readonly Frame[]): Frame[] {
  const { repeat, parts } = frames[frames.length - 1];
  return added(frames.slice(0, -1), repeat && parts.length > 0 ? [{ ...repeat, of: parts }] : []);
}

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
      this.#work += text.length + 500;
      const lines = fits && linesLeft(layout, text, witness);
      if (!lines || !fits) return undefined;
      left.push(lines);
    }
    return [...isFilled.values()].includes(false) ? undefined : left;
  }

  #words({ start, end, cues }: Clause, line: readonly Placed[]): string {
    const places = [...cues.map((cue) => cue.start), ...line.map(({ thing }) => thing.at)];
    return this.#section.sentences
      .filter(
        (sentence) =>
          overlap(sentence, { start, end }) &&
          places.some((at) => overlap(sentence, { start: at, end: at + 1 })),
      )
      .map(({ words }) => words)
      .join(" ");
  }

  #form(
    { keyword, names, field, start, end }: Form,
    scope: Scope,
    known: ReadonlySet<string>,
  ): { line: Line; placed: Placed[] } {
    const shown = (field ? [field] : (names ?? [])).map((name): Thing => ({
      kind: "value",
      name,
      at: start,
      only: field && keyword,
    }));
    const told = field
      ? groupsOf(
          this.#section,
          { kind: "then", cues: [], start: start + 1, end },
          new Set([...known, field]),
          [],
        )
      : [];
    const [{ value: placed }] = cheapest(linesOf([[{ things: shown, cost: 0 }], ...told], scope), 1);
    const slots = [
      ...(field ? [] : [{ kind: "literal", text: keyword } as const]),
      ...placed.map(({ slot }) => slot),
    ];
    return { line: { kind: "line", slots, words: this.#section.sentenceAt(start).words }, placed };
  }

  /** It gives each way to go on from `parse` with these clauses, which are one clause or one line. */
  *#steps(parse: Parse, clauses: readonly Clause[]): Generator<Parse> {
    const [clause] = clauses;
    const { frames } = parse;
    const scope: Scope = {
      counts: frames
        .flatMap(({ counts }) => counts)
        .map((each) => ({
          ...each,
          isSpent: frames.some(({ repeat }) => isSame(repeat?.times, named(each.slot.name))),
        })),
      taken: new Set(parse.placed.map(({ slot }) => slot.name)),
      mentioned: this.#section.names,
      index: clause.kind === "lines" ? INDEX : undefined,
    };
    const known = new Set(parse.placed.flatMap(({ thing }) => thing.name ?? []));
    const groups = clauses.flatMap((each) => groupsOf(this.#section, each, known, this.#outline.endings));
    const told = linesOf(groups, scope);
    const { cost: silence, assumed: unsaid } = told.find(
      ({ value }) => value.length === 0,
    ) as Option<unknown>;
    const step = (
      next: readonly Frame[],
      line: readonly Placed[],
      cost: number,
      assumed: readonly string[],
    ): Parse => ({
      ...parse,
      frames: next,
      placed: [...parse.placed, ...line],
      read: [...parse.read, ...clauses],
      cost: parse.cost + cost,
      assumed: [...parse.assumed, ...assumed],
    });
    // Some clauses only announce the next: "The input consists of two lines."
    if (clauses.length === 1)
      yield {
        ...step(
          frames,
          [],
          silence + (clause.cues.length === 0 ? 0 : clause.kind === "tests" ? 2 : 0.7),
          unsaid,
        ),
        ...(silence > 0.5 && { read: parse.read }),
      };

    const seen =
      clause.cues.length === 0 || parse.next.length === 0
        ? []
        : linesOf([seenChoices(parse.next, clause.cues[clause.cues.length - 1].end)], scope);
    const doubt = `The words do not say what this holds, so it is read from the cases: ${this.#words(clause, [])}`;
    const lines = [
      ...told.filter(({ value }) => value.length > 0),
      ...seen.map((line) => ({ ...line, cost: line.cost + silence + 1.6, assumed: [doubt] })),
    ];
    const lineOf = (line: readonly Placed[]): Line => ({
      kind: "line",
      slots: line.map(({ slot }) => slot),
      words: clauses
        .map((each) => this.#words(each, line))
        .filter((words, at, all) => words !== all[at - 1])
        .join(" "),
    });
    const bodies = lines.map((line): Option<Layout> & { line: readonly Placed[] } => ({
      ...line,
      line: line.value,
      value: [lineOf(line.value)],
    }));
    for (const { value: line, cost, assumed } of lines) {
      const [{ slot }] = line;
      if (line.length > 1)
        bodies.push({ value: line.map((each) => lineOf([each])), line, cost: cost + 1.3, assumed });
      else if (slot.kind === "list") {
        const each = { ...line[0], slot: { kind: "value", name: slot.name } } as const;
        const part = lineOf([each]);
        bodies.push({
          value: [{ kind: "repeat", times: slot.length, first: slot.first, of: [part], words: part.words }],
          line: [each],
          cost: cost + 0.8,
          assumed,
        });
      }
    }
    const forms = clauses.flatMap((each) => each.forms ?? []).map((form) => this.#form(form, scope, known));
    if (forms.length > 0) {
      const part = {
        kind: "oneOf",
        forms: forms.map(({ line }) => [line]),
        words: this.#words(clause, []),
      } as const;
      bodies.push({ value: [part], line: forms.flatMap(({ placed }) => placed), cost: -0.5, assumed: [] });
    }

    // "The first two lines contain s and t" has a count, and repeats nothing.
    const isSpread = (body: Layout): boolean =>
      clause.times !== undefined && valueOf(clause.times) === BigInt(body.length);
    for (const { value, line, cost, assumed } of bodies)
      if (!isRepeated(clause) || isSpread(value))
        yield step(
          added(frames, value, value[0].kind === "line" ? line : []),
          line,
          cost - (isRepeated(clause) && value.length > 1 ? 1.3 : 0),
          assumed,
        );
    if (!isRepeated(clause)) return;

    const words = this.#words(clause, []);
    const counts = countsFor(clause.times, scope.counts, `The count of “${words}”`);
    // In "t tests follow. Each of the next t lines…", the lines are the tests.
    const around = frames.at(-1)?.parts.length === 0 ? frames.at(-1)?.repeat : undefined;
    const isAround = around && (!clause.times || isSame(around.times, counts[0].value));
    if (isAround && clause.times)
      parse = { ...parse, assumed: parse.assumed.filter((each) => !frames.at(-1)?.assumed?.includes(each)) };
    const outer = isAround ? frames.slice(0, -1) : frames;
    const isBlock = clause.kind !== "lines";
    for (const count of isAround ? [{ value: around.times, cost: 0, assumed: [] }] : counts) {
      const name = !count.value && outer.length === 1 ? TESTS : undefined;
      const repeat = {
        kind: "repeat",
        times: count.value,
        name,
        isTests: clause.kind === "tests" || (isAround && around.isTests),
        words,
      } as const;
      yield step(
        [...outer, { repeat, assumed: count.assumed, parts: [], counts: [] }],
        [],
        count.cost + silence + (isBlock || isAround ? 0 : 1),
        [...count.assumed, ...unsaid],
      );
      for (const { value, line, cost, assumed } of cheapest(bodies, counts.length > 1 ? 12 : 60)) {
        const isIndexed = line.some(
          ({ slot }) => "length" in slot && slot.length && namesIn(slot.length).includes(INDEX),
        );
        const frame = {
          repeat: isIndexed ? { ...repeat, index: INDEX } : repeat,
          parts: value,
          counts: line,
        };
        const [filled, all] = [
          [...outer, frame],
          [...count.assumed, ...assumed],
        ];
        yield step(closed(filled), line, count.cost + cost + (clause.kind === "tests" ? 0.2 : 0), all);
        if (isBlock) yield step(filled, line, count.cost + cost + 0.1, all);
        if (value.length === 1 && line.length > 1 && count.value)
          yield step(
            added(outer, [{ ...repeat, oneLine: true, of: value }]),
            line,
            count.cost + cost + 1.2,
            all,
          );
      }
    }
    // "The next 2n lines" may be n rounds of two.
    if (clause.times?.kind === "call")
      for (const name of namesIn(clause.times))
        yield step(
          [...frames, { repeat: { kind: "repeat", times: named(name), words }, parts: [], counts: [] }],
          [],
          silence + 1.2,
          [],
        );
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
      const key = JSON.stringify(parse.frames, (name, value: unknown) =>
        name === "words" || name === "counts" ? undefined : value,
      );
      const left = !seen.has(key) && this.#left(startOf(parse.frames), parse.placed);
      seen.add(key);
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
        for (let end = at + 1; end === at + 1 || clauses.at(end - 1)?.kind === "then"; end++)
          reached[end].push(...this.#steps(parse, clauses.slice(at, end)));

    const results = [];
    for (const parse of cheapest(reached[clauses.length], Infinity)) {
      let { frames } = parse;
      while (frames.length > 1) frames = closed(frames);
      const { parts } = frames[0];
      const last = parts.at(-1);
      const isEnded = this.#terminator && last?.kind === "repeat" && !last.times;
      const layout = isEnded ? [...parts, this.#terminator as Line] : parts;
      if (
        (isEnded || !this.#terminator) &&
        this.#left(layout, parse.placed)?.every((lines) => lines.length === 0) &&
        results.push({ ...parse, layout }) === BEAM
      )
        break;
    }
    return results;
  }
}
