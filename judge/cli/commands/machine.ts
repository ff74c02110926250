import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatSize } from "../../core/units.ts";
import { ensureRoot } from "../../problem/new-problem.ts";
import { findRoot, openWorkspace } from "../../problem/workspace.ts";
import { renderDoctor } from "../../report/doctor.ts";
import { removeTree } from "../../store/files.ts";
import { emptyCache } from "../../store/upkeep.ts";
import { doctor } from "../../workflows/doctor.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";

/** Needs no workspace, and makes none. */
export async function doctorCommand({ where, session }: Context): Promise<Outcome> {
  const borrowed =
    where.root === undefined && findRoot(where) === undefined
      ? mkdtempSync(join(tmpdir(), "judge-doctor-"))
      : undefined;
  try {
    const result = await session(
      doctor,
      borrowed === undefined ? {} : { root: ensureRoot({ cwd: borrowed, root: borrowed }) },
    );
    return { exitCode: EXIT.ok, document: result, render: (look) => renderDoctor(result, look) };
  } finally {
    if (borrowed !== undefined) removeTree(borrowed);
  }
}

export function cleanCommand({ where }: Context): Outcome {
  const freedBytes = emptyCache(openWorkspace(where).cacheFolder);
  return {
    exitCode: EXIT.ok,
    document: { freedBytes },
    render: () => [`Emptied the cache, which held ${formatSize(freedBytes)}.`],
  };
}
