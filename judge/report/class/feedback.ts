// One student's feedback, as plain text.
import { formatSize } from "../../core/units.ts";
import type { Verdict } from "../../core/verdict.ts";
import { harmless } from "../../core/visible.ts";
import type { Feedback } from "../../workflows/class/grade-class.ts";
import type { ShownCase } from "../../workflows/class/shown-case.ts";
import { inline, stack } from "../text.ts";
import { formatMark, passedOf } from "./summary.ts";

const WORDS: Readonly<Record<Verdict, string>> = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "run-time error",
  CE: "compile error",
  JE: "the judge failed, which is not your fault",
  SKIP: "not judged",
};

const inWords = (verdict: Verdict): string => `${verdict} (${WORDS[verdict]})`;
const indented = (text: string): string[] =>
  harmless(text.replace(/\n$/, ""))
    .split("\n")
    .map((line) => `    ${line}`);

function renderShown(shown: ShownCase): string[] {
  return stack(
    shown.map(({ label, text, moreBytes }) => [
      `  ${label}:${text === "" ? " nothing" : ""}`,
      text !== "" && indented(text),
      moreBytes > 0 && `    … and ${formatSize(moreBytes)} more`,
    ]),
  );
}

/** Of a case that is not shown there is only the verdict: its name, its message and its time could each give it away. */
export function renderFeedback({ title, points, submission, shown }: Feedback): string {
  const { student, file, verdict, score, message, subtasks = [], cases } = submission;
  const wasRun = cases.some((each) => each.verdict !== "SKIP");
  let secrets = 0;
  const details = cases.map((result, at) => {
    const own = shown.at(at);
    if (!own) return `Secret case ${++secrets}: ${inWords(result.verdict)}`;
    const reason = result.verdict !== "AC" && result.message !== "" && indented(result.message);
    return [`${inline(result.name)}: ${inWords(result.verdict)}`, reason, renderShown(own), ""];
  });
  const lines = stack(
    `Feedback for ${inline(student)}`,
    `Problem: ${inline(title)}`,
    file !== null && `File: ${inline(file)}`,
    `Verdict: ${inWords(verdict)}`,
    score !== null && `Score: ${formatMark(score)}${points === null ? "" : ` of ${points}`}`,
    wasRun && `Passed: ${passedOf(submission)} of ${cases.length} cases`,
    subtasks.map((each) => `  ${inline(each.name)}: ${formatMark(each.score)} of ${each.points}`),
    "",
    wasRun
      ? details
      : verdict !== "JE" &&
          harmless(message.replace(/ (Choose one with --file|--file matches \w+ of them)\.$/, "")),
  );
  return `${lines.join("\n").trimEnd()}\n`;
}
