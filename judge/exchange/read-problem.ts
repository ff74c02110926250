// Reads one problem's folder, of whichever kind it is.
import { UsageError } from "../core/errors.ts";
import type { FileServices } from "../grade/services.ts";
import type { Draft } from "./draft.ts";
import type { ListedFacts } from "./icpc/read-metadata.ts";
import { readPackage } from "./icpc/read.ts";
import type { PackageFormat } from "./icpc/versions.ts";
import type { Imported } from "./install.ts";
import { kindOf } from "./package-kinds.ts";
import { readPolygon } from "./polygon/read.ts";
import { readSampleFolder } from "./sample-folder.ts";
import { SourceTree } from "./source-tree.ts";

export interface ImportResult extends Imported {
  readonly format: PackageFormat | "polygon" | "samples";
}

export interface ProblemSource {
  readonly folder: string;
  /** It is the title of a folder of samples. */
  readonly name: string;
  /** The folder of the contest that it is a part of, and what that says of it. */
  readonly contest?: { readonly folder: string; readonly facts: ListedFacts };
}

export function otherKind(name: string, file: string): UsageError {
  return new UsageError(
    `This is a package of ${name}, as ${file} shows. Taken for samples, it would lose its limits and its checker.\n` +
      "The judge reads ICPC and Polygon packages. To take only the tests, use judge new <id> --blank, and then judge add <id> <their folder or zip>.",
  );
}

export async function readProblem(
  services: FileServices,
  { folder, name, contest }: ProblemSource,
  draft: Draft,
): Promise<ImportResult["format"]> {
  const found = kindOf(folder);
  if (found?.kind === "other") throw otherKind(found.name, found.file);
  const tree = new SourceTree(folder, contest?.folder);
  let format: ImportResult["format"] = found ? "polygon" : "samples";
  if (found?.kind === "polygon") await readPolygon(services, tree, draft, found.file);
  else if (found) format = await readPackage(services, tree, draft, contest?.facts);
  else {
    draft.spec.title = name;
    readSampleFolder(tree, draft, services.languages);
  }
  for (const unused of tree.unused()) draft.notes.remark(unused, "the judge has no use for it");
  return format;
}
