import { Command, InvalidArgumentError, Option } from "commander";
import type { CommandName } from "../core/commands.ts";
import { SANDBOX_MODES } from "../core/execution.ts";
import { parseWhole } from "../core/numbers.ts";
import { parseDuration } from "../core/units.ts";
import { JUDGE_FORMATS } from "../exchange/icpc/versions.ts";
import type { CommonFlags, Context, CommandOutcome } from "./context.ts";
import { argumentsOf, type Operands } from "./target.ts";

/** A command that is ready to run. Its code is loaded only then. */
export type Action = (context: Context) => Promise<CommandOutcome>;

/** A file in commands/. */
interface CommandModule<Given extends unknown[]> {
  perform(context: Context, ...given: Given): CommandOutcome | Promise<CommandOutcome>;
}

const EXAMPLES = `
Examples:
  judge knight                    judge every solution of a problem
  judge knight bfs --case 'sample/*'
  judge solutions/knight/bfs.ts   a path, or the current folder, may name the problem
  judge lib/segtree.hpp           judge every solution that uses this file

Through npm, flags go after --, as in: npm run judge -- knight --all`;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseWhole(text, least, most);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** It is one of those that Competitive Companion sends to unasked. */
const COMPANION_PORT = 10_043;

const JUDGING_ONLY = ["watch", "html", "junit", "queue"];

const QUEUE = [
  "--queue <url>",
  "have workers run the programs, through this Redis; or set JUDGE_QUEUE",
] as const;

const seed = wholeNumber(0, Number.MAX_SAFE_INTEGER);

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("It must be a time such as 10s, 500ms or 2m.");
  return ms;
}

function timeOption(description: string, seconds: number): Option {
  return new Option("--time <time>", description).argParser(duration).default(1000 * seconds, `${seconds}s`);
}

function inputsOption(description: string): Option {
  return new Option("--inputs <n>", description).argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER));
}

function collect(value: string, earlier?: string[] | false): string[] {
  return [...(earlier || []), value];
}

/** A command must be in `COMMAND_NAMES` before it can be defined. */
type Usage = CommandName | `${CommandName} ${string}`;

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

  const command = (usage: Usage, description: string): Command =>
    program.command(usage, { isDefault: usage.startsWith("run ") }).description(description);
  const running = (usage: Usage, description: string): Command =>
    command(usage, description)
      .option("-j, --jobs <n>", "runs at a time; by default one a core", wholeNumber(1, 1024))
      .addOption(
        new Option("--sandbox <mode>", "confine programs; auto does where it can").choices(SANDBOX_MODES),
      );
  /** Commander calls an action with the command's arguments, its flags, and then the command itself. */
  const loading =
    <Given extends unknown[]>(load: () => Promise<CommandModule<Given>>) =>
    (...given: unknown[]): void => {
      const chosen = given.at(-1) as Command;
      const action: Action = async (context) => (await load()).perform(context, ...(given as Given));
      choose(chosen.optsWithGlobals(), action);
    };
  /** A command that is about one problem may learn which from a path or the current folder. */
  const onProblem =
    <Given extends unknown[]>(operands: Operands, load: () => Promise<CommandModule<Given>>) =>
    (...given: unknown[]): void => {
      const chosen = given.at(-1) as Command;
      const action: Action = async (context) => {
        const { all, root } = argumentsOf(chosen, operands, context.where);
        return (await load()).perform(root ? context.inWorkspace(root) : context, ...(all as Given));
      };
      choose(chosen.optsWithGlobals(), action);
    };

  running("run [id] [solutions...]", "judge the solutions of a problem, of a contest, or of all")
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
    .addOption(
      new Option("--inspect", "run one case under a debugger").conflicts(["profile", ...JUDGING_ONLY]),
    )
    .addOption(new Option("--profile", "show where the time goes on one case").conflicts(JUDGING_ONLY))
    .option("--html <file>", "also write the report as a page")
    .option("--junit <file>", "also write the report as JUnit XML")
    .option(...QUEUE)
    .action(onProblem("solutions", () => import("./commands/run.ts")));

  running(
    "compare [id] [solutions...]",
    "measure solutions against the first, by time or by score; name@git-ref is an earlier version",
  )
    .addOption(timeOption("the most to spend on measuring", 16))
    .option("--case <glob>", "only the cases whose names match; may be repeated", collect)
    .option("--growth", "also estimate how time grows with the input's size")
    .option("--html <file>", "also write the report as a page")
    .action(onProblem("solutions", () => import("./commands/compare.ts")));

  running("stress [id] [solutions...]", "hunt for a failing input, and shrink it")
    .addOption(timeOption("how long to hunt", 10))
    .addOption(inputsOption("try this many inputs, however long that takes").conflicts("time"))
    .option("--seed <n>", "repeat an earlier hunt", seed)
    .option("--against <solution>", "compare with this one, in place of the reference")
    .option("--with <name=bounds>", "draw within narrower bounds, such as N=1..8; may be repeated", collect)
    .option("--subtask <name>", "draw within this subtask's bounds")
    .addOption(new Option("--slowest", "search for the input that costs it most").conflicts("against"))
    .addOption(
      new Option("--from <case>", "shrink this failing case: a name, a file, or - for stdin").conflicts([
        "slowest",
        "with",
        "subtask",
      ]),
    )
    .option("--no-save", "do not add the failing input to the cases")
    .option("--yes", "save it without asking, in a problem with unread sentences")
    .action(onProblem("solutions", () => import("./commands/stress.ts")));

  running("audit [id]", "find the bugs that the cases of a problem or a contest would let through")
    .option("--fix", "add cases that catch them")
    .option("--yes", "add them without asking, in a problem with unread sentences")
    .option("--time <time>", "the most to spend on the whole audit; by default 2m for each problem", duration)
    .addOption(inputsOption("explore this many inputs, however long that takes").conflicts("time"))
    .option("--seed <n>", "search other inputs than usual", seed)
    .action(onProblem("nothing", () => import("./commands/audit.ts")));

  running("bundle [id] [solution]", "make one file to submit")
    .option("--out <file>", "write it there, and not to stdout")
    .option("--typescript", "keep TypeScript as that; an --out that ends in .ts does so too")
    .option("--keep <name>", "leave out a library that the public judge has; may be repeated", collect)
    .option("--no-keep", "put all in the file, whatever judge.yaml keeps")
    .action(onProblem("solutions", () => import("./commands/bundle.ts")));

  running(
    "grade [id] [hand-ins]",
    "mark a class's hand-ins, from a folder or a zip, on a problem or a contest",
  )
    .option("--file <glob>", "the program to judge, where a student has several; may be repeated", collect)
    .addOption(
      new Option("--layout <layout>", "what the names mean, where they can be read in two ways").choices([
        "plain",
        "moodle",
        "canvas",
      ]),
    )
    .option("--csv <file>", "also write the marks for a spreadsheet")
    .option("--worksheet <file>", "make --csv this sheet of Moodle's or Canvas's, filled in")
    .option("--column <name>", "the assignment's column, in a sheet of Canvas's that has several")
    .option("--html <file>", "also write the marks as a page")
    .option("--feedback <path>", "write a file for each student, to a folder or to a .zip for upload")
    .option("--reveal", "let the feedback show the secret cases too")
    .option("--stress", "hunt a small failing input for each hand-in")
    .option("--time <time>", "with --stress, how long to hunt in all", duration)
    .addOption(
      inputsOption("with --stress, try this many inputs on each, however long that takes").conflicts("time"),
    )
    .option("--seed <n>", "with --stress, repeat an earlier hunt", seed)
    .option("--save", "with --stress, add the fewest cases that catch all that it finds")
    .option("--yes", "add them in a problem with unread sentences too")
    .option("--similar", "list the pairs of hand-ins that are alike")
    .option("--starter <path>", "with --similar, code that everyone was given; may be repeated", collect)
    .option("--no-cache", "run the hand-ins again")
    .option(...QUEUE)
    .action(onProblem("cases", () => import("./commands/grade.ts")));

  running("worker", "run programs for other machines")
    .option("--queue <url>", "the Redis to take jobs from; or set JUDGE_QUEUE")
    .option("--name <name>", "what reports call it; by default its host and process")
    .action(loading(() => import("./commands/worker.ts")));

  running("new <id>", "make a problem, and the workspace if there is none")
    .option("--from <file>", "make it from a statement in HTML, Markdown, LaTeX or text; - is stdin")
    .option("--reference <file>", "with --from, a right solution to bring along")
    .addOption(new Option("--blank", "put no example in it").conflicts("from"))
    .option("--language <id>", "the solution's language, such as cpp or python")
    .option(
      "--signature <text>",
      "make solutions this function or class: 'add(a: number, b: number): number', or LeetCode's starter code",
    )
    .action(loading(() => import("./commands/new.ts")));

  running("infer [id]", "write input for a problem that has none, from its statement and its cases")
    .option("--dry-run", "only print it")
    .action(onProblem("nothing", () => import("./commands/infer.ts")));

  running("add [id] [paths...]", "add cases from files, folders, zips or stdin")
    .option("--name <name>", "the case's name; for several, their folder")
    .option("--answer <file>", "the case's answer, or - to paste it; without one, the reference answers")
    .action(onProblem("cases", () => import("./commands/add.ts")));

  running("cases [id]", "list a problem's cases")
    .option("--out <dir>", "write them as .in and .ans files")
    .action(onProblem("nothing", () => import("./commands/cases.ts")));

  running("statement [id]", "print a problem's statement, or a contest's booklet")
    .requiredOption("--out <file>", "a file that ends in .pdf or .html")
    .option("--language <code>", "the statement's language, such as de; by default English")
    .option("--watch", "make it again after every save")
    .action(onProblem("nothing", () => import("./commands/statement.ts")));

  running("import <path>", "make a problem or a contest from ICPC or Polygon packages, or from samples")
    .option("--as <id>", "its id; by default the folder's or zip's name")
    .option("--skip <name>", "leave out this problem of a contest; may be repeated", collect)
    .option("--id-prefix <text>", "put this before the id of each problem of a contest")
    .option("--verify", "then judge its submissions, and list those that disagree with their filing")
    .action(loading(() => import("./commands/import.ts")));

  running("export [id]", "write a problem or a contest for another judge, or for contestants")
    .requiredOption("--out <path>", "a new folder, or a file that ends in .zip")
    .addOption(
      new Option("--format <format>", "by default the ICPC format's newest version that fits").choices([
        ...JUDGE_FORMATS,
        "handout",
      ]),
    )
    .action(onProblem("nothing", () => import("./commands/export.ts")));

  command("listen", "take problems from the Competitive Companion browser extension")
    .option("--port <n>", "the port; 0 takes any that is free", wholeNumber(0, 65_535), COMPANION_PORT)
    .option("--language <id>", "the solutions' language, such as cpp or python")
    .option("--once", "end after one problem or contest")
    .action(loading(() => import("./commands/listen.ts")));

  command("list", "list the problems and the contests").action(loading(() => import("./commands/list.ts")));

  running("doctor", "say what this machine can run, measure and isolate")
    .option("--queue <url>", "also try this Redis, and list its workers; or set JUDGE_QUEUE")
    .action(loading(() => import("./commands/doctor.ts")));

  command("clean", "empty the cache").action(loading(() => import("./commands/clean.ts")));

  return program;
}
