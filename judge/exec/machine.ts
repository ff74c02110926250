import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { KIB } from "../core/units.ts";
import { isFile } from "../store/files.ts";

/** All the environment that a run gets. Variables such as NODE_OPTIONS would change it, or slow its start. */
export const MINIMAL_ENV: Readonly<Record<string, string>> = {
  PATH: "/usr/local/bin:/usr/bin:/bin",
  LANG: "C.UTF-8",
};

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** The absolute path of a program on the user's PATH. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

/** Changes when the program is upgraded or replaced, without the cost of starting it. */
export function programFingerprint(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${realpathSync.native(path)} ${size} ${mtimeMs}`;
}

let ceiling: number | undefined;

/** The most stack that a process can be given here. */
export function stackCeiling(): number {
  if (process.platform === "darwin") return 65_520 * KIB;
  if (ceiling === undefined) {
    const limits = isFile("/proc/self/limits") ? readFileSync("/proc/self/limits", "latin1") : "";
    ceiling = Number(/^Max stack size\s+\S+\s+(\d+)/m.exec(limits)?.[1] ?? Infinity);
  }
  return ceiling;
}
