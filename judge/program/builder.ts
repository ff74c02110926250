import { extname } from "node:path";
import { UnmarkedUtf16 } from "../core/clean-text.ts";
import { memoised } from "../core/collections.ts";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import { listNames } from "../core/names.ts";
import type { Ruling } from "../core/verdict.ts";
import { fileTree } from "../store/content.ts";
import { readText } from "../store/files.ts";
import { hashValue } from "../store/hash.ts";
import { displayPath } from "../store/paths.ts";
import { stampOf } from "../store/stamp.ts";
import { noDriver } from "./abilities/driver.ts";
import { compile } from "./compile.ts";
import { readGuardFor } from "./confinement.ts";
import { entryAt, toolEntryAt, type Entry } from "./entry.ts";
import { pathsInSource } from "./named-paths.ts";
import { CompileError, type Build, type BuildRequest, type BuildServices, type Compiled } from "./program.ts";
import { installedForm, withFlags } from "./toolchain.ts";

export type Builder = (request: BuildRequest) => Promise<Build>;

/** A problem's own program starts at the first file that it could, since its cases must stay as they are. */
function entryOf(
  { workspace, languages }: BuildServices,
  { path, role = "solution", scripts }: BuildRequest,
): Entry {
  const name = workspace.show(path);
  const isSolution = role === "solution";
  const entry = isSolution ? entryAt(path, languages) : toolEntryAt(path, languages, scripts);
  if (!entry)
    throw new JudgeFailure(
      `${name} is in no language that the judge knows.\nA language can be added in judge.yaml.`,
    );
  if (entry.starts.length === 1 || !isSolution) return entry;
  throw new UsageError(
    `This folder holds several programs, and none is its main one: ${listNames(entry.starts.map((file) => displayPath(path, file)))}.\n` +
      `A folder is one program. Move them out of it, or rename its starting file to main${extname(entry.main)}.`,
    { file: name },
  );
}

/** Turns a build's error into a verdict. It throws again what is no fault of the program or of its compiler. */
function rulingOn(error: unknown, { workspace }: BuildServices): Ruling {
  if (error instanceof CompileError) return { verdict: "CE", message: error.message };
  if (error instanceof JudgeFailure) return { verdict: "JE", message: error.message };
  if (error instanceof UnmarkedUtf16)
    return { verdict: "CE", message: `${workspace.show(error.file ?? "")}: ${error.message}` };
  throw error;
}

/** Builds each program at most once. A compiler that is missing or broken is a JE for that program alone. */
export function builder(services: BuildServices): Builder {
  const { workspace, store, languages } = services;

  async function build(request: BuildRequest): Promise<Build> {
    const { path, root = workspace.root, role = "solution" } = request;
    const entry = entryOf(services, request);
    const { language: form, toolchain } = await installedForm(entry.language, services.toolchains);
    const language = withFlags(form, role === "solution");
    const guard = services.sandboxed ? readGuardFor(path, root, languages) : undefined;
    if (request.signature && !language.driver) throw new CompileError(noDriver(language, languages));
    const { make = compile, fallback, pipes, typecheck, mainWithoutStatus } = language;
    const isPlanned = request.isProject
      ? language.build
      : language.plansEveryFolder && entry.files.length > 1;
    const attempt = async (asked: BuildRequest): Promise<Compiled> => {
      const makeFrom = (planned: Entry): Promise<Compiled> => make(asked, planned, guard, services);
      if (!isPlanned) return makeFrom({ ...entry, language });
      const { buildProject } = await import("./projects/index.ts");
      return buildProject(path, { ...entry, language }, languages, makeFrom);
    };
    const compiled = await (fallback ? fallback(request, entry, attempt) : attempt(request));
    const { files, links, recipe, texts, stamp, settings, ...built } = compiled;
    // Outside the sandbox such a program may load anything, so no later command may use its runs.
    const unknown = built.computesImports && !services.sandboxed && Math.random();
    const named = stampOf(texts.flatMap(pathsInSource)).hash;
    const program = {
      ...built,
      name: workspace.show(path),
      language: { ...language, ...settings },
      tree: { ...fileTree(files, links), recipe },
      textOf: (file: string) => store.text(files[file]),
      fingerprint: hashValue([toolchain.fingerprint, stamp, named, unknown]),
      mentionsDev: texts.some((text) => /\bdev\b/.test(text)),
      mayLoseOutput: pipes !== undefined && texts.some(pipes.mayLoseOutput),
      ...(mainWithoutStatus &&
        texts.some((text) => mainWithoutStatus.test(text)) && {
          withStatus: () => buildWithStatus(request, built.sources, mainWithoutStatus),
        }),
    };
    if (request.typecheck && typecheck) await (await typecheck())(program, entry.main, services);
    return { program };
  }

  async function buildWithStatus(
    request: BuildRequest,
    sources: readonly string[],
    main: RegExp,
  ): Promise<Build> {
    const { givenStatus } = await import("./give-status.ts");
    const texts = sources.map((path) => [path, request.edited?.[path] ?? readText(path)] as const);
    const edited = givenStatus(Object.fromEntries(texts.filter(([, text]) => main.test(text))), main);
    return buildOnce({ ...request, edited: { ...request.edited, ...edited } });
  }

  const buildOnce: Builder = memoised(
    (request: BuildRequest) =>
      build(request).catch((error: unknown) => ({
        failure: rulingOn(error, services),
        ...(error instanceof CompileError && { log: error.log }),
      })),
    ({
      path,
      edited,
      role = "solution",
      typecheck = false,
      signature,
      flags,
      scripts = false,
      cppFallback,
    }) => JSON.stringify([path, edited, role, scripts, typecheck, signature, flags, cppFallback]),
  );
  return buildOnce;
}
