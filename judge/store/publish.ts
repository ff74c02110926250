// Writing among the user's own files. They are first written to a hidden draft folder, with a list of their
// places, and then linked into those. While the list exists, the work can be taken back.
import { isUtf8 } from "node:buffer";
import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { memoised } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import { errorCode } from "../core/errors.ts";
import { isFile, isFolder, isTaken, namesIn, readBytes, readText, removeTree } from "./files.ts";
import { pathPrefixes } from "./paths.ts";
import type { Store } from "./store.ts";
import { isAlive } from "./upkeep.ts";

const DRAFT = /^\.judge-draft-(\d+)-\w{6}$/;
const LIST = "places";

function newDraft(folder: string): string {
  return mkdtempSync(join(folder, `.judge-draft-${process.pid}-`));
}

function copyBeside(path: string, pid: number): string {
  return join(dirname(path), `.${basename(path)}.${pid}.draft`);
}

function publishOne(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!["EXDEV", "EPERM", "ENOTSUP"].includes(errorCode(error) ?? "") || existsSync(path)) throw error;
    // The place is on another file system, or on one without hard links.
    const beside = copyBeside(path, process.pid);
    try {
      copyFileSync(draft, beside, constants.COPYFILE_FICLONE);
      renameSync(beside, path);
    } finally {
      rmSync(beside, { force: true });
    }
  }
}

function inodeOf(path: string): bigint | undefined {
  return isFile(path) ? lstatSync(path, { bigint: true }).ino : undefined;
}

/** Takes back what a judge that was killed had begun to publish in this folder. */
export function takeBackUnfinished(folder: string): void {
  for (const entry of namesIn(folder)) {
    const pid = DRAFT.exec(entry)?.[1];
    if (pid === undefined || isAlive(Number(pid))) continue;
    const draft = join(folder, entry);
    const names = isFile(join(draft, LIST)) ? readText(join(draft, LIST)).split("\n").slice(0, -1) : [];
    for (const [at, name] of [...names.entries()].toReversed()) {
      const copy = copyBeside(join(folder, name), Number(pid));
      if (isFile(copy)) rmSync(copy, { force: true });
      const inode = inodeOf(join(folder, name));
      if (inode !== undefined && inode === inodeOf(join(draft, String(at))))
        rmSync(join(folder, name), { force: true });
    }
    removeTree(draft);
  }
}

const takeBackOnce = memoised(takeBackUnfinished);

/** Moves a finished file or folder from a store's scratch path to its place, where it appears whole or not at all. */
export function publishWhole(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    takeBackOnce(dirname(to));
    const draft = newDraft(dirname(to));
    try {
      cpSync(from, join(draft, "whole"), { recursive: true });
      renameSync(join(draft, "whole"), to);
    } finally {
      removeTree(draft);
    }
    removeTree(from);
  }
}

/** Writes new files below a folder, in order: all of them or none, each whole, and none over one that exists. */
export function publishFiles(
  store: Store,
  folder: string,
  files: readonly (readonly [name: string, content: Content])[],
): void {
  const undo: (() => unknown)[] = [];
  const makeFolder = (path: string): void => {
    for (const way of pathPrefixes(path).filter((each) => each !== "" && !isFolder(each)))
      if (mkdirSync(way, { recursive: true })) undo.push(() => isTaken(way) || rmdirSync(way));
  };
  takeBackUnfinished(folder);
  try {
    makeFolder(folder);
    const draft = newDraft(folder);
    undo.push(() => removeTree(draft));
    files.forEach(([, content], at) => store.copy(content, join(draft, String(at))));
    writeFileSync(join(draft, LIST), files.map(([name]) => `${name}\n`).join(""));
    files.forEach(([name], at) => {
      const path = join(folder, name);
      if (!isFolder(dirname(path))) makeFolder(dirname(path));
      publishOne(join(draft, String(at)), path);
      undo.push(() => rmSync(path, { force: true }));
    });
    rmSync(join(draft, LIST));
    removeTree(draft);
  } catch (error) {
    for (const step of undo.toReversed()) step();
    throw error;
  }
}

/**
 * It replaces a file in one step, in the encoding and with the mode that it has, and says whether it changed. `edit` gets
 * the text with its byte-order mark and line ends. Bytes that are no UTF-8 pass through as Latin-1.
 */
export function editText(link: string, edit: (text: string, encoding: BufferEncoding) => string): boolean {
  const path = realpathSync(link);
  const bytes = readBytes(path);
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" || mark === "feff" ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const inOrder = (some: Buffer): Buffer => (mark === "feff" ? Buffer.from(some).swap16() : some);
  const old = inOrder(bytes).toString(encoding);
  const text = edit(old, encoding);
  if (text === old) return false;
  // A rename would replace a file that its owner has made read-only.
  accessSync(path, constants.W_OK);
  takeBackUnfinished(dirname(path));
  const draft = newDraft(dirname(path));
  try {
    const copy = join(draft, "whole");
    writeFileSync(copy, inOrder(Buffer.from(text, encoding)), { flush: true });
    chmodSync(copy, statSync(path).mode);
    renameSync(copy, path);
  } finally {
    removeTree(draft);
  }
  return true;
}
