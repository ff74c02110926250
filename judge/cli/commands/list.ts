import { languagesWith } from "../../languages/index.ts";
import { loadSettings } from "../../problem/settings.ts";
import { openWorkspace } from "../../problem/workspace.ts";
import { renderProblems } from "../../report/list.ts";
import { listProblems } from "../../workflows/list.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

export function perform(context: Context): CommandOutcome {
  const workspace = openWorkspace(context.where);
  const problems = listProblems(workspace, languagesWith(loadSettings(workspace)));
  const exitCode = problems.some((problem) => "error" in problem) ? EXIT.usage : EXIT.ok;
  return reported({ problems }, (_, look) => renderProblems(problems, look), exitCode);
}
