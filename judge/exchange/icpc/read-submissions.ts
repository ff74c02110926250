import { basename, join, relative } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { entryAt, textOrNone, ENTRYPOINT_FILE, type Entry } from "../../program/entry.ts";
import type { Language } from "../../program/language.ts";
import { stemOf } from "../../store/paths.ts";
import { nameGiver } from "../name-giver.ts";
import { knownEntry, UNKNOWN_LANGUAGE } from "../package-programs.ts";
import type { PackageCase } from "./read-data.ts";
import type { Scoring } from "./read-scoring.ts";
import { readSubmissionSettings, type SubmissionSettings } from "./read-submission-settings.ts";
import { copyTo, isData, withConstants, type IcpcReading } from "./reading.ts";

export interface Submissions {
  /** This is problem.yaml's `expect`. */
  readonly expect: Record<string, unknown>;
  /** The time limit must leave room for these. */
  readonly timedSolutions: string[];
}

const codeOf = (language: Language): string => language.packaging?.code ?? language.id;

/** What is at the path, or why the judge cannot run it. */
function submissionAt(
  { tree, services }: IcpcReading,
  path: string,
  { language: code }: SubmissionSettings,
): Entry | string {
  const found = knownEntry(entryAt(tree.path(path), services.languages), code);
  if (code === undefined) return found;
  // These codes only add a library to a language.
  const plain = code.replace(/(gmp|numpy|algs4)$/, "");
  const meant = services.languages.filter((language) => codeOf(language) === plain);
  return (
    entryAt(tree.path(path), meant) ??
    (typeof found === "string" && found !== UNKNOWN_LANGUAGE ? found : `the judge cannot run it as ${code}`)
  );
}

/** The file that it must start at, where the judge might choose another. An included driver comes first. */
function startOf(
  reading: IcpcReading,
  path: string,
  entry: Entry,
  { entrypoint }: SubmissionSettings,
  include?: string,
): string | undefined {
  const { tree, remark } = reading;
  const sourcesIn = (folder: string): string[] =>
    tree
      .below(folder)
      .filter((file) => entry.language.extensions.some((ending) => file.endsWith(ending)))
      .map((file) => (file === folder ? basename(file) : relative(folder, file)));
  const included = include === undefined ? [] : sourcesIn(include);
  const driver = included.find((file) => /^(__)?main(__)?$/i.test(stemOf(file)));
  if (driver !== undefined) return driver;
  const own = sourcesIn(path);
  const main = tree.has(path) ? own[0] : relative(tree.path(path), entry.main);
  // A class is named with its package, and without an ending.
  const classOf = (file: string): string | undefined =>
    entry.language.names?.(textOrNone(tree.path(tree.has(path) ? path : join(path, file))), file).className;
  const named =
    entrypoint &&
    own.find(
      (file) =>
        file === entrypoint || stemOf(file) === entrypoint.split(".").at(-1) || classOf(file) === entrypoint,
    );
  if (entrypoint !== undefined && named === undefined)
    remark(path, `it has no ${entrypoint}, so it starts at ${main}`);
  else if (named === undefined && entry.starts.length > 1 && !entry.language.linksAllSources)
    remark(path, `it could start at several files, and starts at ${main}`);
  const isPlain = entry.starts.length === 1 && included.length === 0 && (named ?? main) === main;
  return isPlain && entryAt(tree.path(path), reading.services.languages)?.main === entry.main
    ? undefined
    : (named ?? main);
}

/** Returns its name: a lone file becomes a folder when the package includes files with every submission. */
function copySubmission(
  reading: IcpcReading,
  path: string,
  entry: Entry,
  settings: SubmissionSettings,
  nameFor: (wanted: string) => string,
): string {
  const { tree, draft } = reading;
  const include = [`include/${settings.language ?? codeOf(entry.language)}`, "include/default"].find(
    (each) => tree.below(each).length > 0,
  );
  const isWrapped = include !== undefined && tree.has(path);
  const name = nameFor(isWrapped ? stemOf(path) : basename(path));
  copyTo(reading, "solutions", path, isWrapped ? `${name}/${basename(path)}` : name);
  if (include !== undefined) {
    copyTo(reading, "solutions", include, name);
    reading.remark(
      include,
      "its sources are copied into the package's submissions, but not into solutions that you add",
    );
  }
  const start = isWrapped || !tree.has(path) ? startOf(reading, path, entry, settings, include) : undefined;
  if (start !== undefined) draft.add("solutions", join(name, ENTRYPOINT_FILE), Buffer.from(`${start}\n`));
  return name;
}

/** The folders of include/ that hold data, which every solution then finds in its working folder. */
export function readIncludedData(reading: IcpcReading): string[] {
  const { tree, draft } = reading;
  const data = tree.below("include").filter((file) => file.split("/").length > 2 && isData(reading, file));
  for (const file of data) draft.add("problems", file, withConstants(reading, file));
  return [...new Set(data.map((file) => file.split("/", 2).join("/")))];
}

/** Adds the submissions to the draft. */
export function readSubmissions(
  reading: IcpcReading,
  cases: readonly PackageCase[],
  scoring: Scoring,
): Submissions {
  const { tree, draft } = reading;
  const paths = tree.children("submissions").flatMap((folder) => tree.children(folder));
  const settingsOf = readSubmissionSettings(reading, paths, cases, scoring);
  const namesakes = groupBy(paths, (path) => basename(path).toLowerCase());
  const give = nameGiver();
  const result: Submissions = { expect: {}, timedSolutions: [] };
  for (const path of paths) {
    const [, folder, file] = path.split("/");
    const settings = settingsOf(path);
    const entry = typeof settings === "string" ? settings : submissionAt(reading, path, settings);
    if (typeof entry === "string") draft.leaveOut(tree, path, entry);
    if (typeof entry === "string" || typeof settings === "string") continue;
    // A name that starts with _ would make it a helper.
    const keepsName = namesakes.get(file.toLowerCase())?.length === 1 && !/^_|^node_modules$/.test(file);
    const name = copySubmission(reading, path, entry, settings, (wanted) =>
      give(keepsName ? wanted : `${folder}-${wanted}`),
    );
    if (settings.expectation !== undefined) result.expect[name] = settings.expectation;
    if (settings.setsTime) result.timedSolutions.push(name);
    draft.solutionPaths.set(name, path);
  }
  return result;
}
