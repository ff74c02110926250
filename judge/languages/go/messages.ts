// Puts what `go build` says in the user's terms.
import { join } from "node:path";
import { JudgeFailure } from "../../core/errors.ts";
import { compilerMessage } from "../../program/compile.ts";
import { CompileError } from "../../program/program.ts";
import { OLDEST_MINOR, TOO_OLD } from "./commands.ts";
import { withOwnNames } from "./names.ts";

const NEWER_GO = "Install a newer Go, from https://go.dev/dl/";
const NOT_OFFLINE =
  /(?:no required module provides|cannot find module providing) package ([^\s;:]+).*(\n\t.*)*/g;
/** Go names a file from the folder that it runs in. */
const PLACE = /^(\t?)([^\s/][^\n:]*\.(?:go|mod))(?=:\d)/gm;

export interface Attempt {
  /** The main source's folder, among the copies. */
  readonly folder: string;
  /** The N of the Go 1.N that it needs. */
  readonly minor: number;
  /** Why files that it may have asked for were left out. */
  readonly refusals: readonly string[];
}

/** A Go that is too old is no fault of the program's, so it must not cost a student the mark. */
export function failureOf(log: string, { folder, minor, refusals }: Attempt): Error {
  if (log.startsWith(TOO_OLD)) {
    const installed = `Go 1.${log.slice(TOO_OLD.length) || "15 or older"} is installed`;
    return new JudgeFailure(
      minor > OLDEST_MINOR
        ? `Its go.mod asks for Go 1.${minor}, and ${installed}.\n${NEWER_GO}, or lower the go line in go.mod.`
        : `The judge needs Go 1.${minor} or later, and ${installed}.\n${NEWER_GO}`,
    );
  }
  const placed = log
    .replace(/^# .*\n/gm, "")
    .replace(PLACE, (_, indent: string, file: string) => indent + join(folder, file));
  const said = withOwnNames(placed)
    .replace(/ \(\/.*\/src\/[^\n]*\)$/gm, "")
    .replace(
      NOT_OFFLINE,
      "$1 is not in the standard library or in this module.\n" +
        "The judge downloads no third-party module. Copy what you need, or run `go mod vendor`.",
    );
  const lacksFile = /no matching files|not in (std|GOROOT|the standard)|no (non-test )?Go files/.test(said);
  return new CompileError(
    [...(lacksFile ? refusals.slice(0, 1) : []), compilerMessage(said, /^/)].join("\n"),
    log,
  );
}
