import { markup, type Markup } from "../../core/markup.ts";
import type { RunResult, SolutionResult } from "../../core/results.ts";
import { formatCount, formatDuration, formatSize } from "../../core/units.ts";
import { describeUnread } from "../../core/unread.ts";
import type { CompareResult } from "../../workflows/compare/compare.ts";
import type { ComparedSolution } from "../../workflows/compare/ranking.ts";
import type { RunOrError } from "../../workflows/run.ts";
import { describeGrowth, describeMethod, formatRatio, workMs } from "../compare.ts";
import {
  caveatsOf,
  describeDoubt,
  describeObjective,
  describeSubtasks,
  describeUndecided,
  formatTotal,
  peaksOf,
  signOf,
} from "../solution.ts";
import { caseGrid, firstFailures, verdictClass } from "./cases.ts";
import { barPlot, growthPlot, type Bar } from "./plots.ts";
import { scoreComparison } from "./scores.ts";
import { STYLE } from "./style.ts";
import { table } from "./table.ts";

function verdictCell(solution: SolutionResult): Markup {
  return markup`<span class="${verdictClass(solution, solution.ok)}">${signOf(solution)} ${solution.verdict}</span>${solution.score !== undefined && `, score ${formatTotal(solution)}`}`;
}

function outcome({ ok, solutions }: RunResult): Markup {
  const undecided = describeUndecided(solutions);
  const caveat = undecided && markup`<p class="meant">? ${undecided}</p>`;
  if (ok) return caveat || markup`<p class="good">✓ Every solution got the expected verdict.</p>`;
  const surprises = solutions.filter((solution) => !solution.ok).length;
  return markup`${caveat}<p class="bad">✗ ${surprises} of ${formatCount(solutions.length, "solution")} did not get the expected verdict.</p>`;
}

function verdictTable({ solutions }: RunResult): Markup {
  const rows = solutions.map((solution) => {
    const { slowest, memoryBytes } = peaksOf(solution);
    const figures = slowest
      ? [slowest.name, formatDuration(slowest.cpuMs), formatSize(memoryBytes)]
      : ["", "", ""];
    return [solution.name, verdictCell(solution), solution.expected.join(" or "), ...figures];
  });
  return table("Verdicts", ["Solution", "Verdict", "Expected", "Slowest case", "Time", "Memory"], rows, 3);
}

function subtaskTable({ solutions }: RunResult): Markup | undefined {
  const rows = solutions.map((solution) => [solution.name, describeSubtasks(solution)]);
  return (
    solutions[0].subtasks && markup`<h2>Subtasks</h2>${table("Subtasks", ["Solution", "Scores"], rows, 1)}`
  );
}

function timeBar(solution: SolutionResult | ComparedSolution): Bar[] {
  const measured = "measured" in solution ? solution.measured : [];
  const interval = measured.toSorted((a, b) => b.estimate - a.estimate).at(0);
  const value = interval?.estimate ?? peaksOf(solution).slowest?.cpuMs;
  const range = interval ? ` (${Math.round(interval.low)}–${Math.round(interval.high)} ms)` : "";
  return value === undefined
    ? []
    : [{ name: solution.name, value, interval, label: formatDuration(value) + range }];
}

function limitPlots({ solutions, limits }: RunResult): Markup {
  const times = solutions.flatMap(timeBar);
  const memory = solutions.flatMap((solution): Bar[] => {
    const value = peaksOf(solution).memoryBytes;
    return value > 0 ? [{ name: solution.name, value, label: formatSize(value) }] : [];
  });
  const { timeMs, memoryBytes } = limits;
  return markup`<div class="plots">${[
    barPlot(`Slowest case, against the limit of ${formatDuration(timeMs)}`, times, timeMs),
    barPlot(`Peak memory, against the limit of ${formatSize(memoryBytes)}`, memory, memoryBytes),
  ]}</div>`;
}

function speedComparison(result: CompareResult): Markup {
  const { solutions } = result;
  const rows = solutions.map((solution) => {
    const { name, finding, ratio, cpuMs, startUpMs } = solution;
    const figures = ratio
      ? [formatRatio(ratio), ...[cpuMs, startUpMs ?? 0, workMs(solution)].map(formatDuration)]
      : ["", "", "", ""];
    return [name, solution.verdict === "SKIP" ? `${finding}, not checked` : finding, ...figures];
  });
  const ratios = solutions.flatMap(({ name, ratio, finding }): Bar[] => {
    if (!ratio) return [];
    const label = finding === "baseline" ? finding : formatRatio(ratio);
    return [{ name, value: ratio.estimate, interval: ratio, label }];
  });
  return markup`<h2>Speed</h2><p class="soft">${describeMethod(result)}</p>
${table("Speed", ["Solution", "Finding", "Ratio", "Time", "Start-up", "Work"], rows, 1)}
${ratios.length > 0 && barPlot("CPU time, against the baseline's", ratios, 1)}`;
}

function comparison(result: CompareResult): Markup {
  const { solutions, limits, objective } = result;
  const grown = solutions.flatMap(({ name, growth }) => (growth ? [{ name, growth }] : []));
  const growthRows = grown.map(({ name, growth }, index) => [
    `${index + 1}. ${name}`,
    ...describeGrowth(growth),
  ]);
  return markup`${objective ? scoreComparison(result) : speedComparison(result)}
${grown.length > 0 && markup`<h2>Growth</h2><p class="soft">On random inputs whose sizes are all n. These are estimates.</p>${table("Growth", ["Solution", "Growth", "Reach"], growthRows, 2)}${growthPlot(grown, limits.timeMs)}`}`;
}

function section(attempt: RunOrError | CompareResult, index: number): Markup {
  if ("error" in attempt)
    return markup`<section><h1>${attempt.problem}</h1><p class="bad">✗ It could not be judged.</p><pre>${attempt.error.message}</pre></section>`;
  const { title, problem, solutions, objective, sandboxed, approximate } = attempt;
  const facts = [
    problem,
    formatCount(solutions[0].cases.length, "case"),
    ...(objective ? [describeObjective(objective)] : []),
    sandboxed ? "sandboxed" : "not sandboxed",
    ...(approximate ? ["approximate figures"] : []),
  ];
  const failures = firstFailures(solutions);
  const remarks = solutions.flatMap(caveatsOf);
  const doubt = describeDoubt(solutions);
  return markup`<section><h1>${title}</h1><p class="soft">${facts.join(" · ")}</p>
${outcome(attempt)}
${verdictTable(attempt)}${remarks.map((remark) => markup`<p class="soft">${remark.replace("\n", ". ")}</p>`)}${subtaskTable(attempt)}${"rounds" in attempt && comparison(attempt)}
<h2>Limits</h2>${limitPlots(attempt)}
${failures.length > 0 && markup`<h2>First failures</h2>${failures}`}${doubt && markup`<p>${doubt}</p><pre>${describeUnread(attempt.unread)}</pre>`}
<h2>Cases</h2>${caseGrid(attempt, `case-${index}`)}</section>`;
}

/** One file that needs no network and runs no script. */
export function pageOf(title: string, body: readonly Markup[]): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · judge</title><style>${STYLE}</style></head>
<body><main>${body}</main></body></html>
`.source;
}

export function renderPage(attempts: readonly (RunOrError | CompareResult)[]): string {
  return pageOf(attempts.map(({ problem }) => problem).join(", "), attempts.map(section));
}
