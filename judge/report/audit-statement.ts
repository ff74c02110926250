// The bounds on which a statement and `input` disagree.
import { groupBy } from "../core/collections.ts";
import { formatPlace } from "../core/errors.ts";
import { shorten } from "../core/visible.ts";
import { describeWrongBound } from "../exchange/statement/wrong-bounds.ts";
import type { WrongBound } from "../statement/index.ts";
import { inline, paragraph, type Look } from "./text.ts";

const MOST_CHARACTERS = 80;

/** One formula may be wrong at both ends, or for several names. */
function renderFormula(heading: string, all: readonly WrongBound[], look: Look): string[] {
  const values = all.map(describeWrongBound);
  return [inline(heading), ...values.flatMap((text) => paragraph(inline(text), look, "    "))];
}

export function renderWrongBounds(all: readonly WrongBound[], look: Look): string[] {
  if (all.length === 0) return [];
  const formulas = groupBy(
    all,
    (wrong) => `  ${formatPlace(wrong)}  ${shorten(wrong.words, MOST_CHARACTERS)}`,
  );
  const advice = `If input is right, write {{${all[0].bound}}} in the statement, which then follows it. If not, mend input.`;
  return [
    "",
    look.chalk.red.bold("The statement and input disagree."),
    ...[...formulas].flatMap(([heading, own]) => renderFormula(heading, own, look)),
    ...paragraph(inline(advice), look, "  "),
  ];
}
