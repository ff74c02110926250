import { renderNew } from "../../report/new.ts";
import { newProblem, type NewOptions } from "../../workflows/new.ts";
import { authoring } from "../authoring.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(context: Context, id: string, flags: NewOptions): Promise<CommandOutcome> {
  const result = await authoring(context, async (services) => newProblem(services, id, flags));
  return reported(result, renderNew);
}
