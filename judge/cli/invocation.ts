// `npm run judge knight --all` never hands --all on: npm keeps what looks like a flag for itself.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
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

/** The words that npm was given, from the log that it holds open. Empty where that cannot be seen. */
function wordsInNpmLog(pid: number, levels = 2): string {
  try {
    const open = readdirSync(`/proc/${pid}/fd`).flatMap((descriptor) => {
      try {
        return [readlinkSync(`/proc/${pid}/fd/${descriptor}`)];
      } catch {
        return [];
      }
    });
    const log = open.find((path) => /-debug-\d+\.log$/.test(path));
    if (log) return /^\d+ verbose argv (.*)$/m.exec(readFileSync(log, "utf8"))?.[1] ?? "";
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    return levels > 1 ? wordsInNpmLog(Number(parent), levels - 1) : "";
  } catch {
    return "";
  }
}

function wordsKeptFor(option: Option): string[] {
  const flag = option.long ?? "";
  // npm rejects this one as a value for its own cache folder, and so leaves no variable for it.
  if (flag === "--no-cache") return wordsInNpmLog(process.ppid).includes(`"${flag}"`) ? [flag] : [];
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
  const named = program.commands.find((command) => words.includes(command.name()));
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
