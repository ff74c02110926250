import { JudgeError, UsageError } from "../../core/errors.ts";
import type { RunResult } from "../../core/results.ts";
import type { Services } from "../../grade/services.ts";
import { renderLoneInput, renderRun } from "../../report/run.ts";
import { renderError } from "../../report/text.ts";
import { run, type RunOptions } from "../../workflows/run.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";
import { readInput } from "../read-input.ts";

export interface RunFlags {
  readonly all?: boolean;
  readonly case?: string[];
  readonly input?: string;
  readonly cache: boolean;
  readonly typecheck?: boolean;
}

type Attempt = RunResult | { readonly ok: false; readonly problem: string; readonly error: JudgeError };

function exitCodeOf(attempt: Attempt): number {
  if ("error" in attempt) return attempt.error.exitCode;
  const ownFailure = attempt.solutions.some(
    ({ cases, verdict }) => verdict === "JE" || cases.some((result) => result.verdict === "JE"),
  );
  return ownFailure ? EXIT.failure : attempt.ok ? EXIT.ok : EXIT.unexpected;
}

/** One problem's error stops no other problem. */
async function runEvery(services: Services, options: RunOptions): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const problem of services.workspace.problemIds()) {
    try {
      attempts.push(await run(services, problem, options));
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      attempts.push({ ok: false, problem, error });
    }
  }
  if (attempts.length === 0)
    throw new UsageError(
      "There is nothing to judge: problems/ holds no problem.\nMake one with: judge new <id>",
    );
  return attempts;
}

export async function runCommand(
  context: Context,
  id: string | undefined,
  solutions: string[],
  flags: RunFlags,
): Promise<Outcome> {
  if (id === undefined && flags.input !== undefined)
    throw new UsageError("--input needs a problem.\nName one, as in: judge <id> --input FILE");
  const input = flags.input === undefined ? undefined : await readInput(context, flags.input, "the input");
  const options = {
    solutions,
    cases: flags.case,
    input,
    all: flags.all,
    cache: flags.cache,
    typecheck: flags.typecheck,
  };
  const attempts = await context.session(async (services) =>
    id === undefined ? runEvery(services, options) : [await run(services, id, options)],
  );
  return {
    exitCode: Math.max(...attempts.map(exitCodeOf)),
    document:
      id === undefined ? { problems: attempts.map((attempt) => ({ version: 1, ...attempt })) } : attempts[0],
    render: (look) =>
      attempts.flatMap((attempt, index) => [
        ...(index > 0 ? [""] : []),
        ...("error" in attempt
          ? renderError(attempt.error, look)
          : (input ? renderLoneInput : renderRun)(attempt, look)),
      ]),
  };
}
