// A bundler makes the one file that `judge bundle` writes.
import { basename } from "node:path";
import type { Content } from "../../core/content.ts";
import { UsageError } from "../../core/errors.ts";
import type { Entry } from "../entry.ts";
import type { BuildRequest, BuildServices, Program } from "../program.ts";

export interface OneFile {
  readonly bytes: Buffer;
  /** The file's name must end in this, such as .js. */
  readonly ending: string;
  readonly warnings?: readonly string[];
}

/** This says what is to be put in one file. */
export interface BundleRequest {
  readonly request: BuildRequest;
  readonly entry: Entry;
  readonly program: Program;
  /** The user wants this ending, in a family that has several. */
  readonly ending?: string;
  /** The program can be run on this input, where only a run shows what it loads. */
  readonly sample?: Content;
}

export type Bundler = (services: BuildServices, subject: BundleRequest) => OneFile | Promise<OneFile>;

export function refusal(what: string, why: string): UsageError {
  return new UsageError(`${what} cannot be put in one file: ${why}`);
}

/** Refuses a program that names one of these data files. One that no source names, such as a note, is no part of it. */
export function refuseData(
  files: readonly string[],
  texts: readonly string[],
  show: (path: string) => string,
): void {
  const named = files.find((file) => texts.some((text) => text.includes(basename(file))));
  if (named)
    throw refusal(show(named), "it is a data file, which the solution reads.\nPut its contents in a source.");
}
