import { formatCount, formatSize } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import type { CasesResult } from "../workflows/cases.ts";
import { inline, table, type Look } from "./text.ts";

export function renderCases({ cases, out }: CasesResult, look: Look): string[] {
  const count = formatCount(cases.length, "case");
  const kinds = cases.some(({ answerFrom }) => answerFrom) ? ".in and .ans" : ".in";
  if (out !== undefined) return [`Wrote ${count} to ${inline(look.path(out))}/ as ${kinds} files.`];
  const { dim } = look.chalk;
  const header = ["case", "size", "input", "answer", "from"].map((text) => ({
    text,
    right: text === "size",
    paint: dim,
  }));
  const rows = cases.map((summary) => [
    summary.name,
    { text: formatSize(summary.inputBytes), right: true },
    shorten(summary.firstLine, 12),
    shorten(summary.answerFirstLine ?? "", 10),
    { text: summary.answerFrom ?? "none", paint: dim },
  ]);
  return [...(cases.length > 0 ? [...table([header, ...rows], ""), ""] : []), `${count}.`];
}
