import { renderAdded } from "../../report/add.ts";
import { add } from "../../workflows/add/add.ts";
import { EXIT, reported, type Context, type Outcome } from "../context.ts";
import { readInput } from "../read-input.ts";

export async function perform(
  context: Context,
  id: string,
  paths: string[],
  flags: { name?: string; answer?: string },
): Promise<Outcome> {
  const fromStdin = paths.length === 0 || (paths.length === 1 && paths[0] === "-");
  const source = fromStdin ? (): Promise<Buffer> => readInput(context, "-", "the case's input") : paths;
  const result = await context.session((services) =>
    add(services, id, { source, name: flags.name, answerFile: flags.answer }),
  );
  return reported(result, renderAdded, result.error?.exitCode ?? EXIT.ok);
}
