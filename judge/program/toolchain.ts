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
import type { Language } from "./languages.ts";

/** A language's commands as they can be run on this machine. */
export interface Toolchain {
  readonly build: readonly string[] | undefined;
  readonly run: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** What running needs to see in the sandbox. Each path costs time in every run. */
  readonly reads: readonly string[];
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
  const settings = !language.bundled && paths.has(language.run[0]) ? runtimeSettings() : [];
  return {
    build: language.build && resolved(language.build),
    run: resolved(language.run),
    // A compiler looks for its assembler and linker beside itself, or on the PATH.
    env: {
      ...(language.build && { PATH: [...programs.map((path) => dirname(path)), MINIMAL_ENV.PATH].join(":") }),
      ...language.env,
    },
    reads: [...new Set([...programs.flatMap(installationOf), ...settings, ...(language.reads ?? [])])],
    fingerprint: programs.map(programFingerprint).join(),
    program: programs[0],
  };
}
