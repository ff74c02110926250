import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import type { SlowestResult } from "../workflows/stress/slowest.ts";
import { renderEvidence, renderInput } from "./evidence.ts";
import { block, dimParagraph, inline, paragraph, stack, type Look } from "./text.ts";
import { renderUnread } from "./unread.ts";

export function renderSlowestFile({ slowest }: SlowestResult, look: Look): string[] {
  if (!slowest) return [];
  const { savedAs, inputFile, input } = slowest;
  const file = `${savedAs ?? look.path(inputFile)} (${formatSize(Buffer.byteLength(input))})`;
  return block(savedAs ? "saved as" : "in full", [inline(file)], look);
}

/** `repeat` is the command's words without the seed. */
export function renderSlowest(result: SlowestResult, repeat: readonly string[], look: Look): string[] {
  const { red, green, yellow, dim } = look.chalk;
  const { solution, slowest, tried, searchMs, timeLimitMs } = result;
  const footer = stack(
    result.interrupted && yellow("  Interrupted, so the search was cut short."),
    block("repeat", [inline(look.command([...repeat, "--seed", String(result.seed)]))], look),
  );
  if (!slowest) return footer;
  const { verdict, message, cpuMs, memoryBytes, evidence, savedAs, inputExcerpt } = slowest;
  const searched = dim(`  ${formatCount(tried, "input")} in ${formatDuration(searchMs)}`);
  const cost = `The slowest input takes ${formatDuration(cpuMs)} of the ${formatDuration(timeLimitMs)} allowed, and ${formatSize(memoryBytes)}.`;
  const slower = result.countedSteps
    ? "A slower one may exist."
    : "A slower one may exist: steps could not be counted, so the search went by CPU time alone.";
  const checks =
    result.outputsChecked === 0
      ? "Outputs were not checked."
      : `The output was checked on ${formatCount(result.outputsChecked, "input")}.`;
  return stack(
    (verdict === "AC"
      ? green(inline(`${solution} broke no limit.`))
      : red.bold(inline(`✗ ${solution}: ${verdict}`))) + searched,
    message !== "" && paragraph(message, look, "  "),
    verdict === "AC" && [paragraph(cost, look, "  "), dimParagraph(`${slower} ${checks}`, look, "  ")],
    "",
    evidence
      ? renderEvidence(evidence, true, look)
      : renderInput({ input: inputExcerpt, call: slowest.call }, look),
    slowest.attack !== null && block("attack", [slowest.attack], look),
    (savedAs !== null || !evidence) && renderSlowestFile(result, look),
    footer,
    renderUnread(
      `This input may be forbidden${verdict === "AC" ? "" : ", and then it is no counterexample"}.`,
      result.unread,
      look,
    ),
  );
}
