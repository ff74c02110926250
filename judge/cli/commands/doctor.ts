import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findRoot } from "../../problem/workspace.ts";
import { renderDoctor } from "../../report/doctor.ts";
import { removeTree } from "../../store/files.ts";
import { doctor } from "../../workflows/doctor.ts";
import { queueOf, reported, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";

/** It needs no workspace, and makes none. */
export async function perform(
  { where, session }: Context,
  flags: CommonFlags & { queue?: string },
): Promise<CommandOutcome> {
  const temporary =
    where.root === undefined && findRoot(where) === undefined
      ? mkdtempSync(join(tmpdir(), "judge-doctor-"))
      : undefined;
  try {
    if (temporary !== undefined) mkdirSync(join(temporary, "problems"));
    const result = await session((services) => doctor(services, queueOf(flags)), {
      root: temporary ?? where.root,
    });
    return reported(result, renderDoctor);
  } finally {
    if (temporary !== undefined) removeTree(temporary);
  }
}
