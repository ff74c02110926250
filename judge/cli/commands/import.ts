import { importProblem } from "../../exchange/import.ts";
import { renderImported } from "../../report/exchange.ts";
import { authoring } from "../authoring.ts";
import { reported, type Context, type Outcome } from "../context.ts";

export async function perform(context: Context, path: string, flags: { as?: string }): Promise<Outcome> {
  const result = await authoring(context, (services) => importProblem(services, path, flags.as));
  return reported(result, renderImported);
}
