import { UsageError } from "../../core/errors.ts";
import type { Services } from "../../grade/services.ts";
import { runEach, type Attempt } from "../../workflows/run.ts";
import type { Context, Outcome } from "../context.ts";
import { outcomeOf } from "../judging-outcome.ts";
import { readInput } from "../read-input.ts";
import { reportWriter, type ReportFlags } from "../report-files.ts";

export interface RunFlags extends ReportFlags {
  readonly all?: boolean;
  readonly case?: string[];
  readonly input?: string;
  readonly cache: boolean;
  readonly typecheck?: boolean;
  readonly watch?: boolean;
}

export async function runCommand(
  context: Context,
  id: string | undefined,
  solutions: string[],
  flags: RunFlags,
): Promise<Outcome> {
  if (id === undefined && flags.input !== undefined)
    throw new UsageError("--input needs a problem.\nName one, as in: judge <id> --input FILE");
  const writeReports = reportWriter(context, flags);
  const input = flags.input === undefined ? undefined : await readInput(context, flags.input, "the input");
  const options = {
    solutions,
    cases: flags.case,
    input,
    all: flags.all,
    cache: flags.cache,
    typecheck: flags.typecheck,
  };
  const judge = async (services: Services): Promise<Attempt[]> => {
    const attempts = await runEach(
      services,
      id === undefined ? services.workspace.problemIds() : [id],
      options,
    );
    await writeReports(attempts);
    return attempts;
  };
  if (flags.watch) return (await import("./watch.ts")).watchCommand(context, { id, options, judge });
  return outcomeOf(await context.session(judge), id, options);
}
