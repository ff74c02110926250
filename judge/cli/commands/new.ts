import { renderNew } from "../../report/new.ts";
import { newProblem } from "../../workflows/new.ts";
import { authoring } from "../authoring.ts";
import { reported, type Context, type Outcome } from "../context.ts";

export async function perform(context: Context, id: string): Promise<Outcome> {
  const result = await authoring(context, async (services) => newProblem(services, id));
  return reported(result, renderNew);
}
