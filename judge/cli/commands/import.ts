import { importProblem } from "../../exchange/import.ts";
import { renderImported } from "../../report/exchange.ts";
import { verify } from "../../workflows/verify/verify.ts";
import { authoring } from "../authoring.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  path: string,
  flags: { as?: string; verify?: boolean },
): Promise<CommandOutcome> {
  const imported = await authoring(context, (services) => importProblem(services, path, flags.as));
  if (!flags.verify) return reported(imported, renderImported);
  const verification = await context.session((services) => verify(services, imported.problem));
  const { ok, error, disagreements } = verification;
  const isJudgesFault = disagreements.some(({ verdict }) => verdict === "JE");
  const exitCode = error?.exitCode ?? (ok ? EXIT.ok : isJudgesFault ? EXIT.failure : EXIT.unexpected);
  return reported({ ...imported, verification }, renderImported, exitCode);
}
