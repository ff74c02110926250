import { dirname } from "node:path";
import { memoised } from "../core/collections.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Toolchain, Toolchains } from "../exec/local-job.ts";
import {
  findProgram,
  installationOf,
  MINIMAL_ENV,
  programFingerprint,
  runtimeSettings,
} from "../exec/machine.ts";
import { hashValue } from "../store/hash.ts";
import { stampOf } from "../store/stamp.ts";
import type { Located } from "./abilities/locating.ts";
import { formsOf, languageOf, THIS_NODE, toolchainName, type Language } from "./language.ts";
import { pathsInSettings } from "./named-paths.ts";
import { withToolLanguages } from "./tool-languages.ts";

const SYSTEM_PATH = MINIMAL_ENV.PATH.split(":");

async function locate(name: string, language: Language): Promise<Located | undefined> {
  if (name === THIS_NODE) return { path: process.execPath };
  const path = findProgram(name);
  const locator = language.locate?.[name];
  return path === undefined ? undefined : locator ? locator(path) : { path };
}

function notInstalled({ name, install }: Language, program: string): JudgeFailure {
  return new JudgeFailure(
    `${name} needs ${program}, which is not installed.${install ? `\nOn Debian or Ubuntu: ${install}` : ""}`,
  );
}

function programsOf({ build, run }: Language): string[] {
  return [...new Set(build ? [build[0], run[0]] : [run[0]])].filter((name) => !name.includes("{"));
}

function languagesUsedBy({ uses }: Language, languages: readonly Language[]): readonly Language[] {
  return uses === "any" ? languages : [(uses && languageOf(`main${uses}`, languages)) ?? []].flat();
}

/** Those with a locator come first, since they may bring the others. */
async function locateAll(names: readonly string[], language: Language): Promise<Map<string, Located>> {
  const located = new Map<string, Located>();
  for (const name of [...names.filter((each) => language.locate?.[each]), ...names]) {
    const found = located.get(name) ?? (await locate(name, language));
    if (!found) throw notInstalled(language, name);
    located.set(name, found);
    for (const [other, path] of Object.entries(found.beside ?? {})) located.set(other, { path });
  }
  return located;
}

async function toolchainOf(
  language: Language,
  languages: readonly Language[],
  toolchains: Toolchains,
): Promise<Toolchain> {
  const { build, run, needsOneOf = [], hashing } = language;
  const called = needsOneOf.length > 0 ? [needsOneOf.find(findProgram) ?? needsOneOf[0]] : [];
  const located = await locateAll(
    [...called, ...programsOf(language), ...(language.programs ?? [])],
    language,
  );
  const programs = new Map(Array.from(located, ([name, { path }]) => [name, path]));
  const found = [...located.values()];
  const others = (
    await Promise.allSettled(
      languagesUsedBy(language, languages).flatMap(formsOf).map(toolchainName).map(toolchains),
    )
  ).flatMap((other) => (other.status === "fulfilled" ? other.value : []));
  const paths = [...programs.values()];
  const folders = [
    ...paths.slice(0, called.length),
    // A system folder comes last anyway. Here it would hide the programs of the languages after it.
    ...others
      .flatMap((other) => [...other.programs.values()])
      .filter((path) => !SYSTEM_PATH.includes(dirname(path))),
    ...paths,
  ].map((path) => dirname(path));
  const settings = run[0] !== THIS_NODE && programs.has(run[0]) ? runtimeSettings() : [];
  const reads = [
    found.flatMap((each) => each.reads ?? installationOf(each.path)),
    settings,
    language.reads ?? [],
    ...others.map((other) => other.reads),
  ];
  return {
    programs,
    hashing,
    env: {
      // A compiler looks for its assembler and linker beside itself, or on the PATH.
      ...(build && { PATH: [...folders, MINIMAL_ENV.PATH].join(":") }),
      ...Object.fromEntries(found.flatMap(({ env = {} }) => Object.entries(env))),
    },
    reads: [...new Set(reads.flat())],
    fingerprint: hashValue([
      found.map(({ path, version = "" }) => programFingerprint(path) + version),
      stampOf(pathsInSettings(language)).hash,
      language.reads,
      others.map(({ fingerprint }) => fingerprint),
    ]),
  };
}

/** Looks for each toolchain once. */
export function toolchainsOf(languages: readonly Language[]): Toolchains {
  const all = withToolLanguages(languages);
  const toolchains: Toolchains = memoised((name) =>
    toolchainOf(all.filter((language) => toolchainName(language) === name)[0], languages, toolchains),
  );
  return toolchains;
}

/** Gives the language under the first of its toolchains that is there. With none, it throws what the last one lacks. */
export async function installedForm(
  language: Language,
  toolchains: Toolchains,
): Promise<{ language: Language; toolchain: Toolchain }> {
  try {
    return { language, toolchain: await toolchains(toolchainName(language)) };
  } catch (error) {
    const next = formsOf(language).at(1);
    if (next && error instanceof JudgeFailure) return installedForm(next, toolchains);
    throw error;
  }
}

/** Adds these flags to the command, if it starts with a program that is known to take them. */
export function afterProgram(
  { onlineJudge }: Language,
  command: readonly string[],
  flags: readonly string[],
): string[] {
  const at = command.slice(0, 2).findIndex((word) => onlineJudge?.after.test(word));
  return command.toSpliced(at + 1, 0, ...(at >= 0 ? flags : []));
}

/**
 * Puts a language's flags in its commands. Solutions are also told that they run on a judge. A problem's own programs
 * are not, since their cases must keep their bytes.
 */
export function withFlags(language: Language, isSolution: boolean): Language {
  const { build, run, plainRun, flags = [], env, onlineJudge } = language;
  const told = isSolution && onlineJudge ? [onlineJudge.flag] : [];
  const whole = (command: readonly string[]): string[] =>
    afterProgram(
      language,
      command.flatMap((word) => (word === "{flags}" ? flags : word)),
      told,
    );
  return {
    ...language,
    build: build && whole(build),
    run: whole(run),
    plainRun: plainRun && whole(plainRun),
    env: { ...(isSolution && { ONLINE_JUDGE: "1" }), ...env },
  };
}

/**
 * Says what a worker must have to run a language as it is set up here. Two that differ in their programs are not alike.
 */
export function needOf(language: Language): { key: string; name: string } {
  const programs = [...(language.programs ?? []), ...programsOf(language)].filter(
    (program) => program !== THIS_NODE && !program.startsWith("/bin/"),
  );
  return {
    key: [toolchainName(language), ...programs].join(" "),
    name: programs.length > 0 ? `${language.name} (${programs.join(", ")})` : language.name,
  };
}
