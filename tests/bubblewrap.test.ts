// Each way in which bubblewrap can fail has its remedy. long/bubblewrap.test.ts starts it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { explainFailure } from "../judge/exec/remedies.ts";
import { REPOSITORY } from "./support.ts";

describe("where bubblewrap is forbidden", () => {
  const APPARMOR = "apparmor_parser";
  const DOCKER = "systempaths=unconfined";
  const DEBIAN = "unprivileged_userns_clone=1";
  const LIMIT = "max_user_namespaces=";
  const UPGRADE = "apt install";
  const LOOPBACK = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";
  const GUESS = ", likely because the kernel does not allow non-privileged user namespaces.";
  const manual = readFileSync(join(REPOSITORY, "docs/reference/safety.md"), "utf8").split("\n");

  test.for([
    [LOOPBACK, [APPARMOR]],
    ["bwrap: setting up uid map: Permission denied", [APPARMOR]],
    ["bwrap: Creating new namespace failed: Permission denied", [APPARMOR]],
    ["unshare: write failed /proc/self/uid_map: Operation not permitted", [UPGRADE]],
    [`bwrap: No permissions to create a new namespace${GUESS}`, [DOCKER, DEBIAN]],
    [`bwrap: No permissions to creating new namespace${GUESS}`, [DOCKER, DEBIAN]],
    ["unshare: unshare failed: Operation not permitted", [DOCKER, DEBIAN]],
    ["bwrap: Creating new namespace failed: Operation not permitted", [DOCKER]],
    ["bwrap: Failed to make / slave: Permission denied", [DOCKER]],
    ["bwrap: pivot_root: Operation not permitted", [DOCKER]],
    ["bwrap: Can't mount proc on /newroot/proc: Operation not permitted", [DOCKER]],
    ["bwrap: cannot open /proc/sys/user/max_user_namespaces: Read-only file system", [DOCKER]],
    ["sh: 1: cannot create /proc/sys/user/max_user_namespaces: Read-only file system", [DOCKER]],
    ["unshare: cannot change root filesystem propagation: Permission denied", [DOCKER]],
    [
      "bwrap: Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces exceeded (ENOSPC)",
      [LIMIT],
    ],
    ["unshare: unshare failed: No space left on device", [LIMIT]],
    ["bwrap: pivot_root: Invalid argument", []],
  ] as const)("%s gets its remedy, as the manual has it", ([said, remedies]) => {
    const reason = explainFailure(`${said}\n`, "/usr/bin/bwrap");
    expect(reason).toContain(`(${said.replace(GUESS, "")})`);
    expect([APPARMOR, DOCKER, DEBIAN, LIMIT, UPGRADE].filter((mark) => reason.includes(mark))).toEqual(
      remedies,
    );
    for (const command of reason.match(/(?<=^ {2}).*/gm) ?? []) expect(manual).toContain(command);
  });
});
