// Two guards of the sandbox: a program can make no user namespace, and its scratch folder has a size.
// The second needs the first, since in a namespace of its own a program could mount a folder of any size.

/** The words before bubblewrap, and its flags, that set both guards and mount the scratch folder. */
export type Guards = (scratch: string, bytes: number) => { before: string[]; flags: string[] };

/** Bubblewrap has these flags from 0.8 on, unless it is setuid. */
const byFlags: Guards = (scratch, bytes) => ({
  before: [],
  flags: ["--disable-userns", "--size", String(bytes), "--tmpfs", scratch],
});

const UNSHARE = ["unshare", "--map-root-user", "--mount", "--propagation", "slave"];

/** A folder that every Linux has, and of which a sandbox shows nothing. */
const MOUNT_POINT = "/sys";

/**
 * Does what those flags do, in a user namespace around bubblewrap's. That allows one more, which bubblewrap uses up.
 * A setuid bit has no effect in there. It takes three more programs, and AppArmor may allow bubblewrap alone.
 */
const byOuterNamespace: Guards = (scratch, bytes) => ({
  before: [
    ...UNSHARE,
    "/bin/sh",
    "-c",
    [
      "echo 1 >/proc/sys/user/max_user_namespaces",
      `mount -n -t tmpfs -o nosuid,nodev,mode=755,size=${bytes} tmpfs ${MOUNT_POINT}`,
      'exec "$@"',
    ].join(" && "),
    "sh",
  ],
  flags: ["--uid", `${process.getuid?.()}`, "--gid", `${process.getgid?.()}`, "--bind", MOUNT_POINT, scratch],
});

export const GUARDS = { byFlags, byOuterNamespace };

/** Whether bubblewrap failed because it is too old for those flags, or is setuid. */
export function refusesFlags(stderr: string): boolean {
  return /Unknown option|setuid (mode|use)/.test(stderr);
}
