import { infer } from "../../exchange/from-statement/infer.ts";
import { renderInferred } from "../../report/infer.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  flags: { dryRun?: boolean },
): Promise<CommandOutcome> {
  const result = await context.session((services) => infer(services, id, flags.dryRun ?? false));
  return reported(result, renderInferred, result.error?.exitCode);
}
