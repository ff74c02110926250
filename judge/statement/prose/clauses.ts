// A clause runs from one cue, such as "the next m lines", to the next. It describes one part of the input.
import { isSame, show } from "../formula/arithmetic.ts";
import { TERM } from "../formula/sentence.ts";
import type { Term } from "../formula/term.ts";
import { formsOf, type Form } from "./forms.ts";
import { has, type CueKind } from "./language.ts";
import { apart, isWithin, overlap, type Match, type Section, type Span } from "./section.ts";

export interface Clause extends Span {
  readonly kind: "line" | "lines" | "rounds" | "tests" | "then" | "format";
  readonly times?: Term;
  readonly cues: readonly Match[];
  readonly forms?: readonly Form[];
}

export interface Outline {
  readonly clauses: readonly Clause[];
  /** Each says how the input ends. */
  readonly endings: readonly Span[];
  /** Each says that there are tests, before their number is given. */
  readonly preambles: readonly Span[];
}

type Cue = Match & { readonly kind: CueKind | "format" };
type Draft = Pick<Clause, "kind" | "times" | "start"> & { cues: Match[] };

/** Rows of names and dots show a format. */
const FORMAT = new RegExp(`^(?=.*${TERM})(?:(?:${TERM}|[ …:⋮])+\\n)+`, "gm");

export const isRepeated = ({ kind }: Pick<Clause, "kind">): boolean => /^(lines|rounds|tests)$/.test(kind);

const kindOf = ({ kind }: Cue): Draft["kind"] =>
  kind === "each" ? "rounds" : kind === "again" ? "lines" : (kind as Draft["kind"]);

/** In "the first line of each test case", the tests start before the line does. */
function withRoundsFirst(cues: Cue[], { plain }: Section): Cue[] {
  for (const [at, cue] of cues.entries()) {
    const line = cues[at - 1];
    if (!line || !/^ *(of|for|in)? *$/.test(plain.slice(line.end, cue.start))) continue;
    if (line.kind === "line" && (cue.kind === "tests" || cue.kind === "each"))
      [cues[at - 1], cues[at]] = [{ ...cue, start: line.start }, line];
  }
  return cues;
}

/** The rounds of "line i + 1 (1 ≤ i ≤ n)" are counted in its brackets. */
function countOf(cue: Cue, { pieces }: Section): Term | undefined {
  const { sides, signs } = [0, 1, 2].flatMap((gap) => pieces.get(cue.end + gap)?.chain ?? []).at(0) ?? {};
  const isRange =
    signs?.join("") === "≤≤" && sides && show(sides[0][0]) === "1" && /^[ijk]$/.test(show(sides[1][0]));
  return cue.count ?? (isRange ? sides[2][0] : undefined);
}

/** Whether the cue goes on with the last clause. */
function continues(cue: Cue, drafts: readonly Draft[], section: Section): boolean {
  const last = drafts.at(-1);
  if (!last)
    return (
      cue.kind === "again" &&
      /^the/i.test(section.plain.slice(cue.start)) &&
      !/[\ue000-\ue7ff]/.test(section.plain.slice(cue.start, cue.end))
    );
  const { language, plain } = section;
  const isInSentence = last.cues.some(({ start }) => start >= section.sentenceAt(cue.start).start);
  if (cue.kind === "tests") return drafts.some(({ kind }) => kind === "tests");
  const words = ({ start, end }: Span): string | undefined => /\w+(?= *$)/.exec(plain.slice(start, end))?.[0];
  if (cue.kind === "each")
    return (
      isRepeated(last) ||
      drafts.some(({ kind, cues }) => kind === "rounds" && cues.some((each) => words(each) === words(cue)))
    );
  if (cue.kind === "again")
    return isRepeated(last) || !has(/^(each|every|各)|[\ue000-\ue7ff]/i, plain.slice(cue.start, cue.end));
  if (cue.kind === "lines")
    return (
      last.kind === "lines" &&
      (isSame(last.times, cue.count) || !cue.count) &&
      !has(language.further, plain.slice(section.sentenceAt(cue.start).start, cue.end))
    );
  return cue.groups.any !== undefined && isInSentence && has(language.trailing, section.before(cue.start));
}

export function outlineOf(section: Section): Outline {
  const { language, plain } = section;
  const endings = section.matches(language.terminator);
  const forms = formsOf(section);
  const amongForms = { start: forms.at(0)?.start ?? 0, end: forms.at(-1)?.end ?? 0 };
  const counted = section.matches(language.numberOfTests).at(0);
  const found = apart(
    [["format", FORMAT] as const, ...language.cues].flatMap(([kind, pattern]) =>
      section.matches(pattern).map((match): Cue => ({ ...match, kind })),
    ),
  ).filter((cue) => cue.kind !== "none" && ![...endings, amongForms].some((span) => overlap(span, cue)));
  const isCounted =
    counted && found.filter((cue) => cue.kind === "line" && cue.start < counted.start).length < 2;
  const preambles = isCounted ? found.filter((cue) => cue.kind === "tests" && cue.start < counted.end) : [];
  const cues = withRoundsFirst(
    found.filter((cue) => !preambles.includes(cue)),
    section,
  );
  if (isCounted) {
    const at = cues.findIndex(({ start }) => start >= counted.end);
    const next = at < 0 ? undefined : cues[at];
    const start = Math.min(section.sentenceAt(counted.start).end, next?.start ?? Infinity);
    if (next) cues.splice(at, 0, { kind: "tests", start, end: start, groups: {} });
  }

  const drafts: Draft[] = [];
  for (const cue of cues) {
    const last = drafts.at(-1);
    // "Then" only leads up to the cue in "then follow n lines".
    const isLedUp =
      last?.kind === "then" &&
      cue.kind !== "then" &&
      cue.kind !== "format" &&
      /^[a-z, ]{0,24}$/i.test(plain.slice(last.cues[0].end, cue.start)) &&
      !continues(cue, drafts, section);
    if (isLedUp) {
      drafts[drafts.length - 1] = {
        ...last,
        kind: kindOf(cue),
        times: countOf(cue, section),
        cues: [...last.cues, cue],
      };
      continue;
    }
    // "Each price is given as" says more of the prices on the last line.
    const noun = /\w{3,}(?= *$)/.exec(plain.slice(cue.start, cue.end))?.[0];
    if (
      cue.kind === "each" &&
      last &&
      !isRepeated(last) &&
      new RegExp(`${TERM} (\\w+ )?${noun}s`).test(plain.slice(last.start, cue.start))
    )
      continue;
    if (continues(cue, drafts, section)) {
      if (!last) continue;
      if (cue.kind !== "tests" || last.kind === "tests") last.cues.push(cue);
      if (cue.kind === last.kind || cue.kind === "again")
        Object.assign(last, { times: last.times ?? countOf(cue, section) });
      continue;
    }
    const sentence = section.sentenceAt(cue.start);
    const isFirst = !last?.cues.some(({ start }) => start >= sentence.start);
    const opensSentence =
      isFirst &&
      (has(language.trailing, section.before(cue.start)) ||
        !/[\ue000-\uefff]|,.*,/.test(section.before(cue.start)));
    drafts.push({
      kind: kindOf(cue),
      times: countOf(cue, section),
      start: opensSentence ? sentence.start : cue.start,
      cues: [cue],
    });
  }
  // The first line needs no cue: "The input starts with two integers".
  if (drafts.at(0)?.start !== 0) drafts.unshift({ kind: "line", start: 0, cues: [] });
  const clauses = drafts.map((draft, at) => {
    const span = { start: draft.start, end: drafts.at(at + 1)?.start ?? plain.length };
    return { ...draft, ...span, ...(forms.length > 0 && isWithin(forms[0].start, span) && { forms }) };
  });
  return { clauses, endings, preambles };
}
