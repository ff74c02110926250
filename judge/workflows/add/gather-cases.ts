import { existsSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import type { Content } from "../../core/content.ts";
import { UsageError } from "../../core/errors.ts";
import { GIB } from "../../core/units.ts";
import type { Services } from "../../grade/services.ts";
import { isFile, isFolder } from "../../store/files.ts";
import { commonFolder, displayPath } from "../../store/paths.ts";
import { isZip, unpackZip } from "../../store/read-zip.ts";
import { listFiles } from "../../store/walk.ts";
import { pairFiles } from "../../suite/pairing.ts";
import { brokenLink, putCaseFile } from "../../suite/stored-cases.ts";

/** A case that a user offers. */
export interface OfferedCase {
  /** What its file's name suggests; may be empty. */
  readonly name: string;
  /** Its file, as the user knows it. */
  readonly origin: string;
  readonly input: Content;
  readonly answer?: Content;
}

export interface GatheredCases {
  readonly offers: readonly OfferedCase[];
  readonly unpaired: readonly string[];
}

const MOST_UNZIPPED_BYTES = GIB;

function offersIn(
  services: Services,
  paths: readonly string[],
  named: boolean,
  show: (path: string) => string,
): GatheredCases {
  if (paths.length === 0) return { offers: [], unpaired: [] };
  // Folders that all the files share say nothing about any one of them.
  const top = commonFolder(paths);
  const { pairs, unpaired } = pairFiles(
    paths.map((path) => relative(top, path)),
    named,
  );
  const offers = pairs.map(({ name, input, answer }) => ({
    name: named ? basename(name) : name,
    origin: show(join(top, input)),
    input: putCaseFile(services, join(top, input)),
    answer: answer === undefined ? undefined : putCaseFile(services, join(top, answer)),
  }));
  return { offers, unpaired: unpaired.map((file) => show(join(top, file))) };
}

/** Reads files, folders and zips, and pairs the inputs in them with their answers. */
export async function gatherCases(services: Services, typed: readonly string[]): Promise<GatheredCases> {
  const { cwd, store, signal } = services;
  const show = (path: string): string => displayPath(cwd, path);
  const below = (folder: string): string[] =>
    listFiles(folder, (path) => {
      throw brokenLink(path, cwd);
    }).map((file) => join(folder, file));
  const files: string[] = [];
  const inFolders: string[] = [];
  const zips: GatheredCases[] = [];
  for (const path of new Set(typed.map((name) => resolve(cwd, name)))) {
    if (!existsSync(path)) throw new UsageError(`There is no file or folder at ${show(path)}.`);
    if (isFolder(path)) inFolders.push(...below(path));
    else if (!isFile(path) || !isZip(path)) files.push(path);
    else {
      const folder = store.scratchPath();
      await unpackZip(path, folder, { mostBytes: MOST_UNZIPPED_BYTES, signal });
      zips.push(
        offersIn(services, below(folder), false, (member) => join(show(path), relative(folder, member))),
      );
    }
  }
  const all = [offersIn(services, files, true, show), offersIn(services, inFolders, false, show), ...zips];
  return { offers: all.flatMap(({ offers }) => offers), unpaired: all.flatMap(({ unpaired }) => unpaired) };
}
