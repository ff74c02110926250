import { markup, type Markup } from "../../core/markup.ts";
import { hasFailed } from "../../core/verdict.ts";
import { shorten } from "../../core/visible.ts";
import type { Submission } from "../../workflows/class/mark.ts";
import {
  problemsOf,
  type ClassResult,
  type Exhibits,
  type GradeResult,
} from "../../workflows/class/results.ts";
import { verdictClass } from "../html/cases.ts";
import { pageOf } from "../html/page.ts";
import { table } from "../html/table.ts";
import { describeWorkers } from "../solution.ts";
import { similarSection } from "./similar.ts";
import { counterexampleMarkup, stressSection } from "./stress.ts";
import { describeClass, formatMark, NEAR_LIMIT, passedOf, runCount } from "./summary.ts";

/** More would only make the page large. */
const MOST_ROWS = 20;
const MESSAGE_CHARACTERS = 1000;

function verdictOf(ruling: Pick<Submission, "verdict">): Markup {
  return markup`<span class="${verdictClass(ruling, !hasFailed(ruling))}">${ruling.verdict}</span>`;
}

function failuresOf(submission: Submission): Markup {
  const { student, message, cases } = submission;
  const failures = cases.filter(hasFailed);
  const rows = failures
    .slice(0, MOST_ROWS)
    .map((each) => [each.name, verdictOf(each), shorten(each.message.split("\n")[0], 100)]);
  const rest = failures.length - rows.length;
  return markup`<details><summary>${student}: ${verdictOf(submission)}</summary><pre>${shorten(message, MESSAGE_CHARACTERS)}</pre>${submission.counterexample && counterexampleMarkup(submission.counterexample)}${
    rows.length > 0 && table(`Failures of ${student}`, ["Case", "Verdict", "Why"], rows, 2)
  }${rest > 0 && markup`<p class="soft">and ${rest} more</p>`}</details>`;
}

function problemSection(result: ClassResult, exhibits: Exhibits): Markup {
  const { problem, title, sandboxed, submissions, failing } = result;
  const subtasks = submissions.find((each) => each.subtasks)?.subtasks ?? [];
  const rows = submissions.map((each) => [
    each.student + (each.late ? " (late)" : "") + (each.nearLimit ? ` (${NEAR_LIMIT})` : ""),
    verdictOf(each),
    shorten(each.file ?? "", 40),
    formatMark(each.score),
    each.cases.length > 0 ? `${passedOf(each)}/${each.cases.length}` : "",
    ...subtasks.map((_, at) => formatMark(each.subtasks?.[at].score ?? null)),
  ]);
  const header = [
    "Student",
    "Verdict",
    "File",
    "Score",
    "Passed",
    ...subtasks.map(({ name, points }) => `${name} (${points})`),
  ];
  const hardest = failing
    .slice(0, MOST_ROWS)
    .map(({ name, students }) => [name, `${students} of ${runCount(result)}`]);
  const others = submissions.filter(({ verdict }) => verdict !== "AC");
  const workers = describeWorkers(submissions.flatMap(({ cases }) => cases));
  return markup`<section><h1>${title}</h1><p class="soft">${problem} · ${sandboxed ? "sandboxed" : "not sandboxed"} · names secret cases, so it is not for students</p>
<p>${describeClass(result)}</p>${table("Marks", header, rows, 2)}${workers && markup`<p class="soft">${workers}</p>`}
${hardest.length > 0 && markup`<h2>The cases that most students fail</h2>${table("Hardest cases", ["Case", "Students"], hardest, 0)}`}
${others.length > 0 && markup`<h2>What went wrong</h2>${others.map(failuresOf)}`}
${stressSection(result)}${similarSection(result, exhibits)}</section>`;
}

export function renderClassPage(result: GradeResult, exhibits: Exhibits): string {
  return pageOf(
    result.title,
    problemsOf(result).map((each) => problemSection(each, exhibits)),
  );
}
