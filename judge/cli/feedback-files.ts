import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { listNames } from "../core/names.ts";
import { nameGiver } from "../exchange/name-giver.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { openWorkspace } from "../problem/workspace.ts";
import { renderFeedback } from "../report/class/feedback.ts";
import { isFile } from "../store/files.ts";
import { isSealed, sealed } from "../store/seal.ts";
import type { Feedback } from "../workflows/class/results.ts";
import type { Context } from "./context.ts";

/** A character takes four bytes at the most, so this leaves room below a file system's 255. */
const MOST_CHARACTERS = 60;

/** One name that every system allows, whatever the student is called. */
function fileNameFor(student: string): string {
  const safe = student.replace(
    /[\p{Cc}\p{Cf}/\\:*?"<>|]|^[\s.-]+|^(?=(con|prn|aux|nul|com\d|lpt\d)$)/giu,
    "_",
  );
  return `${Array.from(safe).slice(0, MOST_CHARACTERS).join("") || "_"}.txt`;
}

function mayBeWritten(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && isSealed(path, "feedback"));
}

/** Makes sure that every student's file can be written, and gives what writes one. Only unedited feedback is replaced. */
export function feedbackWriter(
  { where }: Context,
  typed: string,
  students: readonly string[],
): (feedback: Feedback) => void {
  const folder = resolve(where.cwd, typed);
  const refusal = (cause: string, advice = "Give it a folder of its own, such as feedback."): UsageError =>
    new UsageError(`The feedback cannot be written to ${typed}: ${cause}.\n${advice}`);
  if (isFile(folder)) throw refusal("it is a file");
  const area = new OwnFiles(openWorkspace(where)).areaOf(join(folder, "a.txt"));
  if (area) throw refusal(`it would mix with the files in ${area}/`);
  const give = nameGiver();
  const names = new Map(students.map((student) => [student, give(fileNameFor(student))]));
  const refuseToReplace = (wanted: readonly string[]): void => {
    const taken = wanted.filter((name) => !mayBeWritten(join(folder, name)));
    if (taken.length > 0)
      throw refusal(
        `what is in ${listNames(taken)} would be lost, since it is not feedback as the judge wrote it`,
        "Choose another folder, or move those files away.",
      );
  };
  refuseToReplace([...names.values()]);
  return (feedback) => {
    const name = names.get(feedback.student)!;
    // A teacher may have saved an edit while the class was judged.
    refuseToReplace([name]);
    mkdirSync(folder, { recursive: true });
    // Another name for the same file keeps what it had.
    rmSync(join(folder, name), { force: true });
    writeFileSync(join(folder, name), sealed(Buffer.from(`${renderFeedback(feedback)}\n`), "feedback", "#"));
  };
}
