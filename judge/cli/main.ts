import { CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { errorCode, errorMessage, JudgeFailure, UnknownProblem, UsageError } from "../core/errors.ts";
import { nearestName } from "../core/names.ts";
import { renderError } from "../report/text.ts";
import { defineProgram, type Action } from "./arguments.ts";
import { EXIT, printOutcome, reported, type CommonFlags, type Context } from "./context.ts";
import { explainError, withoutPasswords } from "./errors.ts";
import { thisInvocation, withFlagsKeptByNpm, type Invocation } from "./invocation.ts";
import { liesInProblemOrContest } from "./target.ts";
import { Terminal } from "./terminal.ts";

interface ParsedCommand {
  readonly flags: CommonFlags & { readonly version?: boolean };
  readonly action: Action;
}

const SHUTDOWN_MS = 8000;

const VERSION = reported({ judge: manifest.version }, ({ judge }) => [judge]);

/** A first word that is no command is taken for a problem, so a mistyped command shows as an unknown problem. */
function suggesting(action: Action, first: string, commands: readonly string[]): Action {
  return (context) =>
    action(context).catch((error: unknown) => {
      const meant =
        error instanceof UnknownProblem && !commands.includes(first) && nearestName(first, commands);
      throw meant ? new UsageError(`${error.message}\nOr did you mean the command "${meant}"?`) : error;
    });
}

/** Gives undefined when help was asked for, and has been printed. */
function parse(typed: readonly string[], { cwd, viaNpm }: Invocation): ParsedCommand | undefined {
  let choice: ParsedCommand | undefined;
  const program = defineProgram((flags, action) => (choice = { flags, action }));
  const commands = program.commands.map((each) => each.name());
  if (typed.length === 0 && !liesInProblemOrContest(cwd))
    throw new UsageError(`Name a problem or a command.\n\n${program.helpInformation().trimEnd()}`);
  try {
    program.parse(viaNpm ? withFlagsKeptByNpm(program, typed) : typed, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    const command = commands.includes(typed[0]) ? `${typed[0]} ` : "";
    throw new UsageError(`${error.message.replace(/^error: /, "")}\nSee judge ${command}--help.`);
  }
  if (!choice) return undefined;

  const action = choice.flags.version
    ? () => Promise.resolve(VERSION)
    : suggesting(choice.action, typed[0] ?? "", commands);
  return { ...choice, action };
}

let isCtrlCIgnored = false;

async function ignoringCtrlC<T>(work: () => Promise<T>): Promise<T> {
  isCtrlCIgnored = true;
  return work().finally(() => (isCtrlCIgnored = false));
}

/** A signal asks the work to stop in order. If that takes too long, the judge ends anyway. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (name === "SIGINT" && isCtrlCIgnored) return;
      // npm hands on the Ctrl-C that the terminal has sent already, so a repeat is no sign of impatience.
      if (!controller.signal.aborted) setTimeout(() => process.exit(EXIT.interrupted), SHUTDOWN_MS).unref();
      controller.abort();
    });
  }
  return controller.signal;
}

async function main(typed: readonly string[]): Promise<number> {
  const invocation = thisInvocation();
  const signal = interruption();
  let json = typed.includes("--json") || (invocation.viaNpm && process.env.npm_config_json === "true");
  let terminal = new Terminal(invocation, undefined);
  try {
    const choice = parse(typed, invocation);
    if (!choice) return EXIT.ok;
    const { jobs, sandbox } = choice.flags;
    json = choice.flags.json ?? false;
    const inWorkspace = (root: string | undefined): Context => {
      const where = { cwd: invocation.cwd, root };
      terminal = new Terminal(invocation, root);
      const session: Context["session"] = async (work, overrides) => {
        const { withSession } = await import("../workflows/session.ts");
        return withSession(
          { ...where, jobs, sandbox, signal, onEvent: terminal.onEvent, ...overrides },
          work,
        );
      };
      return { where, json, signal, terminal, session, inWorkspace, ignoringCtrlC };
    };
    const outcome = await choice.action(inWorkspace(choice.flags.root));
    const exitCode = signal.aborted ? EXIT.interrupted : outcome.exitCode;
    printOutcome({ json, terminal }, { ...outcome, exitCode });
    return exitCode;
  } catch (thrown) {
    const error = signal.aborted
      ? new JudgeFailure("Interrupted.")
      : withoutPasswords(explainError(thrown), typed);
    const exitCode = signal.aborted ? EXIT.interrupted : error.exitCode;
    printOutcome({ json, terminal }, { exitCode, document: { error }, render: () => [] });
    if (!json) terminal.printError(signal.aborted ? [error.message] : renderError(error, terminal.errorLook));
    return exitCode;
  }
}

process.stderr.on("error", () => {});
process.stdout.on("error", (error) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (errorCode(error) === "EPIPE") return;
  process.exitCode = EXIT.failure;
  process.stderr.write(`error: The output could not be written (${errorMessage(error)}).\n`);
});
void main(process.argv.slice(2)).then((exitCode) => (process.exitCode ??= exitCode));
