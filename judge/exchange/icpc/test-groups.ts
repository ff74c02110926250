// Names the folders of data/.
import { dirname } from "node:path";
import { groupBy } from "../../core/collections.ts";
import type { PackageCase } from "./read-data.ts";

/** Gives its name as a subtask. A group of secret cases keeps its folder only where it would otherwise have a namesake. */
export function groupName(folder: string): string {
  return folder.replace(/^data\/(secret\/(?!(data|sample|secret)(\/|$)))?/, "");
}

export function within(cases: readonly PackageCase[], folder: string): PackageCase[] {
  return cases.filter(({ path }) => path.startsWith(`${folder}/`));
}

export function subfolders(cases: readonly PackageCase[], folder: string): Map<string, PackageCase[]> {
  const deeper = within(cases, folder).filter(({ path }) => dirname(path) !== folder);
  return groupBy(deeper, ({ path }) => path.slice(0, path.indexOf("/", folder.length + 1)));
}
