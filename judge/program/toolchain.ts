import { dirname, join } from "node:path";
import {
  askProgram,
  findProgram,
  installationOf,
  MINIMAL_ENV,
  programFingerprint,
  runtimeSettings,
} from "../exec/machine.ts";
import { isFile } from "../store/files.ts";
import { stampOf } from "../store/stamp.ts";
import type { Language } from "./languages.ts";
import { pathsInSettings } from "./named-paths.ts";

/** A language's commands as they can be run on this machine. */
export interface Toolchain {
  readonly build: readonly string[] | undefined;
  readonly run: readonly string[];
  readonly plainRun: readonly string[] | undefined;
  readonly flags: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** What running needs to see in the sandbox. Each path costs time in every run. */
  readonly reads: readonly string[];
  /** Changes with the programs, and with every file that the language's settings name. */
  readonly fingerprint: string;
  /** The compiler, or else the runtime. */
  readonly program: string | undefined;
}

async function locate(name: string, { locate: way }: Language): Promise<string | undefined> {
  const found = findProgram(name);
  if (found === undefined || way?.program !== name || /^\/(usr\/)?bin\//.test(found)) return found;
  const real = join((await askProgram(found, way.words)) ?? "/", way.below ?? "");
  return isFile(real) ? real : undefined;
}

/** The toolchain, or a message that names what is missing and how to get it. */
export async function toolchainOf(language: Language): Promise<Toolchain | { readonly missing: string }> {
  const names = [...new Set([language.build?.[0] ?? "{", language.run[0]])].filter(
    (name) => !name.includes("{"),
  );
  const paths = new Map<string, string>();
  for (const name of names) {
    const path = await locate(name, language);
    if (path === undefined) {
      return {
        missing: `${language.name} needs ${name}, which is not installed.${language.install ? `\nOn Debian or Ubuntu: ${language.install}` : ""}`,
      };
    }
    paths.set(name, path);
  }
  const resolved = ([name, ...words]: readonly string[]): string[] =>
    [paths.get(name) ?? name, ...words].flatMap((word) =>
      word === "{flags}" ? (language.flags ?? []) : [word],
    );
  const programs = [...paths.values()];
  const settings = !language.runsOnNode && paths.has(language.run[0]) ? runtimeSettings() : [];
  return {
    build: language.build && resolved(language.build),
    run: resolved(language.run),
    plainRun: language.plainRun && resolved(language.plainRun),
    flags: language.flags ?? [],
    // A compiler looks for its assembler and linker beside itself, or on the PATH.
    env: {
      ...(language.build && { PATH: [...programs.map((path) => dirname(path)), MINIMAL_ENV.PATH].join(":") }),
      ...language.env,
    },
    reads: [...new Set([...programs.flatMap(installationOf), ...settings, ...(language.reads ?? [])])],
    fingerprint: [...programs.map(programFingerprint), stampOf(pathsInSettings(language)).hash].join(),
    program: programs[0],
  };
}

/** Solutions are told that they run on a judge. A problem's own programs are not: their cases must keep their bytes. */
export function markedAsJudged(
  toolchain: Toolchain,
  { onlineJudge }: Language,
  isSolution: boolean,
): Toolchain {
  if (!isSolution) return toolchain;
  const marked = (words: readonly string[]): readonly string[] => {
    const at = words.slice(0, 2).findIndex((word) => onlineJudge?.after.test(word));
    return onlineJudge && at >= 0 ? words.toSpliced(at + 1, 0, onlineJudge.flag) : words;
  };
  const { build, run, env } = toolchain;
  return {
    ...toolchain,
    build: build && marked(build),
    run: marked(run),
    env: { ONLINE_JUDGE: "1", ...env },
  };
}
