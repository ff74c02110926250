// This finds where a Python program's modules are. It may work that out while it runs, so only a run can tell.
import { dirname, resolve } from "node:path";
import { mapValues } from "../../../core/collections.ts";
import type { Content } from "../../../core/content.ts";
import type { Limits } from "../../../core/execution.ts";
import { MIB } from "../../../core/units.ts";
import { jobFor, type BuildServices, type Program } from "../../../program/program.ts";
import { startingWith } from "../commands.ts";
import { pythonPath } from "../imports.ts";
import { underScript } from "../scripts.ts";

export interface ImportPath {
  /** The program's own folders come before the standard library, or after it. */
  readonly early: readonly string[];
  readonly late: readonly string[];
  /** This holds the folders of each package that the run loaded. A package may add to them. */
  readonly packages: ReadonlyMap<string, readonly string[]>;
  /** This holds the file of each module that the run loaded, or null for one that comes with the interpreter. */
  readonly loaded: ReadonlyMap<string, string | null>;
  /** The run looked for these modules, and did not find them. */
  readonly missed: ReadonlySet<string>;
}

interface TracedPath {
  readonly early: readonly string[];
  readonly late: readonly string[];
  readonly packages: Readonly<Record<string, readonly string[]>>;
}

/** trace-imports.py writes one of these on each line. */
type TraceLine = TracedPath | { name: string; file: string | null } | { missed: string };

const FOLDER = "imports";
const LIMITS: Limits = { timeMs: 5000, memoryBytes: 1024 * MIB, outputBytes: 64 * MIB };

export async function importPathOf(
  { store, execute, signal }: BuildServices,
  program: Program,
  stdin: Content | undefined,
): Promise<ImportPath> {
  const { language, base = "/", computesImports } = program;
  const loaded = new Map<string, string | null>();
  const missed = new Set<string>();
  let path: TracedPath = { early: [dirname(program.main), ...pythonPath(language)], late: [], packages: {} };
  if (computesImports && startingWith("", language.run)) {
    const traced = underScript(store, program, "trace-imports.py", `trace("${FOLDER}/notes")\n`);
    const { files } = await execute({ ...jobFor(traced, LIMITS), stdin, collect: FOLDER }, signal);
    for (const line of (files.notes && store.text(files.notes).match(/.+\n/g)) || []) {
      const traceLine = JSON.parse(line) as TraceLine;
      if ("name" in traceLine) loaded.set(traceLine.name, traceLine.file && resolve(base, traceLine.file));
      else if ("missed" in traceLine) missed.add(traceLine.missed);
      else path = traceLine;
    }
  }
  const inFull = (folders: readonly string[]): string[] => folders.map((each) => resolve(base, each));
  const packages = new Map(Object.entries(mapValues(path.packages, inFull)));
  return { early: inFull(path.early), late: inFull(path.late), packages, loaded, missed };
}
