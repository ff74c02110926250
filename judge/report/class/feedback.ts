// One student's feedback, as plain text.
import { harmless } from "../../core/visible.ts";
import type { Feedback, ProblemFeedback } from "../../workflows/class/results.ts";
import { inline, stack } from "../text.ts";
import { indented, inWords, renderShown } from "./shown.ts";
import { stressFeedback } from "./stress.ts";
import { formatMark, passedOf } from "./summary.ts";

/** Of a case that is not shown there is only the verdict: its name, its message and its time could each give it away. */
function problemLines({ title, points, submission, shown }: ProblemFeedback, counted = ""): string[] {
  const { file, verdict, score, message, subtasks = [], cases } = submission;
  const wasRun = cases.some((each) => each.verdict !== "SKIP");
  let secrets = 0;
  const details = cases.map((result, at) => {
    const own = shown.at(at);
    if (!own) return `Secret case ${++secrets}: ${inWords(result.verdict)}`;
    const reason = result.verdict !== "AC" && result.message !== "" && indented(result.message);
    return [`${inline(result.name)}: ${inWords(result.verdict)}`, reason, renderShown(own), ""];
  });
  return stack(
    `Problem: ${inline(title)}`,
    file !== null && `File: ${inline(file)}`,
    `Verdict: ${inWords(verdict)}`,
    score !== null && `Score: ${formatMark(score)}${points === null ? "" : ` of ${points}`}${counted}`,
    wasRun && `Passed: ${passedOf(submission)} of ${cases.length} cases`,
    subtasks.map((each) => `  ${inline(each.name)}: ${formatMark(each.score)} of ${each.points}`),
    "",
    submission.counterexample && stressFeedback(submission.counterexample),
    wasRun
      ? details
      : verdict !== "JE" &&
          harmless(message.replace(/(?<=\.) (Choose one with .*|[^.]* matches \w+ of them)\.$/, "")),
  );
}

export function renderFeedback({ student, problems, assignment }: Feedback): string {
  const shareOf = (at: number): string =>
    `${formatMark(assignment!.total.scores[at])} of ${assignment!.problems[at].worth}`;
  const sections = problems.map((each, at) => {
    const isScaled = assignment && assignment.problems[at].worth !== each.points;
    return problemLines(each, isScaled ? `, which counts as ${shareOf(at)}` : "")
      .join("\n")
      .trimEnd();
  });
  const summary = assignment && [
    `Assignment: ${inline(assignment.title)}`,
    assignment.total.score !== null && `Total: ${formatMark(assignment.total.score)} of ${assignment.points}`,
    assignment.problems.map(({ label }, at) => {
      const score = assignment.total.scores[at];
      return `  ${label}  ${inline(problems[at].title)}: ${score === null ? "no mark yet" : shareOf(at)}`;
    }),
  ];
  const body = assignment
    ? sections.map((section, at) => ["", `=== ${assignment.problems[at].label} ===`, section])
    : sections;
  return `${stack(`Feedback for ${inline(student)}`, summary, body).join("\n")}\n`;
}
