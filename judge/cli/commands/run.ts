import type { Services } from "../../grade/services.ts";
import { runEach, type RunOrError, type RunOptions } from "../../workflows/run.ts";
import { queueOf, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";
import { outcomeOf } from "../judging-outcome.ts";
import { readInput } from "../read-input.ts";
import { reportWriter, type ReportFlags } from "../report-files.ts";

interface RunFlags extends ReportFlags, CommonFlags, Pick<RunOptions, "all" | "cache" | "typecheck"> {
  readonly case?: string[];
  readonly queue?: string;
  readonly watch?: boolean;
  readonly inspect?: boolean;
  readonly profile?: boolean;
}

export async function perform(
  context: Context,
  id: string | undefined,
  solutions: string[],
  flags: RunFlags,
): Promise<CommandOutcome> {
  const writeReports = reportWriter(context, flags);
  const input = flags.input === undefined ? undefined : await readInput(context, flags.input, "the input");
  const options: RunOptions = { ...flags, solutions, cases: flags.case, input };
  if (id !== undefined && flags.inspect)
    return (await import("./inspect.ts")).perform(context, id, options, flags);
  if (id !== undefined && flags.profile) return (await import("./profile.ts")).perform(context, id, options);
  const judge = async (services: Services): Promise<RunOrError[]> => {
    const ids = id === undefined ? services.workspace.problemIds() : [id];
    const attempts = await runEach(services, ids, options);
    await writeReports(attempts);
    return attempts;
  };
  const queued: Context = {
    ...context,
    session: (work, overrides) => context.session(work, { queue: queueOf(flags), ...overrides }),
  };
  if (flags.watch) return (await import("./watch.ts")).watchCommand(queued, { id, options, judge });
  return outcomeOf(await queued.session(judge), id, options);
}
