import { languagesWith } from "../../languages/index.ts";
import { loadSettings } from "../../problem/settings.ts";
import { openWorkspace } from "../../problem/workspace.ts";
import { renderList } from "../../report/list.ts";
import { listContests, listProblems } from "../../workflows/list.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

export function perform(context: Context): CommandOutcome {
  const workspace = openWorkspace(context.where);
  const problems = listProblems(workspace, languagesWith(loadSettings(workspace)));
  const contests = listContests(workspace);
  const exitCode = [...problems, ...contests].some((each) => "error" in each) ? EXIT.usage : EXIT.ok;
  return reported({ problems, contests }, renderList, exitCode);
}
