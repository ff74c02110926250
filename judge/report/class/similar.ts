// The hand-ins that are alike. Only the teacher sees this, and its words accuse nobody.
import { sumOf } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import { listNames } from "../../core/names.ts";
import { formatCount, KIB } from "../../core/units.ts";
import type { ClassResult, Exhibits } from "../../workflows/class/results.ts";
import { bestOfEachFirst, type JoiningPair, type Similarity } from "../../workflows/class/similar/index.ts";
import type { Source } from "../../workflows/class/work.ts";
import { listing } from "../html/listing.ts";
import { dimParagraph, inline, paragraph, stack, table, type Look } from "../text.ts";

type Likeness = Similarity["likeness"];

const TITLE = "Hand-ins that are alike";
const CAUTION =
  "This is a reason to look, and not a verdict: people who work apart can write the same. It changes no mark.";

const MOST_IN_TERMINAL = 20;
/** These keep the page small. */
const MOST_FILES_A_SIDE = 4;
const MOST_CHARACTERS = 768 * KIB;

/** Rounded down, so that 100% means the same tokens. */
const percent = (share: number): string => `${Math.floor(share * 100 + 1e-6)}%`;

const pairsOf = ({ groups }: Likeness): JoiningPair[] => bestOfEachFirst(groups.map(({ pairs }) => pairs));
const mostAlikeFirst = (x: JoiningPair, y: JoiningPair): number => y.share - x.share;

/** Two are a pair, and need no more words. */
function describeGroups({ groups }: Likeness, named: (students: readonly string[]) => string): string[] {
  return groups
    .filter(({ students }) => students.length > 2)
    .map(({ students }) => `Such pairs join ${students.length} students: ${named(students)}.`);
}

function notesOn({ compared, groups, tooShort, tooLong }: Likeness): string[] {
  if (compared < 2) return ["Fewer than two hand-ins have a source, so nothing was compared."];
  const allShort = tooShort.length === compared;
  return stack(
    groups.length === 0 && compared - tooShort.length >= 2 && "No two hand-ins stand out as alike.",
    groups.some(({ students }) => students.length > Math.max(3, compared / 2)) &&
      "One group is most of the class. If it was given that code, name the code with --starter.",
    tooShort.length > 0 &&
      `${allShort ? "The programs are" : `${tooShort.length} of ${compared} programs ${tooShort.length > 1 ? "are" : "is"}`} too short to tell, apart from any starter code and what most of the class shares${allShort ? "" : `: ${listNames(tooShort)}`}.`,
    tooLong.length > 0 &&
      `Only a part of the code was compared, since there is so much, for ${listNames(tooLong)}.`,
  );
}

/** There are none without --similar. Otherwise they start with an empty line. */
export function similarLines({ likeness }: ClassResult, look: Look): string[] {
  if (!likeness) return [];
  const pairs = pairsOf(likeness);
  const rows = pairs
    .slice(0, MOST_IN_TERMINAL)
    .toSorted(mostAlikeFirst)
    .map(({ a, b, share }) => [{ text: percent(share), right: true }, `${a} and ${b}`]);
  const rest = pairs.length - rows.length;
  return stack(
    "",
    pairs.length > 0 && [
      `${TITLE}:`,
      table(rows),
      rest > 0 && `  … and ${formatCount(rest, "more pair")}`,
      describeGroups(likeness, listNames)
        .slice(0, MOST_IN_TERMINAL)
        .map((group) => paragraph(inline(group), look)),
      paragraph(CAUTION, look),
      dimParagraph("The page that --html writes shows their code side by side.", look),
    ],
    notesOn(likeness).map((note) => paragraph(inline(note), look)),
  );
}

/** Shows the sources with the most shared lines. */
function sideOf(student: string, sources: readonly Source[], lines: readonly (readonly number[])[]): Markup {
  const shown = [...sources.keys()]
    .toSorted((x, y) => lines[y].length - lines[x].length)
    .slice(0, MOST_FILES_A_SIDE);
  const rest = sources.length - shown.length;
  return markup`<div><h3>${student}</h3>${shown.map((at) => listing(sources[at], (line) => lines[at].includes(line)))}${
    rest > 0 && markup`<p class="soft">… and ${formatCount(rest, "more file")}</p>`
  }</div>`;
}

/** A pair whose code has no room is only named. */
function pairsMarkup(likeness: Likeness, sourcesOf: (student: string) => readonly Source[]): Markup {
  const pairs = pairsOf(likeness);
  const titleOf = ({ a, b, share }: JoiningPair): string => `${percent(share)}: ${a} and ${b}`;
  const shown = new Map<JoiningPair, Markup[]>();
  let room = MOST_CHARACTERS;
  for (const pair of pairs) {
    const { a, b, lines } = pair;
    if (!lines || room <= 0) break;
    const sides = [sideOf(a, sourcesOf(a), lines.a), sideOf(b, sourcesOf(b), lines.b)];
    room -= sumOf(sides, ({ source }) => source.length);
    shown.set(pair, sides);
  }
  const rest = pairs.slice(shown.size).toSorted(mostAlikeFirst);
  return markup`${[...shown.keys()]
    .toSorted(mostAlikeFirst)
    .map(
      (pair, at) =>
        markup`<details${at === 0 && " open"}><summary>${titleOf(pair)}</summary><div class="pair">${shown.get(pair)}</div></details>`,
    )}${
    rest.length > 0 &&
    markup`<details><summary>${formatCount(rest.length, "more pair")}, without the code</summary><ul>${rest.map((pair) => markup`<li>${titleOf(pair)}</li>`)}</ul></details>`
  }`;
}

export function similarSection(
  { likeness, submissions }: ClassResult,
  exhibits: Exhibits,
): Markup | undefined {
  if (!likeness) return undefined;
  const sourcesOf = (student: string): readonly Source[] =>
    exhibits.get(submissions.find((each) => each.student === student)!)?.sources ?? [];
  const notes = [...describeGroups(likeness, (students) => students.join(", ")), ...notesOn(likeness)];
  return markup`<h2>${TITLE}</h2>${
    likeness.groups.length > 0 &&
    markup`<p>${CAUTION}</p><p class="soft">The lines that both have are marked, but for starter code and what most of the class shares.</p>${pairsMarkup(likeness, sourcesOf)}`
  }${notes.map((note) => markup`<p>${note}</p>`)}`;
}
