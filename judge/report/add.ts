import { listNames } from "../core/names.ts";
import { formatCount } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import type { AddedCase, AddResult } from "../workflows/add/add.ts";
import { block, headerRow, inline, paragraph, renderError, stack, table, type Look } from "./text.ts";

const MOST_SHOWN_IN_FULL = 3;

function catchList({ catches }: AddedCase): string[] {
  return catches.map(({ solution, verdict }) => inline(`${solution} (${verdict})`));
}

function inFull(added: AddedCase, tried: number, look: Look): string[] {
  const { dim, green } = look.chalk;
  const { lines = [], more = false } = added.answerExcerpt ?? {};
  const source = dim(added.answerStored ? "(yours, stored beside it)" : "(from the reference, not stored)");
  const caught =
    added.catches.length > 0 ? catchList(added) : [dim(`none of ${formatCount(tried, "other solution")}`)];
  const answer = lines.length === 1 && !more ? [`${lines[0]}  ${source}`] : stack(lines, more && "…", source);
  return stack(
    `${green("Added")} ${inline(added.file)}`,
    added.answer !== null && block("answer", answer, look),
    tried > 0 && block("catches", caught, look),
    added.duplicateOf !== null &&
      block("duplicate", [`the same input as ${inline(added.duplicateOf)}`], look),
  );
}

function inBrief(cases: readonly AddedCase[], look: Look): string[] {
  const { dim, green } = look.chalk;
  const rows = cases.map((added) => [
    added.file,
    shorten(added.answerExcerpt?.lines[0] ?? "", 12),
    { text: added.answerStored ? "given" : added.answer === null ? "no answer" : "reference", paint: dim },
    stack(added.duplicateOf !== null && `duplicate of ${added.duplicateOf}`, catchList(added)).join(", "),
  ]);
  const header = headerRow(["case", "answer", "", "catches"], [], look);
  return [`${green("Added")} ${formatCount(cases.length, "case")}`, ...table([header, ...rows])];
}

export function renderAdded({ added, unpaired, tried, error }: AddResult, look: Look): string[] {
  const lone = added.some(({ answerStored }) => answerStored)
    ? added.filter(({ answerStored }) => !answerStored)
    : [];
  return stack(
    added.length <= MOST_SHOWN_IN_FULL ? added.map((one) => inFull(one, tried, look)) : inBrief(added, look),
    lone.length > 0 && paragraph(`Added without an answer: ${listNames(lone.map(({ file }) => file))}`, look),
    unpaired.length > 0 && "Not paired with an input, so left out:",
    unpaired.map((file) => `  ${inline(file)}`),
    error && ["", renderError(error, look)],
  );
}
