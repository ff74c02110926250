import { JudgeFailure, UsageError } from "../../core/errors.ts";
import { formatCount } from "../../core/units.ts";
import { NoSandbox } from "../../exec/runner.ts";
import { inline } from "../../report/text.ts";
import { work, type ReadyWorker } from "../../workflows/worker.ts";
import {
  printOutcome,
  queueOf,
  reported,
  type CommonFlags,
  type Context,
  type CommandOutcome,
} from "../context.ts";

function renderReady({ worker, queue, jobs, languages }: ReadyWorker): string[] {
  return [
    inline(`The worker ${worker} is ready for jobs from ${queue}, ${jobs} at a time. Ctrl-C ends.`),
    inline(`  It has ${languages.join(", ")}.`),
  ];
}

export async function perform(
  context: Context,
  flags: CommonFlags & { queue?: string; name?: string },
): Promise<CommandOutcome> {
  const { where, signal, terminal } = context;
  const queue = queueOf(flags);
  if (queue === undefined)
    throw new UsageError(
      "A worker needs a queue.\nName it with --queue redis://host:6379, or in JUDGE_QUEUE.",
    );
  if (flags.sandbox === "off")
    throw new UsageError("A worker runs what other machines send, and so never without the sandbox.");
  const onReady = (ready: ReadyWorker): void => printOutcome(context, reported(ready, renderReady));
  const jobsRun = await work({ ...flags, ...where, queue, signal, onEvent: terminal.onEvent, onReady }).catch(
    (error: unknown) => {
      throw error instanceof NoSandbox
        ? new JudgeFailure(`A worker runs nothing without the sandbox, and ${error.reason}.`)
        : error;
    },
  );
  return reported({ jobsRun }, () => [`It ran ${formatCount(jobsRun, "job")}.`]);
}
