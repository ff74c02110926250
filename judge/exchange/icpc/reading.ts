import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { MIB } from "../../core/units.ts";
import type { FileServices } from "../../grade/services.ts";
import type { Area } from "../../problem/workspace.ts";
import { HEADERS } from "../../program/confinement.ts";
import { languageOf } from "../../program/language.ts";
import { sizeOf, type Draft, type FileBody } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import type { SourceTree } from "../source-tree.ts";
import type { Metadata } from "./read-metadata.ts";

/** What every part of reading a package works with. */
export interface IcpcReading extends Metadata {
  readonly services: FileServices;
  readonly tree: SourceTree;
  readonly draft: Draft;
  readonly remark: Remarker;
}

export const MOST_TEXT_BYTES = 16 * MIB;

/** A file with the package's constants filled in. Its other bytes stay, whatever their encoding. */
export function withConstants({ tree, fill }: IcpcReading, file: string): FileBody {
  const path = tree.use(file);
  if (!fill || sizeOf(path) > MOST_TEXT_BYTES) return path;
  const bytes = readFileSync(path, "latin1");
  return Buffer.from(
    bytes.replace(/\{\{[\w.]+\}\}/g, (name) => Buffer.from(fill(name)).toString("latin1")),
    "latin1",
  );
}

export function copyTo(reading: IcpcReading, area: Area, from: string, to = from): void {
  for (const file of reading.tree.below(from))
    reading.draft.add(area, to + file.slice(from.length), withConstants(reading, file));
}

/** Whether it is a file that a program would open, and not one that goes into building it. */
export function isData({ services }: IcpcReading, file: string): boolean {
  return (
    !languageOf(file, services.languages) &&
    !HEADERS.includes(extname(file)) &&
    !/^readme\b/i.test(basename(file))
  );
}
