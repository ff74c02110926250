import { exportProblem, type ExportOptions } from "../../exchange/export.ts";
import { renderExported } from "../../report/exchange.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(context: Context, id: string, flags: ExportOptions): Promise<CommandOutcome> {
  const result = await context.session((services) => exportProblem(services, id, flags));
  return reported(result, renderExported);
}
