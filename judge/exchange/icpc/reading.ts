import { readFileSync } from "node:fs";
import { MIB } from "../../core/units.ts";
import type { FileServices } from "../../grade/services.ts";
import { entryAt } from "../../program/entry.ts";
import type { Language } from "../../program/languages.ts";
import { fileSource } from "../../store/files.ts";
import { sizeOf, type Draft, type FileBody } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import type { SourceTree } from "../source-tree.ts";
import type { Metadata } from "./read-metadata.ts";

/** What every part of reading a package works with. */
export interface Reading extends Metadata {
  readonly services: FileServices;
  readonly tree: SourceTree;
  readonly draft: Draft;
  readonly remark: Remarker;
}

const MOST_TEXT_BYTES = 16 * MIB;

/** A file with the package's constants filled in. Its other bytes stay, whatever their encoding. */
export function withConstants({ tree, fill }: Reading, file: string): FileBody {
  const path = tree.use(file);
  if (!fill || sizeOf(path) > MOST_TEXT_BYTES) return path;
  const bytes = readFileSync(path, "latin1");
  return Buffer.from(
    bytes.replace(/\{\{[\w.]+\}\}/g, (name) => Buffer.from(fill(name)).toString("latin1")),
    "latin1",
  );
}

/** Remarks on a file or folder that is not taken, so that it is listed for this reason and no other. */
export function leaveOut({ tree, remark }: Reading, path: string, why: string): void {
  for (const file of tree.below(path)) tree.use(file);
  remark(path, why);
}

export function startOf(path: string): string {
  return fileSource(path).read(0, 200).toString();
}

/** The language of a program in the package, or why the judge cannot run it. */
export function languageAt({ tree, services }: Reading, path: string): Language | string {
  const entry = entryAt(tree.path(path), services.languages);
  if (!entry) return "it is in no language that the judge knows";
  return /^#!.*python2/.test(startOf(entry.main)) ? "it is in Python 2" : entry.language;
}
