import { errorCode, errorMessage, JudgeError, JudgeFailure, UsageError } from "../core/errors.ts";

const DISK_FULL = "The disk is full.\nFree some space, for instance with judge clean, and run this again.";

const FILE_TROUBLE: Readonly<Record<string, string>> = {
  ENOENT: "does not exist",
  EACCES: "may not be used by you (permission denied)",
  EPERM: "may not be used by you (permission denied)",
  EROFS: "is on a read-only file system",
  EISDIR: "is a folder, where a file is needed",
  ENOTDIR: "leads through a file, where a folder is needed",
  EEXIST: "exists already",
  ELOOP: "is a link that leads in a circle",
  ENAMETOOLONG: "is too long a name",
};

/** Whatever was thrown, as an error fit for a user. Only a fault of the judge's own keeps its stack trace. */
export function explainError(error: unknown): JudgeError {
  if (error instanceof JudgeError) return error;
  // The bundle that reads statements has a copy of the class.
  if (error instanceof Error && error.name === "JudgeError")
    return new JudgeError((error as JudgeError).exitCode, error.message, error as JudgeError);
  const code = errorCode(error) ?? "";
  if (code === "ENOSPC" || code === "EDQUOT") return new JudgeFailure(DISK_FULL);
  const { path, dest, syscall } = (error ?? {}) as { path?: string; dest?: string; syscall?: string };
  const file = dest ?? path;
  if (file !== undefined && code in FILE_TROUBLE) {
    // Node reports a folder that it could not make as missing, whatever the cause was.
    const trouble =
      code === "ENOENT" && syscall === "mkdir"
        ? "cannot be made; the place may be read-only"
        : FILE_TROUBLE[code];
    const message = `${file} ${trouble}.`;
    return file.includes("/.judge/")
      ? new JudgeFailure(`${message}\nRun this again; if it persists, run judge clean.`)
      : new UsageError(message);
  }
  const detail = error instanceof Error && !/^E[A-Z]+$/.test(code) ? error.stack : errorMessage(error);
  return new JudgeFailure(`The judge itself failed.\n${detail}`);
}

/** A queue's URL that lands in the wrong place is quoted back, as an unknown flag or a missing solution. */
export function withoutPasswords(error: JudgeError, typed: readonly string[]): JudgeError {
  if (!typed.some((word) => /rediss?:.*@/is.test(word))) return error;
  const passwords = typed.flatMap((word) => /rediss?:\/*[^:]*:(.+)@/is.exec(word)?.[1] ?? []);
  const hidden = error.message.replace(/(rediss?:\/*)(?!\/*:PASSWORD@)\S*(@|…)/gi, "$1…@");
  const message = passwords.reduce((text, password) => text.replaceAll(`:${password}@`, ":…@"), hidden);
  return new JudgeError(error.exitCode, message, error);
}
