// <bits/stdc++.h> takes most of a contest program's build, so it is precompiled once for each compiler and its flags.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { LoneBuild, Precompiled, Precompiler } from "../../program/abilities/building.ts";
import { listedReads } from "../../program/listed-reads.ts";
import type { BuildServices } from "../../program/program.ts";
import { hashValue } from "../../store/hash.ts";
import { stampOf } from "../../store/stamp.ts";

const HEADER = "bits/stdc++.h";
/** What stands before the include, such as a pragma or a macro, would not apply to a header that is compiled already. */
const INCLUDED_FIRST = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/;
const SOURCE = "precompiled.h";

function mayUsePrecompiled([compiler]: readonly string[], source: string): boolean {
  return /(^|[/-])g\+\+(-[\d.]+)?$/.test(compiler) && INCLUDED_FIRST.test(source);
}

async function precompiledHeader(
  { store, execute, signal, sandboxed }: BuildServices,
  { command, source, staged, jobFor }: LoneBuild,
  makes: boolean,
): Promise<Precompiled | undefined> {
  if (!mayUsePrecompiled(command, source)) return undefined;
  const job = jobFor(["-x", "c++-header", SOURCE], { [SOURCE]: store.putText(`#include <${HEADER}>\n`) });
  const key = ["precompiled", job, sandboxed];
  const folder = join(store.folder, "builds", hashValue(key));
  // It is too large to hash before each use.
  const stamp = (reads: readonly string[] = []): string => stampOf([folder, ...reads]).hash;
  let known = store.recall(key) as { reads?: readonly string[]; stamp: string } | undefined;
  if (known?.stamp !== stamp(known?.reads)) {
    if (!makes) return undefined;
    const run = await execute({ ...job, cache: "bypass" }, signal);
    const { reads, files } = listedReads(run.files, store);
    const isMade = run.exitCode === 0 && files.main && files.main.inline === undefined;
    if (isMade) {
      mkdirSync(join(folder, "bits"), { recursive: true });
      // This serves a second include, and a compiler that finds that it cannot use the precompiled file.
      writeFileSync(join(folder, HEADER), `#include_next <${HEADER}>\n`);
      renameSync(store.pathOf(files.main), join(folder, `${HEADER}.gch`));
    }
    known = isMade ? { reads, stamp: stamp(reads) } : { stamp: stamp() };
    store.remember(key, known);
  }
  const names = new Set(staged.map((name) => basename(name)));
  // A file of the program's would stand in for a standard header of its name.
  return known?.reads?.every((path) => !names.has(basename(path)))
    ? { folder, flags: ["-isystem", folder], reads: known.reads }
    : undefined;
}

export const PRECOMPILER: Precompiler = { subject: `<${HEADER}>`, find: precompiledHeader };
