import { listNames } from "../core/names.ts";
import { formatCount } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import type { AddedCase, AddResult } from "../workflows/add/add.ts";
import { block, inline, paragraph, renderError, table, type Look } from "./text.ts";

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
  return [
    `${green("Added")} ${inline(added.file)}`,
    ...(added.answer === null
      ? []
      : block(
          "answer",
          lines.length === 1 && !more
            ? [`${lines[0]}  ${source}`]
            : [...lines, ...(more ? ["…"] : []), source],
          look,
        )),
    ...(tried > 0 ? block("catches", caught, look) : []),
    ...(added.duplicateOf === null
      ? []
      : block("duplicate", [`the same input as ${inline(added.duplicateOf)}`], look)),
  ];
}

function inBrief(cases: readonly AddedCase[], look: Look): string[] {
  const { dim, green } = look.chalk;
  const rows = cases.map((added) => [
    added.file,
    shorten(added.answerExcerpt?.lines[0] ?? "", 12),
    { text: added.answerStored ? "given" : added.answer === null ? "no answer" : "reference", paint: dim },
    [...(added.duplicateOf === null ? [] : [`duplicate of ${added.duplicateOf}`]), ...catchList(added)].join(
      ", ",
    ),
  ]);
  const header = ["case", "answer", "", "catches"].map((text) => ({ text, paint: dim }));
  return [`${green("Added")} ${formatCount(cases.length, "case")}`, ...table([header, ...rows])];
}

export function renderAdded({ added, unpaired, tried, error }: AddResult, look: Look): string[] {
  const lone = added.some(({ answerStored }) => answerStored)
    ? added.filter(({ answerStored }) => !answerStored)
    : [];
  return [
    ...(added.length <= MOST_SHOWN_IN_FULL
      ? added.flatMap((one) => inFull(one, tried, look))
      : inBrief(added, look)),
    ...(lone.length > 0
      ? paragraph(`Added without an answer: ${listNames(lone.map(({ file }) => file))}`, look)
      : []),
    ...(unpaired.length > 0
      ? ["Not paired with an input, so left out:", ...unpaired.map((file) => `  ${inline(file)}`)]
      : []),
    ...(error ? ["", ...renderError(error, look)] : []),
  ];
}
