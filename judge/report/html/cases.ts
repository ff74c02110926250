import { markup, type Markup } from "../../core/markup.ts";
import {
  decidingCase,
  type CaseResult,
  type Excerpt,
  type RunResult,
  type SolutionResult,
} from "../../core/results.ts";
import { hasFailed } from "../../core/verdict.ts";
import { shorten } from "../../core/visible.ts";
import { describeFinding, describeTest, focused } from "../evidence.ts";
import { formatPoints } from "../solution.ts";
import { scrolling } from "./table.ts";

/** Beyond so many for each solution, a failed case shows only its verdict, which keeps the page small. */
const MOST_EXPLAINED = 50;
const MESSAGE_CHARACTERS = 2000;

export function verdictClass({ verdict }: Pick<CaseResult, "verdict">, expected: boolean): string {
  return !expected ? "bad" : verdict === "AC" ? "good" : "meant";
}

function excerptBlock(title: string, excerpt: Excerpt | undefined): Markup | undefined {
  if (!excerpt) return undefined;
  const { lines, firstLine, markedLine, more } = excerpt;
  const shown = lines.map((line, index) =>
    firstLine + index === markedLine ? markup`<mark>${line}</mark>\n` : `${line}\n`,
  );
  const isCut = more || firstLine > 1 || lines.some((line) => line.includes("…"));
  const note = lines.length === 0 ? "empty" : isCut ? `cut; from line ${firstLine}` : "";
  return markup`<div><h3>${title} <small class="soft">${note}</small></h3><pre>\n${shown}</pre></div>`;
}

function explanation({ message, evidence }: Pick<CaseResult, "message" | "evidence">): Markup {
  const { test, input, pass, expected, actual, stderr, dialogue, call, finding } = evidence
    ? focused(evidence)
    : {};
  return markup`<pre>${shorten(message, MESSAGE_CHARACTERS)}</pre>${test && markup`<pre>${describeTest(test).join("\n")}</pre>`}${call ? markup`<h3>Call</h3><pre>${call}</pre>` : excerptBlock("Input", input)}${excerptBlock(`Input of pass ${pass?.number}`, pass?.input)}<div class="pair">${excerptBlock("Expected", expected)}${dialogue ? markup`<div><h3>The end of the dialogue</h3><pre>${dialogue.join("\n")}</pre></div>` : excerptBlock("Actual", actual)}</div>${stderr ? markup`<h3>The end of ${call ? "what it printed" : "stderr"}</h3><pre>${stderr}</pre>` : ""}${finding ? markup`<h3>Under the sanitizers</h3><pre>${describeFinding(finding).join("\n")}</pre>` : ""}`;
}

/** Each failing solution's first failure. One that was not expected is open from the start. */
export function firstFailures(solutions: readonly SolutionResult[]): Markup[] {
  return solutions.filter(hasFailed).map((solution) => {
    const failure = decidingCase(solution);
    const summary = markup`${solution.name}: <span class="${verdictClass(solution, solution.ok)}">${solution.verdict}</span>${failure && ` on ${failure.name}`}`;
    return markup`<details${solution.ok ? "" : " open"}><summary>${summary}</summary>${explanation(failure ?? solution)}</details>`;
  });
}

/** The case × solution table. `prefix` keeps its ids apart from those of another table on the page. */
export function caseGrid(
  { solutions, objective }: Pick<RunResult, "solutions" | "objective">,
  prefix: string,
): Markup {
  const popovers: Markup[] = [];
  const columns = solutions.map((solution, column) => {
    let explained = 0;
    return solution.cases.map((result, row) => {
      if (!hasFailed(result))
        return markup`<td>${result.verdict === "SKIP" ? "–" : objective ? formatPoints(result) : Math.round(result.cpuMs)}</td>`;
      const style = verdictClass(result, solution.ok);
      if (++explained > MOST_EXPLAINED) return markup`<td class="${style}">${result.verdict}</td>`;
      const id = `${prefix}-${column}-${row}`;
      const title = `${solution.name}: ${result.verdict} on ${result.name}`;
      popovers.push(
        markup`<div popover id="${id}"><button popovertarget="${id}" popovertargetaction="hide">Close</button><h3>${title}</h3>${explanation(result)}</div>`,
      );
      return markup`<td class="${style}"><button popovertarget="${id}" aria-label="${title}">${result.verdict}</button></td>`;
    });
  });
  const rows = solutions[0].cases.map(
    ({ name }, row) => markup`<tr><th scope="row">${name}</th>${columns.map((cells) => cells[row])}</tr>\n`,
  );
  const table = markup`<table><thead><tr><th>Case</th>${solutions.map(({ name }) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
  return markup`<p class="soft">A number is an accepted run's ${objective ? "score" : "CPU time in ms"}, and a dash a case that was skipped. Choose a verdict to see why; up to ${MOST_EXPLAINED} are explained for each solution.</p>${scrolling("Cases", table)}${popovers}`;
}
