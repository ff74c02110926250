import type { JudgeError } from "../core/errors.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import type { StatementResult } from "../exchange/from-statement/new-from-statement.ts";
import type { NewResult } from "../workflows/new.ts";
import { renderFindings, renderList } from "./infer.ts";
import { inline, paragraph, renderError, stack, type Look } from "./text.ts";

export function renderNew({ problem, files, isExample }: NewResult, look: Look): string[] {
  return [
    `${look.chalk.green("Made")} ${problem}${isExample ? ", as an example to write over" : ""}:`,
    ...files.map((file) => `  ${inline(look.path(file))}`),
    ...(isExample ? [] : [`Paste a sample with: ${inline(look.command(["add", problem]))}`]),
    `Judge it with: ${inline(look.command(["run", problem]))}`,
  ];
}

export function renderFromStatement(result: StatementResult & { error?: JudgeError }, look: Look): string[] {
  const { problem, title, limits, samples, tolerance, files, failure, groups, reference, starter, error } =
    result;
  const facts = [
    formatCount(samples, "sample"),
    formatDuration(limits.timeMs ?? 0),
    formatSize(limits.memoryBytes),
    ...(tolerance === null ? [] : [`a tolerance of ${tolerance.toExponential()}`]),
  ];
  const command = (word: string): string => inline(look.command([word, problem]));
  return stack(
    `${look.chalk.green("Made")} ${problem}${title === problem ? "" : `, ${look.chalk.bold(inline(title))}`}: ${facts.join(", ")}`,
    files.map((file) => `  ${inline(look.path(file))}`),
    renderFindings(result, look),
    failure !== null && [
      renderList("There is no input, so no cases are generated.", [failure], look),
      !result.isInteractive &&
        paragraph(
          `Write it in problem.yaml, as docs/setting/input.md describes. Or mend statement.md or add cases, and try: ${command("infer")}`,
          look,
          "  ",
        ),
    ],
    renderList(
      "Also:",
      result.remarks.map(({ what, why }) => `${what}: ${why}.`),
      look,
    ),
    "",
    groups.length > 0 &&
      reference === null &&
      paragraph(
        "Generated cases are judged on limits and crashes alone, until problem.yaml names a reference.",
        look,
      ),
    error && ["The problem is made, but its reference does not pass the samples.", renderError(error, look)],
    `${starter === null ? "Judge it" : `Write your solution in ${inline(look.path(starter))}, then judge it`} with: ${command("run")}`,
  );
}
