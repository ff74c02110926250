import { realpathSync } from "node:fs";
import { join } from "node:path";
import { askProgram } from "../../exec/machine.ts";
import type { Locator } from "../../program/abilities/locating.ts";
import { isFile, isFolder } from "../../store/files.ts";

/** Asking must download no other version, and Go has no other switch for the telemetry that it keeps in the home. */
const QUIET = ["GOTOOLCHAIN=local", "TEST_TELEMETRY_DIR=/dev/null"];

/** Only a version manager's stand-in is asked where Go is. The real program lies in bin/, beside the library's sources. */
export const locateGo: Locator = async (found) => {
  const around = join(realpathSync.native(found), "../..");
  const root = isFolder(join(around, "src/runtime"))
    ? around
    : await askProgram("/usr/bin/env", [...QUIET, found, "env", "GOROOT"]);
  if (!root) return undefined;
  const path = join(root, "bin/go");
  return isFile(path) ? { path, reads: [root] } : undefined;
};
