// This finds the files that a Python program imports.
import type { Language } from "../../program/language.ts";
import { pathPrefixes } from "../../store/paths.ts";

const IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]*(\.*)[ \t]*([^\s;#]*)[ \t]*)?\bimport\b[ \t]*(?:\(((?:[^)#]|#.*)*)|([^;#\n]*))/gm;
const IMPORT_CALL = /\b__import__\(["']([\w.]+)/g;
const MODULE = /^[\p{L}\p{N}_.]+/u;

/** Lists the files that could be a module, or any package on the way to it. */
function filesOf(module: string): string[] {
  return pathPrefixes(module.replaceAll(".", "/"))
    .filter(Boolean)
    .flatMap((path) => [`${path}.py`, `${path}/__init__.py`]);
}

/** Lists the files that a source may import. Any name that it takes from a package may be a module of that. */
export function importedFiles(source: string): string[] {
  const text = source.replaceAll("\\\n", " ");
  const stated = Array.from(text.matchAll(IMPORT)).flatMap(([, dots = "", from, enclosed, plain]) => {
    const names = (enclosed?.replace(/#.*/g, "") ?? plain)
      .split(",")
      .map((name) => MODULE.exec(name.trim())?.[0]);
    const files = names.flatMap((name) => filesOf([from, name].filter(Boolean).join(".")));
    return dots
      ? [...files, "__init__.py"].map((file) => `./${"../".repeat(dots.length - 1)}${file}`)
      : files;
  });
  // A star takes the modules that a package's __all__ lists.
  const listed = /\b__all__\b/.test(text) ? text.matchAll(/["'](\w+)(?=["'])/g) : [];
  return [...stated, ...[...text.matchAll(IMPORT_CALL), ...listed].flatMap(([, name]) => filesOf(name))];
}

export function pythonPath({ env }: Language): string[] {
  return env?.PYTHONPATH?.split(":").filter((folder) => folder.startsWith("/")) ?? [];
}
