import { UsageError } from "../../core/errors.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import { renderLoneInput, renderRun } from "../../report/run.ts";
import { renderError } from "../../report/text.ts";
import { runEach, type Attempt, type RunOptions } from "../../workflows/run.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";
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

export function exitCodeOf(attempt: Attempt): number {
  if ("error" in attempt) return attempt.error.exitCode;
  const ownFailure = attempt.solutions.some((solution) =>
    [solution, ...solution.cases].some(({ verdict }) => verdict === "JE"),
  );
  const referenceFailed = attempt.solutions.some(
    (solution) => solution.reference && !solution.ok && hasFailed(solution) && solution.verdict !== "CE",
  );
  return ownFailure || referenceFailed ? EXIT.failure : attempt.ok ? EXIT.ok : EXIT.unexpected;
}

export function outcomeOf(
  attempts: readonly Attempt[],
  id: string | undefined,
  { input }: RunOptions,
): Outcome {
  const [first] = attempts;
  if (id !== undefined && "error" in first) throw first.error;
  return {
    exitCode: Math.max(...attempts.map(exitCodeOf)),
    document:
      id === undefined ? { problems: attempts.map((attempt) => ({ version: 1, ...attempt })) } : first,
    render: (look) =>
      attempts.flatMap((attempt, index) => [
        ...(index > 0 ? [""] : []),
        ...("error" in attempt
          ? renderError(attempt.error, look)
          : (input ? renderLoneInput : renderRun)(attempt, look)),
      ]),
  };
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
  if (flags.watch)
    return (await import("./watch.ts")).watchCommand(context, { id, options, judge, outcomeOf });
  return outcomeOf(await context.session(judge), id, options);
}
