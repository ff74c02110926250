import { formatCount, formatDuration, formatSize } from "../../core/units.ts";
import { problemsOf, type ClassResult, type GradeResult } from "../../workflows/class/results.ts";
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
import { describeClass, formatMark, MOST_FAILING, noteOn, passedOf, runCount } from "./summary.ts";

function renderClass(result: ClassResult, look: Look): string[] {
  const { problem, title, limits, submissions, failing } = result;
  const { bold, dim, yellow } = look.chalk;
  const count = Math.max(...submissions.map(({ cases }) => cases.length));
  const facts = stack(
    count > 0 && formatCount(count, "case"),
    formatDuration(limits.timeMs),
    formatSize(limits.memoryBytes),
  );
  const rows = submissions.map((each) => [
    {
      text: each.verdict,
      paint: each.verdict === "SKIP" ? yellow : verdictPaint(each.verdict, each.verdict === "AC", look),
    },
    { text: formatMark(each.score), right: true },
    { text: each.cases.length > 0 ? `${passedOf(each)}/${each.cases.length}` : "", right: true },
    each.student + (each.late ? " (late)" : ""),
    each.file ?? "",
    { text: each.file === null ? "" : noteOn(each), paint: dim },
  ]);
  const header = headerRow(["", "score", "passed", "student", "file", ""], ["score", "passed"], look);
  const skipped = submissions.filter(({ file }) => file === null);
  const hardest = failing
    .slice(0, MOST_FAILING)
    .map(({ name, students }) => [{ text: `${students} of ${runCount(result)}`, right: true }, name]);
  return stack(
    `${bold(inline(problem))}${title === problem ? "" : `  ${inline(title)}`}  ${dim(facts.join(" · "))}`,
    "",
    table([header, ...rows], " "),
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

/** `written` are the paths of the other reports. */
export function renderGraded(result: GradeResult, look: Look, written: readonly string[]): string[] {
  const { dim, yellow } = look.chalk;
  const problems = problemsOf(result);
  const [{ sandboxed }] = problems;
  const workers = describeWorkers(
    problems.flatMap(({ submissions }) => submissions.flatMap(({ cases }) => cases)),
  );
  return stack(
    problems.map((each) => renderClass(each, look)),
    workers && dimParagraph(inline(workers), look),
    !sandboxed && yellow("The programs ran without a sandbox, so they could read the answers."),
    written.map((path) => dim(`Wrote ${inline(look.path(path))}`)),
  );
}
