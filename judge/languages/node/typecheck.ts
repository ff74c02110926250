import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { JudgeFailure } from "../../core/errors.ts";
import { KIT } from "../../core/kit-name.ts";
import { GIB, MIB } from "../../core/units.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { DRIVER } from "../../program/abilities/driver.ts";
import { THIS_NODE } from "../../program/language.ts";
import { CompileError, type BuildServices, type Program } from "../../program/program.ts";
import { inlineContent } from "../../store/content.ts";
import { assetPath, modulesFolderOf, packageFolder } from "../../store/package-files.ts";
import { DRIVER_TYPES } from "./driver/driver.ts";

const MOST_LINES = 12;

/**
 * Types are checked as contest sites do it: with Node's types, and without `strict`, under which most contest code
 * fails.
 */
function configFor(program: Program, path: string): string {
  const compilerOptions = {
    noEmit: true,
    strict: false,
    skipLibCheck: true,
    target: "esnext",
    lib: ["esnext"],
    module: "preserve",
    moduleDetection: "force",
    allowImportingTsExtensions: true,
    allowJs: true,
    resolveJsonModule: program.sources.some((source) => source.endsWith(".json")),
    types: ["node"],
    typeRoots: [dirname(packageFolder("@types/node"))],
    paths: { [KIT]: [assetPath("types/kit/index.d.ts")] },
  };
  return JSON.stringify({ compilerOptions, files: [path, ...(program.start ? [`${DRIVER}.d.ts`] : [])] });
}

/**
 * The checker must see itself, what the build read, and the shared code from which only types may have been imported.
 */
function readsOf(program: Program, path: string, { root }: Workspace): string[] {
  const inside = (folder: string, wanted: RegExp): string[] =>
    readdirSync(folder)
      .filter((name) => wanted.test(name))
      .map((name) => join(folder, name));
  const shared = [...inside(dirname(path), /^_/), ...inside(root, /^(?!\.|(cases|problems|solutions)$)/)];
  const packages = ["typescript", "@types/node"].map(modulesFolderOf);
  return [...packages, assetPath("types"), ...program.sources, ...shared];
}

/** Throws the program's type errors, if it has any. */
export async function checkTypes(
  program: Program,
  path: string,
  { workspace, store, execute, signal }: BuildServices,
): Promise<void> {
  const run = await execute(
    {
      toolchain: program.language.id,
      command: [THIS_NODE, join(packageFolder("typescript"), "bin", "tsc"), "--pretty", "false"],
      limits: { timeMs: 60_000, memoryBytes: 4 * GIB, outputBytes: 16 * MIB },
      stackBytes: 8 * MIB,
      hostPaths: readsOf(program, path, workspace),
      files: {
        "tsconfig.json": inlineContent(configFor(program, path)),
        [`${DRIVER}.d.ts`]: inlineContent(DRIVER_TYPES),
      },
      // Files that are imported only for their types are in no build, so a cached check could be stale.
      cache: "bypass",
    },
    signal,
  );
  if (run.exitCode === 0) return;
  // tsc names files from its working folder, which is gone; what follows the last ../ still finds them.
  const errors = store
    .text(run.stdout, MIB)
    .replace(/^(?:\.\.\/)*(.+?)\((\d+),(\d+)\): error /gm, (_whole, file: string, line, column) => {
      const source =
        program.sources.find((known) => known.endsWith(`/${file}`)) ?? resolve(workspace.root, file);
      return `${workspace.show(source)}:${line}:${column}: `;
    });
  if (!/TS\d+/.test(errors)) throw new JudgeFailure(`The type checker failed.\n${run.stderr}`);
  throw new CompileError(errors.trimEnd().split("\n").slice(0, MOST_LINES).join("\n"));
}
