import { renderCases } from "../../report/cases.ts";
import { listCases } from "../../workflows/cases.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  flags: { out?: string },
): Promise<CommandOutcome> {
  const result = await context.session((services) => listCases(services, id, flags.out));
  return reported(result, renderCases);
}
