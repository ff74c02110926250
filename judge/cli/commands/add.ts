import { isatty } from "node:tty";
import { renderAdded } from "../../report/add.ts";
import { add } from "../../workflows/add/add.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";
import { readInput } from "../read-input.ts";

export async function perform(
  context: Context,
  id: string,
  paths: string[],
  flags: { name?: string; answer?: string },
): Promise<CommandOutcome> {
  const options = {
    paths: paths.length === 1 && paths[0] === "-" ? [] : paths,
    paste: (what: string) => readInput(context, "-", what),
    isDialogue: isatty(0),
    name: flags.name,
    answerFile: flags.answer,
  };
  const result = await context.session((services) => add(services, id, options));
  return reported(result, renderAdded, result.error?.exitCode ?? EXIT.ok);
}
