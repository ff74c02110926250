import { openWorkspace } from "../../problem/workspace.ts";
import { LANGUAGES } from "../../program/languages.ts";
import { renderProblems } from "../../report/list.ts";
import { listProblems } from "../../workflows/list.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";

export function listCommand(context: Context): Outcome {
  const problems = listProblems(openWorkspace(context.where), LANGUAGES);
  return {
    exitCode: problems.some((problem) => "error" in problem) ? EXIT.usage : EXIT.ok,
    document: { problems },
    render: (look) => renderProblems(problems, look),
  };
}
