// This finds the files outside a build that a program or its compiler is told of. A change to one must outdate what is
// cached.
import { isFile, readText } from "../store/files.ts";
import type { Language } from "./language.ts";

/** The root is left out, and so is what differs for every process. */
function canHoldSources(path: string): boolean {
  return /[^/.]/.test(path) && !/^\/(dev|proc|sys)(\/|$)|\0/.test(path);
}

/**
 * Lists the absolute paths in a language's settings, as in -I/lib, --class-path=/a:/b/* or PYTHONPATH, and in an @file.
 */
export function pathsInSettings({ build = [], run, flags = [], env = {}, reads = [] }: Language): string[] {
  return [...build.slice(1), ...run.slice(1), ...flags, ...Object.values(env), ...reads]
    .flatMap((word) =>
      word.startsWith("@/") && isFile(word.slice(1)) ? [word, readText(word.slice(1))] : word,
    )
    .flatMap((word) => [word, ...word.split(/[:,;=]/), ...word.split(/[:,;=\s'"]/)])
    .flatMap((part) => /^(?:-[\w-]+|@)?(\/[^*]*)/.exec(part)?.[1] ?? [])
    .filter((path, at, all) => canHoldSources(path) && all.indexOf(path) === at);
}

/** Lists the absolute paths that a source has in quotes, as in sys.path.append("/home/me/lib"). */
export function pathsInSource(text: string): string[] {
  const quoted = /(["'`])(\/(?:(?!\1).){1,1000})\1/g;
  return Array.from(text.matchAll(quoted), ([, , path]) => path).filter(
    // A lone "/x" is rarely a path, and /home or /tmp would be slow to look through.
    (path) => /^\/[^/]+\/[^/]/.test(path) && canHoldSources(path),
  );
}
