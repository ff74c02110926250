import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findRoot } from "../../problem/workspace.ts";
import { renderDoctor } from "../../report/doctor.ts";
import { removeTree } from "../../store/files.ts";
import { doctor } from "../../workflows/doctor.ts";
import { reported, type Context, type Outcome } from "../context.ts";

/** Needs no workspace, and makes none. */
export async function perform({ where, session }: Context): Promise<Outcome> {
  const borrowed =
    where.root === undefined && findRoot(where) === undefined
      ? mkdtempSync(join(tmpdir(), "judge-doctor-"))
      : undefined;
  try {
    if (borrowed !== undefined) mkdirSync(join(borrowed, "problems"));
    const result = await session(doctor, { root: borrowed ?? where.root });
    return reported(result, renderDoctor);
  } finally {
    if (borrowed !== undefined) removeTree(borrowed);
  }
}
