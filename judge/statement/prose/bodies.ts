// A body is what one clause adds to the layout, or what each of its rounds holds.
import { layoutOfBlock } from "../layout/block.ts";
import { allSlots, type Layout, type Line } from "../layout/layout.ts";
import type { Clause, Outline } from "./clauses.ts";
import type { Form } from "./forms.ts";
import { cheapest, linesOf, seenChoices, type Option, type Placed, type Scope } from "./lines.ts";
import { isWithin, overlap, type Section } from "./section.ts";
import { groupsOf, type Thing } from "./things.ts";

export interface Body extends Option<Layout> {
  readonly placed: readonly Placed[];
}

export interface Setting {
  readonly section: Section;
  readonly outline: Outline;
  readonly scope: Scope;
  /** These are the statement's names for what has been read. */
  readonly known: ReadonlySet<string>;
  /** These are the tokens of the next line of some case. */
  readonly next: readonly string[];
}

/** These are the sentences that gave a clause its cues and its things. */
export function wordsOf(clause: Clause, placed: readonly Placed[], section: Section): string[] {
  const places = [...clause.cues.map((cue) => cue.start), ...placed.map(({ thing }) => thing.at)];
  return section.sentences
    .filter((sentence) => overlap(sentence, clause) && places.some((at) => isWithin(at, sentence)))
    .map(({ words }) => words);
}

function formBody({ keyword, names, field, start, end }: Form, { section, scope, known }: Setting): Body {
  const shown = (field ? [field] : (names ?? [])).map((name): Thing => ({
    kind: "value",
    name,
    at: start,
    only: field && keyword,
  }));
  const clause: Clause = { kind: "then", cues: [], start: start + 1, end };
  const told = field ? groupsOf(section, clause, new Set([...known, field]), []) : [];
  const [line] = cheapest(linesOf([[{ things: shown, cost: 0 }], ...told], scope), 1);
  const slots = [
    ...(field ? [] : [{ kind: "literal", text: keyword } as const]),
    ...line.value.map(({ slot }) => slot),
  ];
  return {
    ...line,
    placed: line.value,
    value: [{ kind: "line", slots, words: section.sentenceAt(start).words }],
  };
}

function formatBody({ cues: [rows] }: Clause, section: Section, known: Iterable<string>): Body {
  const block = section.sentences.filter((sentence) => overlap(sentence, rows)).map(({ words }) => words);
  const value = layoutOfBlock(block.join("\n"), known);
  const placed = allSlots(value).flatMap((slot) =>
    slot.kind === "literal" ? [] : { slot, thing: { kind: slot.kind, name: slot.name, at: rows.start } },
  );
  return { value, placed, cost: 0, assumed: [] };
}

/** Things may each have a line of their own, and so may the entries of a list. */
function arrangements(
  { value: placed, cost, assumed }: Option<Placed[]>,
  lineOf: (placed: Placed[]) => Line,
): Body[] {
  const together = { value: [lineOf(placed)], placed, cost, assumed };
  const [{ slot, thing }] = placed;
  if (placed.length > 1)
    return [together, { value: placed.map((each) => lineOf([each])), placed, cost: cost + 1.3, assumed }];
  if (slot.kind !== "list") return [together];
  const entry: Placed[] = [{ thing, slot: { kind: "value", name: slot.name } }];
  const line = lineOf(entry);
  const repeat = {
    kind: "repeat",
    times: slot.length,
    first: slot.first,
    of: [line],
    words: line.words,
  } as const;
  return [together, { value: [repeat], placed: entry, cost: cost + 0.8, assumed }];
}

/** The clauses are one, or those of one line. `silence` is what it costs to take no things from them. */
export function bodiesOf(
  clauses: readonly Clause[],
  setting: Setting,
): { bodies: Body[]; silence: Omit<Option<unknown>, "value"> } {
  const { section, outline, scope, known, next } = setting;
  const [clause] = clauses;
  const free = { cost: 0, assumed: [] };
  if (clause.kind === "format") {
    const body = formatBody(clause, section, scope.taken);
    return {
      bodies: body.value.length > 0 ? [body] : [],
      silence: { cost: 3, assumed: ["A part of the format is left out."] },
    };
  }
  const told = linesOf(
    clauses.flatMap((each) => groupsOf(section, each, known, outline.endings)),
    scope,
  );
  const filled = told.filter(({ value }) => value.length > 0);
  const silence = told.find(({ value }) => value.length === 0) ?? free;
  // Words may only explain a format that is shown.
  const shown = outline.clauses
    .filter(({ kind }) => kind === "format")
    .flatMap((each) => formatBody(each, section, []).placed);
  const names = cheapest(filled, 1).flatMap(({ value }) => value.flatMap(({ thing }) => thing.name ?? []));
  if (names.some((name) => shown.some(({ slot }) => slot.name === name)))
    return { bodies: [], silence: free };

  const words = (placed: readonly Placed[]): string =>
    [...new Set(clauses.flatMap((each) => wordsOf(each, placed, section)))].join(" ");
  const cue = clause.cues.at(-1);
  const seen = (cue && next.length > 0 ? linesOf([seenChoices(next, cue.end)], scope) : []).map((line) => ({
    ...line,
    cost: line.cost + silence.cost + 1.6,
    assumed: [`The words do not say what this holds, so it is read from the cases: ${words([])}`],
  }));
  const lineOf = (placed: Placed[]): Line => ({
    kind: "line",
    slots: placed.map(({ slot }) => slot),
    words: words(placed),
  });
  const bodies = [...filled, ...seen].flatMap((line) => arrangements(line, lineOf));
  const forms = clauses.flatMap((each) => each.forms ?? []).map((form) => formBody(form, setting));
  if (forms.length > 0)
    bodies.push({
      value: [{ kind: "oneOf", forms: forms.map(({ value }) => value), words: words([]) }],
      placed: forms.flatMap(({ placed }) => placed),
      cost: -0.5,
      assumed: forms.flatMap(({ assumed }) => assumed),
    });
  return { bodies, silence: shown.length > 0 && names.length === 0 ? free : silence };
}
