import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

function findPackageRoot(folder: string): string {
  if (existsSync(join(folder, "package.json")) || folder === dirname(folder)) return folder;
  return findPackageRoot(dirname(folder));
}

/** Where this package is installed. It is the same from the source and from the bundle. */
export const packageRoot: string = findPackageRoot(import.meta.dirname);

/** A file that the build puts beside the bundle. */
export function assetPath(name: string): string {
  return join(packageRoot, "dist", name);
}

/** Where one of this package's dependencies is installed. */
export function packageFolder(name: string): string {
  return dirname(createRequire(join(packageRoot, "package.json")).resolve(`${name}/package.json`));
}

/** The node_modules that holds a dependency, and those that it depends on in turn. */
export function modulesFolderOf(name: string): string {
  return packageFolder(name).replace(/(?<=\/node_modules)\/.*/, "");
}

let cachedBuildId: string | undefined;

/** The hash of the judge's own source, so that another judge never trusts this one's cache. */
export function buildId(): string {
  return (cachedBuildId ??= readFileSync(assetPath("build-id"), "utf8"));
}
