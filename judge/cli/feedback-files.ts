import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupBy } from "../core/collections.ts";
import { UsageError } from "../core/errors.ts";
import { listNames } from "../core/names.ts";
import { nameGiver } from "../exchange/name-giver.ts";
import { warn, type Services } from "../grade/services.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { openWorkspace } from "../problem/workspace.ts";
import { renderFeedback } from "../report/class/feedback.ts";
import { isFile } from "../store/files.ts";
import { isSealed, sealed } from "../store/seal.ts";
import { writeZip, type ZipMember } from "../store/write-zip.ts";
import type { Layout } from "../workflows/class/owner.ts";
import type { Feedback } from "../workflows/class/results.ts";
import type { Student } from "../workflows/class/students.ts";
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

function bytesOf(feedback: Feedback): Buffer {
  return sealed(Buffer.from(`${renderFeedback(feedback)}\n`), "feedback", "#");
}

function mayBeWritten(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && isSealed(path, "feedback"));
}

/** Makes sure that every student's file can be written, and gives what writes one. Only unedited feedback is replaced. */
export function feedbackWriter(
  { where }: Context,
  typed: string,
  students: readonly Student[],
): (feedback: Feedback) => void {
  const folder = resolve(where.cwd, typed);
  const refusal = (cause: string, advice = "Give it a folder of its own, such as feedback."): UsageError =>
    new UsageError(`The feedback cannot be written to ${typed}: ${cause}.\n${advice}`);
  if (isFile(folder)) throw refusal("it is a file");
  const area = new OwnFiles(openWorkspace(where)).areaOf(join(folder, "a.txt"));
  if (area) throw refusal(`it would mix with the files in ${area}/`);
  const give = nameGiver();
  const names = new Map(students.map(({ student }) => [student, give(fileNameFor(student))]));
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
    writeFileSync(join(folder, name), bytesOf(feedback));
  };
}

const BY_HAND = "by-hand";
const NO_UPLOAD: Readonly<Record<Layout, string>> = {
  moodle: "Moodle takes no upload of feedback for its default group",
  canvas: "Canvas takes no upload of feedback for a quiz, a typed answer or a link",
  plain: "A hand-in that the learning system did not name takes no upload of feedback",
};

/** Each file has the name by which the learning system finds its student. */
function pathsInZip(services: Services, students: readonly Student[]): Map<string, string> {
  const isPlain = students.every(({ owner }) => owner.layout === "plain");
  const left = isPlain ? [] : students.filter(({ owner }) => owner.feedbackPath === undefined);
  for (const [layout, own] of groupBy(left, ({ owner }) => owner.layout))
    warn(
      services,
      `${NO_UPLOAD[layout]}, so it will not reach ${listNames(own.map(({ student }) => student))}.\nGive it to them yourself: it is in ${BY_HAND}/ in the zip.`,
    );
  const give = nameGiver();
  // Without underscores, neither system can take a name for somebody else's.
  const usual = (student: string): string =>
    isPlain ? fileNameFor(student) : `${BY_HAND}/${fileNameFor(student).replaceAll("_", "-")}`;
  return new Map(students.map(({ student, owner }) => [student, give(owner.feedbackPath ?? usual(student))]));
}

export interface FeedbackZip {
  readonly writerFor: (students: readonly Student[]) => (feedback: Feedback) => void;
  /** Gives the path of the finished zip, in the store's scratch folder. */
  readonly pack: () => Promise<string>;
}

/** The files wait on the disk, since with --reveal a class's may be large. */
export function feedbackZip(services: Services): FeedbackZip {
  const { store, signal } = services;
  const members: ZipMember[] = [];
  return {
    writerFor(students) {
      const paths = pathsInZip(services, students);
      return (feedback) => {
        const [body, bytes] = [store.scratchPath(), bytesOf(feedback)];
        writeFileSync(body, bytes);
        members.push({ name: paths.get(feedback.student)!, body, size: bytes.length, mode: 0o644 });
      };
    },
    async pack() {
      const draft = store.scratchPath();
      await writeZip(draft, members, signal, () => {});
      return draft;
    },
  };
}
