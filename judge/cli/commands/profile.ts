import { renderProfile } from "../../report/profile.ts";
import { profile } from "../../workflows/profile.ts";
import type { RunOptions } from "../../workflows/run.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(context: Context, id: string, options: RunOptions): Promise<CommandOutcome> {
  return reported(await context.session((services) => profile(services, id, options)), renderProfile);
}
