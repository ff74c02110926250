import { basename } from "node:path";
import { formatCount, formatDuration } from "../core/units.ts";
import { shorten, visible } from "../core/visible.ts";
import type { AuditResult, Survivor } from "../workflows/audit/audit.ts";
import type { LimitAdvice, SlowestRun } from "../workflows/audit/limit-advice.ts";
import { hasWrongChecker } from "../workflows/audit/probe-checker.ts";
import { renderProbes } from "./probes.ts";
import { inline, renderWarning, stack, table, type Look } from "./text.ts";

const MOST_HOLES_SHOWN = 30;

function describeMutant({ file, line, change }: Survivor): string {
  return inline(`  ${basename(file)}:${line}  ${change}`);
}

function renderHole(hole: Survivor, look: Look): string[] {
  const input = shorten(visible((hole.witness ?? "").slice(0, 200).trimEnd()).replaceAll("\n", "\\n"), 30);
  const outcome = `${hole.verdict}, ${(hole.message ?? "").split("\n")[0].replace(/^line 1: /, "")}`;
  return [
    describeMutant(hole),
    look.chalk.dim(shorten(inline(`    on "${input}": ${outcome}`), Math.min(look.columns, 120))),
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

function conclusion({ problem, added, mutants }: AuditResult, holes: number, look: Look): string {
  const { red, green } = look.chalk;
  if (added.length > 0)
    return green(
      `Added ${formatCount(added.length, "case")} under ${inline(`cases/${problem}/audit/`)}${holes > 0 ? ", which catch them" : ""}.`,
    );
  if (mutants === 0) return "Without mutants, no hole can be shown.";
  if (holes === 0) return green("No hole was found.");
  return `${red.bold(`${formatCount(holes, "hole")}.`)} Add cases that catch them with: ${inline(look.command(["audit", problem, "--fix"]))}`;
}

export function renderAudit(result: AuditResult, look: Look): string[] {
  const { bold, red, dim } = look.chalk;
  const { problem, mutants, killed, survivors, untried } = result;
  const holes = survivors.filter(({ witness }) => witness !== null);
  const open = survivors.filter(({ witness }) => witness === null);
  const hidden = holes.length - MOST_HOLES_SHOWN;
  const summary = result.whyNoMutants
    ? inline(result.whyNoMutants)
    : `${formatCount(result.cases, "case catches", "cases catch")} ${killed} of ${formatCount(mutants, "mutant")} of ${inline(result.solution)}`;

  return stack(
    `${bold(inline(problem))}  ${summary}`,
    untried > 0 && dim(`${formatCount(untried, "more mutant")}, past the limit, were not tried.`),
    holes.length > 0 && ["", red.bold("Holes: these pass every case, and are wrong.")],
    holes.slice(0, MOST_HOLES_SHOWN).map((hole) => renderHole(hole, look)),
    hidden > 0 && dim(`  and ${hidden} more; --json lists them all`),
    open.length > 0 && [
      "",
      bold(`Perhaps equivalent: right on every case and on ${formatCount(result.searched, "more input")}.`),
    ],
    open.map((survivor) => dim(describeMutant(survivor))),
    renderProbes(result, look),
    "",
    renderLimits(result.limits, look),
    "",
    (holes.length > 0 || !hasWrongChecker(result)) && conclusion(result, holes.length, look),
    hasWrongChecker(result) && red.bold("Mend the checker. No case can close a hole in it."),
  );
}
