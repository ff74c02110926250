// The page that tells contestants what a handout is for.
import { listNames } from "../../core/names.ts";
import { shellWord } from "../../core/shell.ts";
import type { HandedProblem } from "./problem.ts";

/** A title is text, whatever signs it has. */
const plain = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|#$&~]/g, "\\$&");

/** Says what the handout can tell of a solution to this problem. */
export function describeJudging({ withheld, runs, samples }: HandedProblem): string {
  if (!runs) return `cannot be run, since the ${withheld} is secret`;
  if (samples === 0) return "no sample to judge on";
  return withheld
    ? "the checker is secret, so an output that differs from the sample's is not checked"
    : "judged on the samples";
}

export function readmeText(
  title: string,
  problems: readonly (HandedProblem & { readonly label?: string })[],
  statements: readonly string[],
): string {
  const id = problems.find(({ runs, samples }) => runs && samples > 0)?.problem;
  const rows = problems.map(
    (each) =>
      `- ${each.label === undefined ? "" : `${plain(each.label)}: `}${plain(each.title)} (\`${each.problem}\`): ${describeJudging(each)}.`,
  );
  const parts = [
    `# ${plain(title)}`,
    rows.join("\n"),
    statements.length > 0 && `To read: ${listNames(statements.map((path) => `\`${path}\``))}.`,
    "Each problem's folder in `problems/` has its limits, and any files for you in `attachments/`.",
    id !== undefined && [
      "## Judging a solution",
      "This folder is a workspace of knight-judge. With that installed, name a problem and your program:",
      `\`\`\`sh\njudge run ${shellWord(id)} main.cpp\n\`\`\``,
      "Add `--watch` to judge again after every save. The real judge has more cases, and may run on a faster or a slower machine.",
    ],
  ];
  return `${parts.flatMap((part) => part || []).join("\n\n")}\n`;
}
