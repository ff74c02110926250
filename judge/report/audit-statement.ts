// The bounds on which a statement and `input` disagree.
import { formatPlace } from "../core/errors.ts";
import { shorten } from "../core/visible.ts";
import type { WrongBound } from "../statement/index.ts";
import { inline, paragraph, type Look } from "./text.ts";

const MOST_CHARACTERS = 80;

function renderBound(wrong: WrongBound, look: Look): string[] {
  const { bound, inStatement, inInput, words } = wrong;
  const values = `This has ${inStatement} for {{${bound}}}, and input has ${inInput}.`;
  return [
    inline(`  ${formatPlace(wrong)}  ${shorten(words, MOST_CHARACTERS)}`),
    ...paragraph(inline(values), look, "    "),
  ];
}

export function renderWrongBounds(all: readonly WrongBound[], look: Look): string[] {
  if (all.length === 0) return [];
  const advice = `If input is right, write {{${all[0].bound}}} in the statement, which then follows it. If not, mend input.`;
  return [
    "",
    look.chalk.red.bold("The statement and input disagree."),
    ...all.flatMap((wrong) => renderBound(wrong, look)),
    ...paragraph(inline(advice), look, "  "),
  ];
}
