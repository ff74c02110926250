// Whether the judge can run a program that a package holds.
import { errorMessage, UsageError } from "../core/errors.ts";
import type { FileServices } from "../grade/services.ts";
import type { Entry } from "../program/entry.ts";
import { installedForm } from "../program/toolchain.ts";
import { fileSource } from "../store/files.ts";

const MOST_READ_BYTES = 1 << 20;

export const UNKNOWN_LANGUAGE = "it is in no language that the judge knows";

/** Enough of a source to tell things by, whatever its encoding. */
export function startOf(path: string): string {
  return fileSource(path).read(0, MOST_READ_BYTES).toString("latin1");
}

/** The entry, or why the judge could run it on no machine. `type` is the package's name for its language. */
export function knownEntry(entry: Entry | undefined, type?: string): Entry | string {
  if (!entry) return UNKNOWN_LANGUAGE;
  return entry.language.packaging?.obstacle?.({ path: entry.main, text: startOf(entry.main), type }) ?? entry;
}

/** What this machine lacks to run it, if anything. */
export function missingFor({ toolchains }: FileServices, { language }: Entry): Promise<string | undefined> {
  return installedForm(language, toolchains).then(() => undefined, errorMessage);
}

/** Throws unless the judge can run a program that the problem cannot do without. */
export async function mustRun(
  services: FileServices,
  path: string,
  entry: Entry | string,
  what = "Verdicts",
): Promise<void> {
  const trouble =
    typeof entry === "string"
      ? `${entry}.\nA language can be added in judge.yaml.`
      : await missingFor(services, entry);
  if (trouble !== undefined)
    throw new UsageError(`${what} depend on ${path}, which cannot be run: ${trouble}`);
}
