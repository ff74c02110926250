import { accessSync, constants, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { KIB } from "../core/units.ts";
import { isFile, isFolder } from "../store/files.ts";
import { isInside } from "../store/paths.ts";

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

/** It changes when the program is upgraded or replaced, without the cost of starting it. */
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

/** What a program prints, run as the user would run it: version managers need their environment. */
export async function askProgram(
  path: string,
  words: readonly string[],
  env: Readonly<Record<string, string>> = {},
): Promise<string | undefined> {
  const { execa } = await import("execa");
  // It starts in the root folder, so that no file of a workspace picks the version.
  const { failed, stdout } = await execa(path, words, {
    cwd: "/",
    env,
    reject: false,
    stdin: "ignore",
    timeout: 30_000,
  });
  return failed ? undefined : stdout.trim();
}

/** What must be visible for a program to run: all of the prefix that it was installed in, unless others share that. */
export function installationOf(path: string): string[] {
  return [...new Set([path, realpathSync.native(path)])].flatMap((program) => {
    const prefix = dirname(dirname(program));
    const isShared =
      [join(homedir(), ".local"), tmpdir(), "/opt"].some((folder) => isInside(prefix, folder)) ||
      isFolder(join(prefix, "problems"));
    return isShared || basename(dirname(program)) !== "bin" || basename(program) === "node"
      ? [program, ...(prefix === "/" ? [] : [join(prefix, "lib")])]
      : [prefix];
  });
}

/** What finds and configures compilers and runtimes. The rest of /etc describes the machine and its users. */
export function runtimeSettings(): string[] {
  return readdirSync("/etc")
    .filter((name) => /^(alternatives|java(-.*)?)$/.test(name))
    .map((name) => `/etc/${name}`);
}
