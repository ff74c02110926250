// These are the ways in which one more clause can go on with a layout.
import { isSame, namesIn, valueOf } from "../formula/arithmetic.ts";
import { named } from "../formula/term.ts";
import type { Layout, Repeat } from "../layout/layout.ts";
import { bodiesOf, wordsOf, type Body } from "./bodies.ts";
import { isRepeated, type Clause, type Outline } from "./clauses.ts";
import { cheapest, countsFor, type Option, type Placed, type Scope } from "./lines.ts";
import type { Section } from "./section.ts";

/** The outermost frame is the input. Each other is a repeat that later clauses may still add to. */
export interface Frame {
  readonly repeat?: Omit<Repeat, "of">;
  /** This is what was assumed of its count. The outermost frame has that of each repeat that has ended. */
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

type Step = Omit<Body, "value"> & { readonly frames: readonly Frame[] };
type Silence = Omit<Option<unknown>, "value">;

const INDEX = "i";
/** Rounds that the input does not count are called so, for a bound on their number. */
export const TESTS = "tests";

function added(frames: readonly Frame[], parts: Layout, counts: readonly Placed[] = []): Frame[] {
  const top = frames[frames.length - 1];
  return [
    ...frames.slice(0, -1),
    { ...top, parts: [...top.parts, ...parts], counts: [...top.counts, ...counts] },
  ];
}

export function closed(frames: readonly Frame[]): Frame[] {
  const { repeat, parts, assumed = [] } = frames[frames.length - 1];
  const outer = added(frames.slice(0, -1), repeat && parts.length > 0 ? [{ ...repeat, of: parts }] : []);
  return outer.with(0, { ...outer[0], assumed: [...(outer[0].assumed ?? []), ...assumed] });
}

function* repeatSteps(
  frames: readonly Frame[],
  clause: Clause,
  words: string,
  scope: Scope,
  { bodies, silence }: { bodies: Body[]; silence: Silence },
): Generator<Step> {
  const told = countsFor(clause.times, scope.counts, `The count of “${words}”`);
  // In "t tests follow. Each of the next t lines…", the lines are the tests.
  const top = frames[frames.length - 1];
  const around =
    top.parts.length === 0 && (!clause.times || isSame(top.repeat?.times, told[0].value))
      ? top.repeat
      : undefined;
  const outer = around ? frames.slice(0, -1) : frames;
  const counts = around
    ? [{ value: around.times, cost: 0, assumed: (!clause.times && top.assumed) || [] }]
    : told;
  const isBlock = clause.kind !== "lines";
  const isTests = clause.kind === "tests" || around?.isTests;
  for (const { value: times, cost: countCost, assumed } of counts) {
    const repeat = {
      kind: "repeat",
      times,
      name: !times && outer.length === 1 ? TESTS : undefined,
      isTests,
      words,
    } as const;
    const opened = { repeat, assumed, parts: [], counts: [] };
    yield {
      ...silence,
      frames: [...outer, opened],
      placed: [],
      cost: countCost + silence.cost + (isBlock || around ? 0 : 1),
    };
    for (const body of cheapest(bodies, counts.length > 1 ? 12 : 60)) {
      const { value: parts, placed } = body;
      const isIndexed = placed.some(
        ({ slot }) => "length" in slot && slot.length && namesIn(slot.length).includes(INDEX),
      );
      const filled = (more: Partial<Repeat>): Frame[] => [
        ...outer,
        {
          repeat: { ...repeat, ...(isIndexed && { index: INDEX }), ...more },
          assumed,
          parts,
          counts: placed,
        },
      ];
      const cost = countCost + body.cost;
      yield { ...body, frames: closed(filled({})), cost: cost + (clause.kind === "tests" ? 0.2 : 0) };
      if (isBlock) yield { ...body, frames: filled({}), cost: cost + 0.1 };
      if (parts.length === 1 && placed.length > 1 && times)
        yield { ...body, frames: closed(filled({ oneLine: true })), cost: cost + 1.2 };
    }
  }
  // "The next 2n lines" may be n rounds of two.
  for (const name of clause.times?.kind === "call" ? namesIn(clause.times) : []) {
    const opened = { repeat: { kind: "repeat", times: named(name), words }, parts: [], counts: [] } as const;
    yield { ...silence, frames: [...frames, opened], placed: [], cost: silence.cost + 1.2 };
  }
}

/** It gives each way to go on from `parse` with these clauses, which are one clause or those of one line. */
export function stepsFrom(
  parse: Parse,
  clauses: readonly Clause[],
  section: Section,
  outline: Outline,
): Parse[] {
  const [clause] = clauses;
  const { frames, next } = parse;
  const isSpent = ({ slot }: Placed): boolean =>
    frames.some(({ repeat }) => isSame(repeat?.times, named(slot.name)));
  const scope: Scope = {
    counts: frames.flatMap(({ counts }) => counts).map((each) => ({ ...each, isSpent: isSpent(each) })),
    taken: new Set(parse.placed.map(({ slot }) => slot.name)),
    mentioned: section.names,
    spare: section.spare,
    index: clause.kind === "lines" ? INDEX : undefined,
  };
  const known = new Set(parse.placed.flatMap(({ thing }) => thing.name ?? []));
  const { bodies, silence } = bodiesOf(clauses, { section, outline, scope, known, next });
  const after = (step: Step, read = clauses): Parse => ({
    frames: step.frames,
    placed: [...parse.placed, ...step.placed],
    read: [...parse.read, ...read],
    cost: parse.cost + step.cost,
    assumed: [...parse.assumed, ...step.assumed],
    next,
  });
  // "The first two lines contain s and t" has a count, and repeats nothing.
  const isSpread = ({ value }: Body): boolean =>
    clause.times !== undefined && valueOf(clause.times) === BigInt(value.length);
  const plain = bodies
    .filter((body) => !isRepeated(clause) || isSpread(body))
    .map((body) => ({
      ...body,
      frames: added(frames, body.value, body.value[0].kind === "line" ? body.placed : []),
      cost: body.cost - (isRepeated(clause) && body.value.length > 1 ? 1.3 : 0),
    }));
  const words = wordsOf(clause, [], section).join(" ");
  const steps: Step[] = [
    ...plain,
    ...(isRepeated(clause) ? repeatSteps(frames, clause, words, scope, { bodies, silence }) : []),
  ];
  // A test may start with an empty line.
  if (clause.kind === "tests" && next.join() === "" && next.length > 0)
    for (const step of steps.filter(
      ({ placed, frames: open }) => placed.length === 0 && open.length > frames.length,
    ))
      steps.push({ ...step, frames: added(step.frames, [{ kind: "line", slots: [], words: "" }]) });
  // The words may not say what counts the rounds: "The shelves follow. The first line of a shelf…".
  if (clause.kind === "line" && clauses.length === 1 && frames.at(-1)?.counts.length) {
    const rounds = repeatSteps(frames, { ...clause, kind: "rounds" }, words, scope, {
      bodies: cheapest(bodies, 3),
      silence,
    });
    for (const step of rounds)
      if (step.placed.length > 0)
        steps.push({
          ...step,
          cost: step.cost + 2.5,
          assumed: [...step.assumed, `This is taken to be repeated: ${words}`],
        });
  }
  // Some clauses only announce the next: "The input consists of two lines." A line with an ordinal seldom does.
  const { start, end } = section.sentenceAt(clause.start);
  const isPlaced =
    clause.kind === "line" &&
    end <= clause.end &&
    bodies.length > 0 &&
    clause.cues.some((cue) => !cue.groups.any && cue.start - start < 8);
  const cost = silence.cost + (clause.cues.length === 0 ? 0 : clause.kind === "tests" || isPlaced ? 2 : 0.7);
  const skipped = after(
    { ...silence, frames, placed: [], cost },
    silence.cost > 0.5 || isPlaced ? [] : clauses,
  );
  return [...(clauses.length === 1 ? [skipped] : []), ...steps.map((step) => after(step))];
}
