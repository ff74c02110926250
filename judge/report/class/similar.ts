// The hand-ins that are alike. Only the teacher sees this, and its words accuse nobody.
import { sumOf } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import { listNames } from "../../core/names.ts";
import { formatCount, KIB } from "../../core/units.ts";
import type { ClassResult, Exhibits } from "../../workflows/class/results.ts";
import type { JoiningPair, Similarity } from "../../workflows/class/similar/index.ts";
import type { Source } from "../../workflows/class/work.ts";
import { listing } from "../html/listing.ts";
import { dimParagraph, inline, paragraph, stack, table, type Look } from "../text.ts";

type Likeness = Similarity["likeness"];
type Group = Likeness["groups"][number];

const TITLE = "Hand-ins that are alike";
const CAUTION =
  "This is a reason to look, and not a verdict: people who work apart can write the same. It changes no mark.";

const MOST_GROUPS_IN_TERMINAL = 20;
/** These keep the page small. */
const MOST_FILES_A_SIDE = 4;
const MOST_CHARACTERS = 768 * KIB;

/** Rounded down, so that 100% means the same tokens. */
const percent = (share: number): string => `${Math.floor(share * 100 + 1e-6)}%`;

function sharesOf({ pairs }: Group): string {
  return [...new Set([pairs.at(-1)!, pairs[0]].map(({ share }) => percent(share)))].join(" to ");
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
  const { groups } = likeness;
  const rows = groups
    .slice(0, MOST_GROUPS_IN_TERMINAL)
    .map((group) => [{ text: sharesOf(group), right: true }, listNames(group.students)]);
  const rest = groups.length - rows.length;
  return stack(
    "",
    groups.length > 0 && [
      `${TITLE}:`,
      table(rows),
      rest > 0 && `  … and ${rest} more`,
      paragraph(CAUTION, look),
      dimParagraph("The page that --html writes has them all, with the code side by side.", look),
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

function sideBySide(groups: readonly Group[], sourcesOf: (student: string) => readonly Source[]): Markup[] {
  let room = MOST_CHARACTERS;
  const shown = new Map<JoiningPair, Markup>();
  // The best pair of each group gets its room first.
  for (const [, pair] of groups.flatMap(({ pairs }) => [...pairs.entries()]).toSorted(([x], [y]) => x - y)) {
    const { a, b, share, lines } = pair;
    if (!lines || room <= 0) continue;
    const sides = [sideOf(a, sourcesOf(a), lines.a), sideOf(b, sourcesOf(b), lines.b)];
    room -= sumOf(sides, ({ source }) => source.length);
    shown.set(
      pair,
      markup`<details${shown.size === 0 && " open"}><summary>${a} and ${b}: ${percent(share)}</summary><div class="pair">${sides}</div></details>`,
    );
  }
  return groups.flatMap(({ pairs }) => pairs.flatMap((pair) => shown.get(pair) ?? []));
}

export function similarSection(
  { likeness, submissions }: ClassResult,
  exhibits: Exhibits,
): Markup | undefined {
  if (!likeness) return undefined;
  const { groups } = likeness;
  const rows = groups.map((group) => [sharesOf(group), group.students.join(", ")]);
  const pairs = sideBySide(
    groups,
    (student) => exhibits.get(submissions.find((each) => each.student === student)!)?.sources ?? [],
  );
  const rest = sumOf(groups, (group) => group.pairs.length) - pairs.length;
  return markup`<h2>${TITLE}</h2>${
    groups.length > 0 &&
    markup`<p>${CAUTION}</p><ul>${rows.map(([shares, students]) => markup`<li>${shares}: ${students}</li>`)}</ul>`
  }${notesOn(likeness).map((note) => markup`<p>${note}</p>`)}${
    pairs.length > 0 &&
    markup`<p class="soft">The lines that both have are marked, but for starter code and what most of the class shares.</p>${pairs}`
  }${rest > 0 && markup`<p class="soft">There is no room for the code of ${formatCount(rest, "more pair")}.</p>`}`;
}
