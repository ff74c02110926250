import { exportContest } from "../../exchange/export-contest.ts";
import { exportProblem, type ExportOptions } from "../../exchange/export.ts";
import { contestIdIn } from "../../problem/contest.ts";
import { renderExported, renderExportedContest } from "../../report/export.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  flags: ExportOptions | { readonly format: "handout"; readonly out: string },
): Promise<CommandOutcome> {
  if (flags.format === "handout") {
    const { exportHandout } = await import("../../exchange/handout/handout.ts");
    const { renderHandout } = await import("../../report/handout.ts");
    return reported(await context.session((services) => exportHandout(services, id, flags)), renderHandout);
  }
  const contest = contestIdIn(id);
  if (contest !== undefined)
    return reported(
      await context.session((services) => exportContest(services, contest, flags)),
      renderExportedContest,
    );
  const result = await context.session((services) => exportProblem(services, id, flags));
  return reported(result, renderExported);
}
