// `npm run judge knight --all` never hands --all on: npm keeps what looks like a flag for itself.
import type { Command, Option } from "commander";
import { UsageError } from "../core/errors.ts";

export interface Invocation {
  /** Where the user typed the command. npm changes to its package's root first. */
  readonly cwd: string;
  readonly viaNpm: boolean;
}

export function thisInvocation(): Invocation {
  const { npm_lifecycle_event: script, npm_package_json: manifest, INIT_CWD } = process.env;
  const viaNpm = script === "judge" && manifest === `${process.cwd()}/package.json`;
  return { viaNpm, cwd: (viaNpm && INIT_CWD) || process.cwd() };
}

function wordsKeptFor(option: Option): string[] {
  const flag = option.long ?? "";
  const value = process.env[`npm_config_${option.name().replace(/^no-/, "").replaceAll("-", "_")}`];
  if (option.negate) return value === "" || value === "false" ? [flag] : [];
  if (value === undefined || value === "") return [];
  if (!option.required) return value === "true" ? [flag] : [];
  if (value !== "true") return [`${flag}=${value}`];
  throw new UsageError(
    `npm kept ${flag} for itself.\nPut -- before the flags: npm run judge -- <id> ${flag} …`,
  );
}

/** The arguments, with the flags put back that npm kept for itself. */
export function withFlagsKeptByNpm(program: Command, words: readonly string[]): string[] {
  // A later word may be a problem or a solution that has the name of a command.
  const [first] = program.parseOptions([...words]).operands;
  const named = program.commands.find((command) => command.name() === first);
  const command = named ?? program.commands.find((candidate) => candidate.name() === "run");
  // npm takes --as for a bundle of its own short flags, of which -a is --all.
  if (command?.name() === "import" && process.env.npm_config_all === "true") {
    throw new UsageError(
      "npm kept --as for itself.\nPut -- before the flags: npm run judge -- import <path> --as <id>",
    );
  }
  const options = [...program.options, ...(command?.options ?? [])].filter(
    (option) => option.long !== "--version",
  );
  return [...words, ...options.flatMap(wordsKeptFor)];
}
