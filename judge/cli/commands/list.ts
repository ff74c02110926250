import { loadSettings } from "../../problem/settings.ts";
import { openWorkspace } from "../../problem/workspace.ts";
import { languagesWith } from "../../program/languages.ts";
import { renderProblems } from "../../report/list.ts";
import { listProblems } from "../../workflows/list.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";

export function perform(context: Context): Outcome {
  const workspace = openWorkspace(context.where);
  const problems = listProblems(workspace, languagesWith(loadSettings(workspace)));
  return {
    exitCode: problems.some((problem) => "error" in problem) ? EXIT.usage : EXIT.ok,
    document: { problems },
    render: (look) => renderProblems(problems, look),
  };
}
