// A class's marks in the terminal.
import { maxOf } from "../../core/collections.ts";
import { formatCount, formatDuration, formatSize } from "../../core/units.ts";
import { NOT_HANDED_IN } from "../../workflows/class/assign.ts";
import type { Submission } from "../../workflows/class/mark.ts";
import {
  problemsOf,
  type AssignmentResult,
  type ClassResult,
  type GradeResult,
} from "../../workflows/class/results.ts";
import { describeWorkers } from "../solution.ts";
import {
  dimParagraph,
  headerRow,
  inline,
  paragraph,
  stack,
  table,
  verdictPaint,
  type Look,
} from "../text.ts";
import { similarLines } from "./similar.ts";
import { stressLines } from "./stress.ts";
import {
  describeAssignment,
  describeClass,
  formatMark,
  MOST_FAILING,
  nameOf,
  noteOn,
  notesOn,
  passedOf,
  runCount,
} from "./summary.ts";

function paintOf({ verdict }: Submission, look: Look): (text: string) => string {
  return verdict === "SKIP" ? look.chalk.yellow : verdictPaint(verdict, verdict === "AC", look);
}

function heading(id: string, title: string, facts: readonly string[], { chalk }: Look): string {
  return `${chalk.bold(inline(id))}${title === id ? "" : `  ${inline(title)}`}  ${chalk.dim(facts.join(" · "))}`;
}

function problemHeading({ problem, title, limits, submissions }: ClassResult, look: Look): string {
  const count = maxOf(submissions, ({ cases }) => cases.length);
  const facts = stack(
    count > 0 && formatCount(count, "case"),
    formatDuration(limits.timeMs),
    formatSize(limits.memoryBytes),
  );
  return heading(problem, title, facts, look);
}

/** What follows the marks of one problem. */
function findings(result: ClassResult, look: Look): string[] {
  const skipped = result.submissions.filter(
    ({ file, message }) => file === null && message !== NOT_HANDED_IN,
  );
  const hardest = result.failing
    .slice(0, MOST_FAILING)
    .map(({ name, students }) => [{ text: `${students} of ${runCount(result)}`, right: true }, name]);
  return stack(
    skipped.length > 0 && [
      "",
      "Nothing was judged for:",
      skipped.map(({ student, message }) => paragraph(inline(`${student}: ${message}`), look, "  ")),
    ],
    hardest.length > 0 && ["", "The cases that most students fail:", table(hardest)],
    "",
    paragraph(describeClass(result), look),
    stressLines(result, look),
    similarLines(result, look),
  );
}

function problemLines(result: ClassResult, look: Look): string[] {
  const rows = result.submissions.map((each) => [
    { text: each.verdict, paint: paintOf(each, look) },
    { text: formatMark(each.score), right: true },
    { text: each.cases.length > 0 ? `${passedOf(each)}/${each.cases.length}` : "", right: true },
    nameOf(each),
    each.file ?? "",
    { text: each.file === null ? "" : noteOn(each), paint: look.chalk.dim },
  ]);
  const header = headerRow(["", "score", "passed", "student", "file", ""], ["score", "passed"], look);
  return stack(problemHeading(result, look), "", table([header, ...rows], " "), findings(result, look));
}

/** The totals come last, where the eye is when a long report ends. */
function assignmentLines(result: AssignmentResult, look: Look): string[] {
  const { contest, title, points, problems, totals } = result;
  const figures = ["total", ...problems.map(({ label, worth }) => `${label} (${worth})`)];
  const rows = totals.map((total, row) => [
    { text: formatMark(total.score), right: true },
    ...problems.map(({ submissions }, at) => {
      const own = submissions[row];
      const text =
        own.message === NOT_HANDED_IN ? "–" : `${own.verdict} ${formatMark(total.scores[at])}`.trim();
      return { text, right: true, paint: paintOf(own, look) };
    }),
    nameOf(total),
    { text: notesOn(problems, row, "brief").join("; "), paint: look.chalk.dim },
  ]);
  return stack(
    problems.map((each) => [
      `${look.chalk.bold(each.label)}  ${problemHeading(each, look)}`,
      findings(each, look),
      "",
    ]),
    heading(contest, title, [formatCount(problems.length, "problem"), formatCount(points, "point")], look),
    "",
    table([headerRow([...figures, "student", ""], figures, look), ...rows], " "),
    "",
    paragraph(describeAssignment(result), look),
  );
}

/** It comes last, so that nobody uploads marks that the new cases have made old. */
export function staleMarks(result: GradeResult, look: Look): string[] {
  const saved = problemsOf(result).some(({ stress }) =>
    stress?.offer.some(({ savedAs }) => savedAs !== null),
  );
  const advice =
    "New cases were added, and these marks are from before. Give the command again without --save, and only then hand out the marks.";
  return saved ? ["", ...paragraph(advice, look).map((line) => look.chalk.yellow(line))] : [];
}

/** `written` are the paths of the other reports. */
export function renderGraded(result: GradeResult, look: Look, written: readonly string[]): string[] {
  const { dim, yellow } = look.chalk;
  const problems = problemsOf(result);
  const workers = describeWorkers(
    problems.flatMap(({ submissions }) => submissions.flatMap(({ cases }) => cases)),
  );
  return stack(
    "contest" in result ? assignmentLines(result, look) : problemLines(result, look),
    workers && dimParagraph(inline(workers), look),
    !problems[0].sandboxed && yellow("The programs ran without a sandbox, so they could read the answers."),
    written.map((path) => dim(`Wrote ${inline(look.path(path))}`)),
  );
}
