// The teacher's page: the marks, their spread, and each student's source beside its failure.
import { markup, type Markup } from "../../core/markup.ts";
import { formatCount } from "../../core/units.ts";
import { hasFailed } from "../../core/verdict.ts";
import { shorten } from "../../core/visible.ts";
import { NOT_HANDED_IN } from "../../workflows/class/assign.ts";
import type { Submission } from "../../workflows/class/mark.ts";
import type {
  AssignmentResult,
  ClassResult,
  Exhibit,
  Exhibits,
  GradeResult,
} from "../../workflows/class/results.ts";
import { verdictClass } from "../html/cases.ts";
import { listing } from "../html/listing.ts";
import { pageOf } from "../html/page.ts";
import { table } from "../html/table.ts";
import { describeWorkers } from "../solution.ts";
import { shownMarkup } from "./shown.ts";
import { similarSection } from "./similar.ts";
import { spreadPlot } from "./spread.ts";
import { counterexampleMarkup, stressSection } from "./stress.ts";
import {
  describeAssignment,
  describeClass,
  formatMark,
  nameOf,
  NEAR_LIMIT,
  notesOn,
  passedOf,
  runCount,
} from "./summary.ts";

/** More would only make the page large. */
const MOST_ROWS = 20;
const MOST_SOURCES = 8;
const MESSAGE_CHARACTERS = 1000;

const PRIVATE = "shows secret cases and everyone's code, so it is not for students";

/** An anchor is made of numbers, so that no student's name is ever part of an address. */
const anchorOf = (problem: number, row: number): string => `work-${problem}-${row}`;

function verdictOf(ruling: Pick<Submission, "verdict">): Markup {
  return markup`<span class="${verdictClass(ruling, !hasFailed(ruling))}">${ruling.verdict}</span>`;
}

/** The lines of a source that a compiler's or a crash's message names, as in sum.c:3 or "sum.py", line 3. */
function linesNamed(path: string, text: string): Set<number> {
  const after = text.split(path.slice(path.lastIndexOf("/") + 1)).slice(1);
  return new Set(after.map((rest) => Number(/^(?::|\(|", line )(\d+)/.exec(rest)?.[1])));
}

function failureOf(
  { student, message, caveat, cases, counterexample }: Submission,
  { failure }: Exhibit,
): Markup {
  const failures = cases.filter(hasFailed);
  const rows = failures
    .slice(0, MOST_ROWS)
    .map((each) => [each.name, verdictOf(each), shorten(each.message.split("\n")[0], 100)]);
  const rest = failures.length - rows.length;
  return markup`${caveat && markup`<p class="meant">${caveat}</p>`}${
    message !== "" &&
    markup`<h4>${failures.at(0)?.name ?? "Why"}</h4><pre>${shorten(message, MESSAGE_CHARACTERS)}</pre>`
  }${failure && shownMarkup(failure)}${counterexample && counterexampleMarkup(counterexample)}${
    rows.length > 1 && table(`Failures of ${student}`, ["Case", "Verdict", "Why"], rows, 2)
  }${rest > 0 && markup`<p class="soft">and ${rest} more</p>`}`;
}

/** A browser opens the details when a link leads into them. */
function workOf(submission: Submission, exhibit: Exhibit, anchor: string): Markup {
  const { message, score, verdict, caveat, counterexample } = submission;
  const { sources } = exhibit;
  const code = sources.slice(0, MOST_SOURCES).map((source) => {
    const lines = linesNamed(source.path, message);
    return listing(source, (line) => lines.has(line));
  });
  const rest = sources.length - code.length;
  const hasFailure = verdict !== "AC" || caveat !== undefined || counterexample !== undefined;
  return markup`<details><summary>${submission.student}: ${verdictOf(submission)} ${formatMark(score)}${
    verdict === "AC" && counterexample && markup`, <span class="bad">but fails a new input</span>`
  }</summary><div class="pair" id="${anchor}">${
    code.length > 0 &&
    markup`<div>${code}${rest > 0 && markup`<p class="soft">and ${formatCount(rest, "more file")}</p>`}</div>`
  }${hasFailure && markup`<div>${failureOf(submission, exhibit)}</div>`}</div></details>\n`;
}

function marksTable({ submissions }: ClassResult): Markup {
  const subtasks = submissions.find((each) => each.subtasks)?.subtasks ?? [];
  const rows = submissions.map((each, row) => [
    markup`<a href="#${anchorOf(0, row)}">${nameOf(each)}</a>${each.nearLimit && ` (${NEAR_LIMIT})`}`,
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
  return table("Marks", header, rows, 2);
}

function totalsTable({ problems, totals, points }: AssignmentResult): Markup {
  const rows = totals.map((total, row) => [
    nameOf(total),
    formatMark(total.score),
    ...problems.map(({ submissions }, at) =>
      submissions[row].message === NOT_HANDED_IN
        ? "–"
        : markup`<a href="#${anchorOf(at, row)}">${verdictOf(submissions[row])} ${formatMark(total.scores[at])}</a>`,
    ),
    notesOn(problems, row, "brief").join("; "),
  ]);
  const columns = problems.map(({ label, problem, worth }) => `${label} ${problem} (${worth})`);
  return table("Marks", ["Student", `Total (${points})`, ...columns, "Look at"], rows, 0);
}

function findings(result: ClassResult, at: number, exhibits: Exhibits): Markup {
  const { submissions, failing } = result;
  const hardest = failing
    .slice(0, MOST_ROWS)
    .map(({ name, students }) => [name, `${students} of ${runCount(result)}`]);
  const workers = describeWorkers(submissions.flatMap(({ cases }) => cases));
  const works = submissions.map(
    (each, row) => each.message !== NOT_HANDED_IN && workOf(each, exhibits.get(each)!, anchorOf(at, row)),
  );
  return markup`${workers && markup`<p class="soft">${workers}</p>`}
${hardest.length > 0 && markup`<h2>The cases that most students fail</h2>${table("Hardest cases", ["Case", "Students"], hardest, 0)}`}
${stressSection(result)}${similarSection(result, exhibits)}<h2>Each student's work</h2>${works}`;
}

function head(title: string, id: string, { sandboxed }: ClassResult): Markup {
  return markup`<h1>${title}</h1><p class="soft">${id} · ${sandboxed ? "sandboxed" : "not sandboxed"} · ${PRIVATE}</p>`;
}

export function renderClassPage(result: GradeResult, exhibits: Exhibits): string {
  if (!("contest" in result))
    return pageOf(result.problem, [
      markup`<section>${head(result.title, result.problem, result)}<p>${describeClass(result)}</p>${spreadPlot(result.submissions, result.points)}${marksTable(result)}${findings(result, 0, exhibits)}</section>`,
    ]);
  const { contest, title, problems, totals, points } = result;
  return pageOf(contest, [
    markup`<section>${head(title, contest, problems[0])}<p>${describeAssignment(result)}</p>${spreadPlot(totals, points)}${totalsTable(result)}</section>`,
    ...problems.map(
      (each, at) =>
        markup`<section><h1>${each.label}. ${each.title}</h1><p class="soft">${each.problem} · its ${each.points ?? "full"} points count as ${each.worth}</p><p>${describeClass(each)}</p>${spreadPlot(each.submissions, each.points)}${findings(each, at, exhibits)}</section>`,
    ),
  ]);
}
