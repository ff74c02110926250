import { readFileSync } from "node:fs";
import { hashFile, isFile } from "../store/files.ts";
import { hashBytes } from "../store/hash.ts";

/** The hash of each file that a build read, and null for each that it looked for and did not find. */
export type Footprint = Readonly<Record<string, string | null>>;

/** Reads files for a build and keeps its footprint, so that the build can be trusted until one changes. */
export class SourceReader {
  readonly footprint: Record<string, string | null> = {};

  exists(path: string): boolean {
    if (isFile(path)) return true;
    this.footprint[path] = null;
    return false;
  }

  read(path: string): Buffer {
    const bytes = readFileSync(path);
    this.footprint[path] = hashBytes(bytes);
    return bytes;
  }
}

export function isUnchanged(footprint: Footprint): boolean {
  return Object.entries(footprint).every(([path, hash]) => (hashFile(path) ?? null) === hash);
}

export function filesRead(footprint: Footprint): string[] {
  return Object.keys(footprint).filter((path) => footprint[path] !== null);
}
