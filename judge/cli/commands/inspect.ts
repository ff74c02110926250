import { UsageError } from "../../core/errors.ts";
import { renderInspection } from "../../report/inspect.ts";
import { inspect, type DebuggerHost } from "../../workflows/inspect.ts";
import type { RunOptions } from "../../workflows/run.ts";
import { reported, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  options: RunOptions,
  flags: CommonFlags,
): Promise<CommandOutcome> {
  const { terminal, json } = context;
  if (flags.sandbox === "on")
    throw new UsageError(
      "A debugger cannot reach into the sandbox, so --inspect does not go with --sandbox on.",
    );
  const host: DebuggerHost = {
    printsToStderr: json,
    attend(inspection, hasPrompt, start) {
      terminal.endProgress();
      terminal.printError(renderInspection(inspection, terminal.errorLook));
      return hasPrompt ? context.ignoringCtrlC(start) : start();
    },
  };
  return reported(await context.session((services) => inspect(services, id, options, host)), () => []);
}
