// Lays a Go program out as `go build` wants it, and builds it with the shared standard library.
import { basename, dirname, join, relative } from "node:path";
import type { Content } from "../../core/content.ts";
import { LIBRARY_PART, type Job } from "../../core/execution.ts";
import type { Make } from "../../program/abilities/building.ts";
import { AS_BUILD, runCompiler } from "../../program/compile.ts";
import type { Language } from "../../program/language.ts";
import { CompileError, OUTPUT_FOLDER } from "../../program/program.ts";
import { readText } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import { commonFolder, isInside } from "../../store/paths.ts";
import {
  BUILD_ENV,
  BUILD_SCRIPT,
  LIBRARY_SCRIPT,
  LIMITS_FILE,
  OLDEST_MINOR,
  SPARE_GO_MOD,
} from "./commands.ts";
import { gatherGoFiles, type GoFiles } from "./gather.ts";
import { failureOf } from "./messages.ts";
import { nameOfCopy, SOURCE_FOLDER } from "./names.ts";
import { GO_MOD } from "./packages.ts";
import { readSource } from "./syntax.ts";

/** To Go these stand for many packages, or for ones that no program may import. */
const NO_PACKAGE = /^(all|std|tool|work|main|builtin)$|(^|\/)(cmd|internal|vendor|testdata)(\/|$)/;

function standardAmong(imports: readonly string[]): string[] {
  return [...new Set(imports)].filter((path) => LIBRARY_PART.test(path) && !NO_PACKAGE.test(path)).toSorted();
}

/** Go's own messages for these name the judge's file, or none. */
function refuseNonProgram(
  { own, sourceOf }: GoFiles,
  shown: (file: string) => string,
  hasCgo: boolean,
): void {
  const { packageName = "main", packageLine } = sourceOf(own[0]);
  if (packageName !== "main")
    throw new CompileError(
      `${shown(own[0])}:${packageLine}: A program must be in package main, and this is in package ${packageName}.`,
    );
  const callsC = hasCgo ? undefined : own.find((file) => sourceOf(file).imports.includes("C"));
  if (callsC) throw new CompileError(`${shown(callsC)}: It imports "C", and the judge builds without cgo.`);
}

/** The folder, as for `go run .`; or its files, as for `go run a.go b.go`, where only that can build it. */
function targetsOf({ own, modules, sourceOf }: GoFiles, isLoneFile: boolean): string[] {
  const [main] = own;
  const hasImportPath =
    modules.length === 0 || /^[\w.~/-]*$/.test(relative(modules[0].folder, dirname(main)));
  if (!isLoneFile && hasImportPath && !sourceOf(main).isConstrained) return ["."];
  return [LIMITS_FILE, ...own.map((file) => basename(nameOfCopy(file, file === main))).toSorted()];
}

/** ONLINE_JUDGE would give solutions and checkers a library each, and only a run has values for placeholders. */
function buildEnvOf({ env = {} }: Language): Record<string, string> {
  const own = Object.entries(env).filter(
    ([name, value]) => name !== "ONLINE_JUDGE" && !/\{\w+\}/.test(value),
  );
  return { ...BUILD_ENV, ...Object.fromEntries(own) };
}

export const buildGo: Make = async (request, entry, guard, services) => {
  const { store, workspace } = services;
  const { path, root = workspace.root, isProject } = request;
  const { language, main } = entry;
  const files = gatherGoFiles(request, entry, root, guard);
  const { own, imported, data, modules, textOf, sourceOf } = files;
  const code = [...own, ...imported];
  const manifests = modules.map(({ folder }) => join(folder, GO_MOD));
  const top = commonFolder([...code, ...data, ...manifests]);
  const home = isProject ? path : isInside(store.folder, path) && !request.root ? top : root;
  const base = isInside(home, top) ? home : top;
  const shown = (file: string): string => relative(base, file);
  const env = buildEnvOf(language);
  refuseNonProgram(files, shown, env.CGO_ENABLED === "1");

  const limits = readText(assetPath("limits.go"));
  const folder = dirname(main);
  const copies: (readonly [string, Content])[] = [
    ...data.map((file) => [file, store.putFile(file)] as const),
    ...code.map((file) => [nameOfCopy(file, file === main), store.putText(textOf(file))] as const),
    ...modules.map(({ offline }, at) => [manifests[at], store.putText(offline)] as const),
    [join(folder, LIMITS_FILE), store.putText(limits)],
  ];
  // This only marks the top of the module. The script gives Go another to read.
  if (modules.length === 0) copies.push([join(folder, GO_MOD), store.putText("")]);
  const minor = Math.max(OLDEST_MINOR, ...modules.map((each) => each.minor));
  const { build = [] } = language;
  const inside = join(SOURCE_FOLDER, shown(folder));
  const job: Job = {
    toolchain: language.id,
    command: [
      ["/bin/sh", "-c", BUILD_SCRIPT, "sh", String(minor), inside, ...build],
      modules.length > 0 ? [] : ["-modfile", relative(inside, SPARE_GO_MOD)],
      ["-o", relative(inside, join(OUTPUT_FOLDER, "main")), ...targetsOf(files, path === main)],
    ].flat(),
    env,
    fingerprint: (await services.toolchains(language.id)).fingerprint,
    files: Object.fromEntries(copies.map(([file, content]) => [join(SOURCE_FOLDER, shown(file)), content])),
    library: {
      command: ["/bin/sh", "-c", LIBRARY_SCRIPT, "sh", ...build],
      env,
      parts: standardAmong([readSource(limits), ...code.map(sourceOf)].flatMap(({ imports }) => imports)),
    },
    ...AS_BUILD,
  };
  const made = await runCompiler(services, job);
  const refusals = [...files.refusals.values()];
  if (typeof made === "string") throw failureOf(made, { folder: shown(folder), minor, refusals });
  // A lone file that imports nothing of its module is exported by itself.
  const isAlone = code.length === 1 && !isInside(path, manifests[0] ?? "/");
  return {
    main: shown(main),
    base,
    sources: [...code, ...data, ...(isAlone ? [] : manifests)],
    texts: code.map(textOf),
    computesImports: false,
    files: made.files,
    recipe: { job, made: Object.keys(made.files) },
  };
};
