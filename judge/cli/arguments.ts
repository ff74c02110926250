import { Command, InvalidArgumentError, Option } from "commander";
import { SANDBOX_MODES } from "../core/execution.ts";
import { parseWhole } from "../core/numbers.ts";
import { parseDuration } from "../core/units.ts";
import { PACKAGE_FORMATS } from "../exchange/icpc/versions.ts";
import type { CompareFlags } from "./commands/compare.ts";
import type { ExportFlags, ListenFlags } from "./commands/exchange.ts";
import type { RunFlags } from "./commands/run.ts";
import type { StressFlags } from "./commands/stress.ts";
import type { CommonFlags, Context, Outcome } from "./context.ts";

/** A command that is ready to run. Its code is loaded only then. */
export type Action = (context: Context) => Promise<Outcome>;

const EXAMPLES = `
Examples:
  judge knight                    judge every solution of a problem
  judge knight bfs --case 'sample/*'

Through npm, flags go after --, as in: npm run judge -- knight --all`;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseWhole(text, least, most);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** One of those that Competitive Companion sends to unasked. */
const COMPANION_PORT = 10_043;

const seed = wholeNumber(0, Number.MAX_SAFE_INTEGER);

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("It must be a time such as 10s, 500ms or 2m.");
  return ms;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The command line's grammar. Parsing hands the chosen command to `choose`. */
export function defineProgram(choose: (flags: CommonFlags, action: Action) => void): Command {
  const program = new Command("judge")
    .description("A local judge for programming problems.")
    .usage("[command] <id> [options]")
    .option("--root <dir>", "the workspace; by default the nearest folder with problems/")
    .option("--json", "print one JSON document on stdout")
    .option("-V, --version", "print the version")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", EXAMPLES)
    .exitOverride();

  const command = (usage: string, description: string): Command =>
    program.command(usage, { isDefault: usage.startsWith("run ") }).description(description);
  const running = (usage: string, description: string): Command =>
    command(usage, description)
      .option("-j, --jobs <n>", "runs at a time; by default one a core", wholeNumber(1, 1024))
      .addOption(
        new Option("--sandbox <mode>", "confine programs; auto does where it can").choices(SANDBOX_MODES),
      );
  const perform = (chosen: Command, action: Action): void => choose(chosen.optsWithGlobals(), action);

  running("run [id] [solutions...]", "judge a problem's solutions, or every problem's")
    .option("--all", "go on after a failed case")
    .option("--case <glob>", "only the cases whose names match; may be repeated", collect)
    .addOption(
      new Option("--input <file>", "run this one input (- for stdin) and show what is printed").conflicts(
        "case",
      ),
    )
    .option("--no-cache", "run solutions again")
    .option("--typecheck", "make type errors CE")
    .option("--watch", "judge again after every save")
    .option("--html <file>", "also write the report as a page")
    .option("--junit <file>", "also write the report as JUnit XML")
    .action((id: string | undefined, solutions: string[], flags: RunFlags, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/run.ts")).runCommand(context, id, solutions, flags),
      ),
    );

  running(
    "compare <id> [solutions...]",
    "measure solutions against the first; name@git-ref is an earlier version",
  )
    .addOption(
      new Option("--time <time>", "the most to spend on measuring")
        .argParser(duration)
        .default(16_000, "16s"),
    )
    .option("--case <glob>", "only the cases whose names match; may be repeated", collect)
    .option("--growth", "also estimate how time grows with the input's size")
    .option("--html <file>", "also write the report as a page")
    .action((id: string, solutions: string[], flags: CompareFlags, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/compare.ts")).compareCommand(context, id, solutions, flags),
      ),
    );

  running("stress <id> <solution>", "hunt for a failing input, and shrink it")
    .addOption(new Option("--time <time>", "how long to hunt").argParser(duration).default(10_000, "10s"))
    .option("--seed <n>", "repeat an earlier hunt", seed)
    .option("--against <solution>", "compare with this one, in place of the reference")
    .option("--no-save", "do not add the failing input to the cases")
    .action((id: string, solution: string, flags: StressFlags, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/stress.ts")).stressCommand(context, id, solution, flags),
      ),
    );

  running("audit <id>", "find the bugs that the cases would let through")
    .option("--fix", "add cases that catch them")
    .option("--seed <n>", "search other inputs than usual", seed)
    .action((id: string, flags: { fix?: boolean; seed?: number }, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/audit.ts")).auditCommand(context, id, flags),
      ),
    );

  command("new <id>", "make a problem, and the workspace if there is none").action(
    (id: string, _flags: unknown, self: Command) =>
      perform(self, async (context) => (await import("./commands/cases.ts")).newCommand(context, id)),
  );

  running("add <id> [paths...]", "add cases from files, folders, zips or stdin")
    .option("--name <name>", "the case's name; for several, their folder")
    .option("--answer <file>", "the case's answer; without one, the reference answers")
    .action((id: string, paths: string[], flags: { name?: string; answer?: string }, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/cases.ts")).addCommand(context, id, paths, flags),
      ),
    );

  running("cases <id>", "list a problem's cases")
    .option("--out <dir>", "write them as .in and .ans files")
    .action((id: string, flags: { out?: string }, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/cases.ts")).casesCommand(context, id, flags),
      ),
    );

  command("import <path>", "make a problem from an ICPC package or a folder of samples, zipped or not")
    .option("--as <id>", "its id; by default the folder's or zip's name")
    .action((path: string, flags: { as?: string }, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/exchange.ts")).importCommand(context, path, flags),
      ),
    );

  running("export <id>", "write a problem as an ICPC package")
    .requiredOption("--out <path>", "a new folder, or a file that ends in .zip")
    .addOption(
      new Option("--format <version>", "the format's version")
        .choices(PACKAGE_FORMATS)
        .default(PACKAGE_FORMATS[0]),
    )
    .action((id: string, flags: ExportFlags, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/exchange.ts")).exportCommand(context, id, flags),
      ),
    );

  command("listen", "take problems from the Competitive Companion browser extension")
    .option("--port <n>", "the port; 0 takes any that is free", wholeNumber(0, 65_535), COMPANION_PORT)
    .option("--once", "end after one problem or contest")
    .action((flags: ListenFlags, self: Command) =>
      perform(self, async (context) =>
        (await import("./commands/exchange.ts")).listenCommand(context, flags),
      ),
    );

  command("list", "list the problems").action((_flags: unknown, self: Command) =>
    perform(self, async (context) => (await import("./commands/list.ts")).listCommand(context)),
  );

  running("doctor", "say what this machine can run, measure and isolate").action(
    (_flags: unknown, self: Command) =>
      perform(self, async (context) => (await import("./commands/machine.ts")).doctorCommand(context)),
  );

  command("clean", "empty the cache").action((_flags: unknown, self: Command) =>
    perform(self, async (context) => (await import("./commands/machine.ts")).cleanCommand(context)),
  );

  return program;
}
