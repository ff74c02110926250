import { dirname, join } from "node:path";
import { memoised } from "../core/collections.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Toolchain, Toolchains } from "../exec/local-job.ts";
import {
  askProgram,
  findProgram,
  installationOf,
  MINIMAL_ENV,
  programFingerprint,
  runtimeSettings,
} from "../exec/machine.ts";
import { isFile } from "../store/files.ts";
import { hashValue } from "../store/hash.ts";
import { stampOf } from "../store/stamp.ts";
import { THIS_NODE, type Language } from "./languages.ts";
import { pathsInSettings } from "./named-paths.ts";

async function locate(name: string, { locate: way }: Language): Promise<string | undefined> {
  if (name === THIS_NODE) return process.execPath;
  const found = findProgram(name);
  if (found === undefined || way?.program !== name || /^\/(usr\/)?bin\//.test(found)) return found;
  const real = join((await askProgram(found, way.words)) ?? "/", way.below ?? "");
  return isFile(real) ? real : undefined;
}

async function toolchainOf(language: Language): Promise<Toolchain> {
  const { build, run, runsOnNode, install } = language;
  const names = (build ? [build[0], run[0]] : [run[0]]).filter((name) => !name.includes("{"));
  const programs = new Map<string, string>();
  for (const name of new Set(runsOnNode ? [...names, THIS_NODE] : names)) {
    const path = await locate(name, language);
    if (path === undefined)
      throw new JudgeFailure(
        `${language.name} needs ${name}, which is not installed.${install ? `\nOn Debian or Ubuntu: ${install}` : ""}`,
      );
    programs.set(name, path);
  }
  const paths = [...programs.values()];
  const settings = !runsOnNode && programs.has(run[0]) ? runtimeSettings() : [];
  return {
    programs,
    // A compiler looks for its assembler and linker beside itself, or on the PATH.
    env: build ? { PATH: [...paths.map((path) => dirname(path)), MINIMAL_ENV.PATH].join(":") } : {},
    reads: [...new Set([...paths.flatMap(installationOf), ...settings, ...(language.reads ?? [])])],
    fingerprint: hashValue([
      paths.map(programFingerprint),
      stampOf(pathsInSettings(language)).hash,
      language.reads,
    ]),
  };
}

/** Looks for each toolchain once. */
export function toolchainsOf(languages: readonly Language[]): Toolchains {
  return memoised((id) => toolchainOf(languages.filter((language) => language.id === id)[0]));
}

/**
 * The language with its flags in its commands. Solutions are also told that they run on a judge. A problem's own
 * programs are not: their cases must keep their bytes.
 */
export function withFlags(language: Language, isSolution: boolean): Language {
  const { build, run, plainRun, flags = [], env, onlineJudge } = language;
  const whole = (command: readonly string[]): string[] => {
    const words = command.flatMap((word) => (word === "{flags}" ? flags : word));
    const at = words.slice(0, 2).findIndex((word) => onlineJudge?.after.test(word));
    return isSolution && onlineJudge && at >= 0 ? words.toSpliced(at + 1, 0, onlineJudge.flag) : words;
  };
  return {
    ...language,
    build: build && whole(build),
    run: whole(run),
    plainRun: plainRun && whole(plainRun),
    env: { ...(isSolution && { ONLINE_JUDGE: "1" }), ...env },
  };
}
