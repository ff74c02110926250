import { contestIdIn } from "../../problem/contest.ts";
import { runEach, type RunOptions } from "../../workflows/run.ts";
import { queueOf, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";
import { outcomeOf, type Judge } from "../judging-outcome.ts";
import { readInput } from "../read-input.ts";
import { reportWriter, type ReportFlags, type ReportWriter } from "../report-files.ts";

interface RunFlags extends ReportFlags, CommonFlags, Pick<RunOptions, "all" | "cache" | "typecheck"> {
  readonly case?: string[];
  readonly queue?: string;
  readonly watch?: boolean;
  readonly inspect?: boolean;
  readonly profile?: boolean;
}

function problemJudge(id: string | undefined, options: RunOptions, writeReports: ReportWriter): Judge {
  return async (services) => {
    const attempts = await runEach(
      services,
      id === undefined ? services.workspace.problemIds() : [id],
      options,
    );
    await writeReports(attempts);
    return { attempts, outcome: outcomeOf(attempts, id, options) };
  };
}

export async function perform(
  context: Context,
  id: string | undefined,
  solutions: string[],
  flags: RunFlags,
  mayBeLibrary = false,
): Promise<CommandOutcome> {
  const writeReports = reportWriter(context, flags);
  const input = flags.input === undefined ? undefined : await readInput(context, flags.input, "the input");
  const options: RunOptions = { ...flags, solutions, cases: flags.case, input };
  if (id !== undefined && flags.inspect)
    return (await import("./inspect.ts")).perform(context, id, options, flags);
  if (id !== undefined && flags.profile) return (await import("./profile.ts")).perform(context, id, options);
  const queued: Context = {
    ...context,
    session: (work, overrides) => context.session(work, { queue: queueOf(flags), ...overrides }),
  };
  let request = { id, options, judge: problemJudge(id, options, writeReports) };
  const contest = contestIdIn(id);
  if (contest !== undefined) {
    const { contestJudge } = await import("./contest.ts");
    request = { id: undefined, options, judge: contestJudge(contest, options, writeReports) };
  } else if (mayBeLibrary) {
    const { areSolutions, libraryJudge } = await import("./library.ts");
    if (id === undefined || !(await queued.session((services) => areSolutions(services, solutions))))
      request = { id: undefined, options, judge: libraryJudge(solutions, options, writeReports) };
  }
  if (flags.watch) return (await import("./watch.ts")).watchCommand(queued, request);
  return (await queued.session(request.judge)).outcome;
}
