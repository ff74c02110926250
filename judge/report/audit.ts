import { basename, dirname } from "node:path";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import { shorten, visible } from "../core/visible.ts";
import { MOST_CASES } from "../workflows/audit/additions.ts";
import type { ReferenceFault } from "../workflows/audit/faults.ts";
import type { LimitAdvice, SlowestRun } from "../workflows/audit/limit-advice.ts";
import { hasWrongChecker } from "../workflows/audit/probe-checker.ts";
import type { AuditedSubtask, AuditResult, Survivor } from "../workflows/audit/result.ts";
import { renderGaps } from "./audit-gaps.ts";
import { renderHunted, renderRightSolutions } from "./audit-solutions.ts";
import { renderWrongBounds } from "./audit-statement.ts";
import { renderProbes } from "./probes.ts";
import { block, inline, paragraph, renderWarning, stack, table, type Look } from "./text.ts";
import { renderUnread } from "./unread.ts";

/** With no case at all, every mutant is a hole, and a few are example enough. */
const MOST_SHOWN = { whole: 30, subtask: 3, withoutCases: 3 };
const INPUT_LINES = 10;

function describeMutant({ file, line, change }: Survivor): string {
  return inline(`  ${basename(file)}:${line}  ${change}`);
}

function startOf(input: string, characters: number): string {
  return shorten(visible(input.slice(0, 200).trimEnd()).replaceAll("\n", "\\n"), characters);
}

function renderHole(hole: Survivor, look: Look): string[] {
  const input = startOf(hole.witness ?? "", 30);
  const outcome = `${hole.verdict}, ${(hole.message ?? "").split("\n")[0].replace(/^line 1: /, "")}`;
  return [
    describeMutant(hole),
    look.chalk.dim(
      shorten(
        inline(`    on ${hole.call ? shorten(hole.call, 50) : `"${input}"`}: ${outcome}`),
        Math.min(look.columns, 120),
      ),
    ),
  ];
}

function renderLimits(
  { timeMs, slowestRight, fastestTooSlow, suggestedMs, warnings }: LimitAdvice,
  look: Look,
): string[] {
  const row = (label: string, { stopped, cpuMs, solution, case: name }: SlowestRun): string[] => [
    label,
    `${stopped ? "over " : ""}${formatDuration(cpuMs)}`,
    `${solution} on ${name}`,
  ];
  const rows = [
    slowestRight && row("slowest right", slowestRight),
    fastestTooSlow && row("fastest too slow", fastestTooSlow),
    suggestedMs === null ? null : ["suggested limit", formatDuration(suggestedMs)],
  ];
  return [
    look.chalk.bold(`The time limit is ${formatDuration(timeMs)}.`),
    ...table(rows.filter((cells) => cells !== null)),
    ...warnings.flatMap((warning) => renderWarning(warning, look)),
  ];
}

function renderFault(
  { verdict, message, input, names }: ReferenceFault,
  isInDoubt: boolean,
  look: Look,
): string[] {
  const what = verdict === null ? "does something undefined" : `is ${verdict}`;
  const lines = input.trimEnd().split("\n", INPUT_LINES + 1);
  const shown = lines.slice(0, INPUT_LINES).map((line) => inline(shorten(line, look.columns - 14)));
  return [
    "",
    isInDoubt
      ? look.chalk.yellow.bold(`The reference ${what} on an input that most likely breaks an unread rule.`)
      : look.chalk.red.bold(`The reference ${what} on a valid input.`),
    ...paragraph(message, look, "  "),
    ...block("input", lines.length > INPUT_LINES ? [...shown, "…"] : shown, look),
    ...(names.length > 0
      ? paragraph(inline(`Built inputs on which it goes wrong: ${names.join(", ")}.`), look, "  ")
      : []),
    ...paragraph("Mend the reference, or rule that input out. No such input is saved as a case.", look, "  "),
  ];
}

function renderSome<T>(all: readonly T[], most: number, render: (each: T) => string[], look: Look): string[] {
  const others =
    all.length > most ? [look.chalk.dim(`  and ${all.length - most} more; --json lists them all`)] : [];
  return [...all.slice(0, most).flatMap(render), ...others];
}

/** A hole of the whole problem has been shown already. */
function renderSubtask(
  { name, cases, holes }: AuditedSubtask,
  shown: readonly Survivor[],
  look: Look,
): string[] {
  const own = holes.filter((hole) => !shown.some((other) => describeMutant(other) === describeMutant(hole)));
  if (own.length === 0) return [];
  const passed =
    cases === 0 ? "it has no case to stop these" : `these pass its ${formatCount(cases, "case")}`;
  return [
    "",
    look.chalk.red.bold(`Holes in the subtask ${inline(name)}: ${passed}, and are wrong within its bounds.`),
    ...renderSome(own, MOST_SHOWN.subtask, (hole) => renderHole(hole, look), look),
  ];
}

function describeAdded({
  problem,
  added,
  tried,
  isWholeDomain,
  faults,
  canMakeInputs,
  stoppedBy,
}: AuditResult): string {
  const folder = inline(`cases/${problem}/audit/`);
  if (!canMakeInputs)
    return inline(
      `Nothing was added, since no input can be made. Describe them with input: in problem.yaml, or with: judge infer ${problem}`,
    );
  if (added.length === 0 && stoppedBy) return "Nothing was added before the audit was stopped.";
  if (added.length === 0)
    return isWholeDomain
      ? "Nothing was added: no valid input is left to add."
      : `Nothing was added. To choose the cases afresh, remove ${folder} first.`;
  const from =
    isWholeDomain && faults.length === 0 && !stoppedBy
      ? "which are all the valid inputs that were missing"
      : `chosen from ${formatCount(tried, "input")}`;
  return `Added ${formatCount(added.length, "case")} under ${folder}, ${from}.`;
}

function renderUnconfirmedCases({ problem, unconfirmed }: AuditResult, look: Look): string[] {
  const rows = unconfirmed.map(({ name, bytes, start }) => [
    shorten(basename(name), 30),
    { text: formatSize(bytes), right: true },
    startOf(start, 34),
  ]);
  return stack(
    "",
    look.chalk.bold(
      inline(`It would add ${formatCount(unconfirmed.length, "case")} under cases/${problem}/audit/.`),
    ),
    renderSome(table(rows), MOST_CASES, (line) => [line], look),
    block("in full", [inline(look.path(dirname(unconfirmed[0].inputFile)))], look),
  );
}

export function renderAdded(result: AuditResult, look: Look): string[] {
  const { red, green } = look.chalk;
  const { added, attacks, subtasks, editedSubtasks, holes, openHoles, isWholeDomain } = result;
  if (result.rightSolutions.disputes.length > 0)
    return [red.bold("Nothing was added, since it is not known who is right.")];
  const built = attacks.made.filter((name) => added.some((file) => file.includes(name)));
  const counts = subtasks.map(({ name, added: count }) => `${name} ${count}`);
  const details = [
    subtasks.length > 0 && `So many of them count in each subtask: ${counts.join(", ")}.`,
    editedSubtasks.length > 0 && `problem.yaml now names them under cases in: ${editedSubtasks.join(", ")}.`,
    built.length > 0 && `Built inputs among them: ${built.join(", ")}.`,
    holes > 0 && openHoles === 0 && `They catch the ${formatCount(holes, "mutant")} with a witness.`,
    !isWholeDomain &&
      "A wrong or slow method may still pass. To have one hunted, add it as a solution and list it under expect.",
  ].filter((detail) => detail !== false);
  return stack(
    added.length > 0 && openHoles === 0 ? green(describeAdded(result)) : describeAdded(result),
    added.length > 0 && details.flatMap((detail) => paragraph(inline(detail), look, "  ")),
    openHoles > 0 &&
      `${red.bold(`${formatCount(openHoles, "hole is", "holes are")} still open:`)} ${
        result.stoppedBy
          ? "run it again to close them."
          : "a witness cannot be saved if a validator rejects it, or the reference goes wrong on it."
      }`,
  );
}

function conclusion(result: AuditResult, look: Look): string {
  const { holes } = result;
  const { red, green } = look.chalk;
  const fix = inline(look.command(["audit", result.problem, "--fix"]));
  if (holes > 0)
    return `${red.bold(`${formatCount(holes, "hole")}.`)} Add cases that catch them with: ${fix}`;
  if (!result.canMakeInputs)
    return `No input can be made, so holes can be neither proved nor ruled out. Describe them with input: in problem.yaml, or with: ${inline(look.command(["infer", result.problem]))}`;
  if (result.hunted.some(({ broken }) => broken.length > 0))
    return `Add the cases that were found with: ${fix}`;
  if (result.mutants === 0) return `With no mutant to try, holes cannot be ruled out. For more cases: ${fix}`;
  return `${green(`No hole was found with ${formatCount(result.mutants, "mutant")}.`)} For cases against mistakes that no mutant stands for: ${fix}`;
}

export function renderAudit(result: AuditResult, isFixed: boolean, look: Look): string[] {
  const { bold, red, dim } = look.chalk;
  const { problem, mutants, killed, survivors, subtasks, searched } = result;
  const holes = survivors.filter(({ witness }) => witness !== null);
  const open = survivors.filter(({ witness }) => witness === null);
  const summary = result.whyNoMutants
    ? inline(result.whyNoMutants)
    : `${formatCount(result.cases, "case catches", "cases catch")} ${killed} of ${formatCount(mutants, "mutant")} of ${inline(result.solution)}`;
  const isHeld = result.unconfirmed.length > 0;
  const unproved =
    searched === 0
      ? "Survivors: these pass every case. Each is a hole, or does just what the reference does."
      : `Perhaps equivalent: right on every case and on ${formatCount(searched, "more input")}.`;

  return stack(
    `${bold(inline(problem))}  ${summary}`,
    holes.length > 0 && ["", red.bold("Holes: these pass every case, and are wrong.")],
    renderSome(
      holes,
      MOST_SHOWN[result.cases > 0 ? "whole" : "withoutCases"],
      (hole) => renderHole(hole, look),
      look,
    ),
    subtasks.map((subtask) => renderSubtask(subtask, holes, look)),
    open.length > 0 && ["", bold(unproved)],
    renderSome(open, MOST_SHOWN.whole, (survivor) => [dim(describeMutant(survivor))], look),
    renderHunted(result.hunted, look),
    renderRightSolutions(result.rightSolutions, look),
    renderProbes(result, look),
    renderWrongBounds(result.wrongBounds, look),
    result.faults.map((fault) => renderFault(fault, result.unread.length > 0 && !result.error, look)),
    "",
    renderLimits(result.limits, look),
    renderGaps(result, look),
    isHeld && renderUnconfirmedCases(result, look),
    renderUnread(
      "The inputs that the audit made may be forbidden, and then they prove nothing.",
      result.unread,
      look,
    ),
    "",
    isFixed && !isHeld && renderAdded(result, look),
    !isFixed && (result.holes > 0 || !hasWrongChecker(result)) && conclusion(result, look),
    hasWrongChecker(result) && red.bold("Mend the checker. No case can close a hole in it."),
    result.wrongBounds.length > 0 &&
      red.bold("Mend the statement or input, so that they have the same bounds."),
  );
}
