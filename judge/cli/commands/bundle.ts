import { hasFailed } from "../../core/verdict.ts";
import { renderBundle } from "../../report/bundle.ts";
import { bundle, type BundleOptions } from "../../workflows/bundle.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  typed: string[],
  flags: BundleOptions,
): Promise<CommandOutcome> {
  const { terminal, json } = context;
  const { result, bytes } = await context.session((services) => bundle(services, id, typed, flags));
  const exitCode = result.verdict === "JE" ? EXIT.failure : hasFailed(result) ? EXIT.unexpected : EXIT.ok;
  if (result.out !== null || json) return reported(result, renderBundle, exitCode);
  // Stdout is then the file, for a pipe to take.
  terminal.printFile(bytes);
  terminal.printError(renderBundle(result, terminal.errorLook));
  return reported(result, () => [], exitCode);
}
