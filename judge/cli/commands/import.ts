import type { ImportOptions } from "../../exchange/contest-import/import-contest.ts";
import { importFrom } from "../../exchange/import.ts";
import { renderImported } from "../../report/exchange.ts";
import { renderImportedContest } from "../../report/imported-contest.ts";
import { verify, type Verification } from "../../workflows/verify/verify.ts";
import { authoring } from "../authoring.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

function exitCodeOf({ ok, error, disagreements }: Verification): number {
  const isJudgesFault = disagreements.some(({ verdict }) => verdict === "JE");
  return error?.exitCode ?? (ok ? EXIT.ok : isJudgesFault ? EXIT.failure : EXIT.unexpected);
}

export async function perform(
  context: Context,
  path: string,
  flags: ImportOptions & { verify?: boolean },
): Promise<CommandOutcome> {
  const imported = await authoring(context, (services) => importFrom(services, path, flags));
  if (!("contest" in imported)) {
    if (!flags.verify) return reported(imported, renderImported);
    const verification = await context.session((services) => verify(services, imported.problem));
    return reported({ ...imported, verification }, renderImported, exitCodeOf(verification));
  }
  if (!flags.verify) return reported(imported, renderImportedContest);
  return context.session(async (services) => {
    const problems = [];
    for (const each of imported.problems)
      problems.push({ ...each, verification: await verify(services, each.problem) });
    const exitCode = Math.max(...problems.map(({ verification }) => exitCodeOf(verification)));
    return reported({ ...imported, problems }, renderImportedContest, exitCode);
  });
}
