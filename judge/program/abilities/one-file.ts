// What `judge bundle` makes of a solution, in any language.
import { basename } from "node:path";
import type { Content } from "../../core/content.ts";
import { UsageError } from "../../core/errors.ts";
import type { Entry } from "../entry.ts";
import type { BuildRequest, BuildServices, Program } from "../program.ts";

export interface OneFile {
  readonly bytes: Buffer;
  /** Such as .js. */
  readonly ending: string;
  readonly warnings?: readonly string[];
}

/** What is to be put in one file. */
export interface BundleRequest {
  readonly request: BuildRequest;
  readonly entry: Entry;
  readonly program: Program;
  /** The ending that the user wants, in a family that has several. */
  readonly ending?: string;
  /** An input to run it on, where only a run shows what it loads. */
  readonly sample?: Content;
}

export type Bundler = (services: BuildServices, subject: BundleRequest) => OneFile | Promise<OneFile>;

export function refusal(what: string, why: string): UsageError {
  return new UsageError(`${what} cannot be put in one file: ${why}`);
}

/** A file that no source names is no part of the program, as notes in its folder are not. */
export function refuseData(
  files: readonly string[],
  texts: readonly string[],
  show: (path: string) => string,
): void {
  const named = files.find((file) => texts.some((text) => text.includes(basename(file))));
  if (named)
    throw refusal(show(named), "it is a data file, which the solution reads.\nPut its contents in a source.");
}
