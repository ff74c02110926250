// A helper must have the name by which it is imported. Canvas may have changed it, and Windows and macOS let its case differ.
import { basename, dirname, extname, join } from "node:path";
import { importedPaths } from "../../program/entry.ts";
import { languageOf, type Language } from "../../program/language.ts";
import { isBuildFile, isUsualIn } from "../../program/projects/conventions.ts";
import { isFile } from "../../store/files.ts";
import { stemOf } from "../../store/paths.ts";
import type { HandedFile } from "./handed-file.ts";

const SYSTEM_HEADERS = "/usr/include";

export function withAskedNames(files: readonly HandedFile[], languages: readonly Language[]): HandedFile[] {
  const asked = new Set(
    files.flatMap(({ path, text, isSource }) =>
      // What is neither a source nor a build file is a header.
      text === undefined || isBuildFile(path, languages)
        ? []
        : importedPaths(text, languageOf(isSource ? path : "a.c", languages)).map((each) => basename(each)),
    ),
  );
  const isAsked = (path: string): boolean => asked.has(basename(path)) || asked.has(stemOf(path));
  const isFree = (path: string, file: HandedFile): boolean =>
    !files.some((other) => other !== file && !other.madeFrom && [other.path, other.formerly].includes(path));
  const restored = files.map((file) => {
    const { path, formerly = path } = file;
    const isWanted =
      !file.madeFrom &&
      !isAsked(path) &&
      (isAsked(formerly) || isBuildFile(formerly, languages) || isUsualIn(languages, "fixedName", formerly));
    return isWanted && isFree(formerly, file) ? { ...file, path: formerly } : file;
  });
  const present = new Set(restored.map(({ path }) => basename(path)));
  // A student's Time.h is not the system's time.h.
  const lacking = [...asked].filter((name) => !present.has(name) && !isFile(join(SYSTEM_HEADERS, name)));
  return restored.flatMap((file) => {
    const language = languageOf(file.path, languages);
    if (language?.mindsCase) return file;
    const spellings = lacking
      .map((name) => (language?.impliesEnding && extname(name) === "" ? name + extname(file.path) : name))
      .filter((name) => !present.has(name) && name.toLowerCase() === basename(file.path).toLowerCase())
      .map((name) => ({ ...file, path: join(dirname(file.path), name) }));
    // A copy would look like a program that nobody imports.
    return spellings.length > 0 && !isAsked(file.path) ? spellings : [file, ...spellings];
  });
}
