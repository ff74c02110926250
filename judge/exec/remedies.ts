// Why bubblewrap failed, and what to do about it. docs/reference/safety.md gives the same commands.
import { shellWord } from "../core/shell.ts";

const PROFILE = "/etc/apparmor.d/bwrap";

/** Indented lines are never wrapped, so they can be pasted. */
function step(advice: string, ...commands: string[]): string {
  return [advice, ...commands.map((command) => `  ${command}`)].join("\n");
}

function setting(name: string, value: number): string[] {
  const file = "/etc/sysctl.d/99-user-namespaces.conf";
  return [`echo ${shellWord(`${name}=${value}`)} | sudo tee -a ${file}`, `sudo sysctl -p ${file}`];
}

function allowInAppArmor(bwrap: string): string {
  const profile = `abi <abi/4.0>, profile bwrap "${bwrap}" flags=(unconfined) { userns, }`;
  return step(
    "AppArmor forbids its namespaces, as on Ubuntu 24.04. To allow them to bubblewrap alone:",
    `echo ${shellWord(profile)} | sudo tee ${PROFILE}`,
    `sudo apparmor_parser -r ${PROFILE}`,
  );
}

const IN_CONTAINER = step(
  "A container forbids what it needs by default. If this is one, add to docker run:",
  "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined",
);
const ON_DEBIAN = step(
  "Otherwise the kernel keeps user namespaces for root, as Debian 10 does. To allow them:",
  ...setting("kernel.unprivileged_userns_clone", 1),
);
const RAISE_LIMIT = step(
  "The kernel's limit on user namespaces is 0, or is used up. To raise it:",
  ...setting("user.max_user_namespaces", 15_000),
);
const UPGRADE = step(
  "AppArmor forbids the namespace that an old or setuid bubblewrap needs around it. Put the system's own first on the PATH:",
  "sudo apt install bubblewrap",
  'export PATH="/usr/bin:$PATH"',
);

/** Each remedy goes by what bubblewrap says, or `unshare` before it. The first that fits counts. */
function remediesFor(bwrap: string): [RegExp, string][] {
  return [
    [
      /RTM_NEW(ADDR|LINK): Operation not permitted|(uid map|new namespace failed): Permission denied/,
      allowInAppArmor(bwrap),
    ],
    [/^unshare: .*uid_map/, UPGRADE],
    [/ENOSPC|(namespace|unshare) failed: No space left/, RAISE_LIMIT],
    [/No permissions to creat|unshare failed: Operation not permitted/, `${IN_CONTAINER}\n${ON_DEBIAN}`],
    [
      /(namespace failed|make \/ slave|propagation|mount (proc|tmpfs).*|pivot_root|max_user_namespaces): (Operation not permitted|Permission denied|Read-only)/,
      IN_CONTAINER,
    ],
  ];
}

/** Gives the end of a sentence, without its full stop. `bwrap` is the real path, by which AppArmor knows a program. */
export function explainFailure(stderr: string, bwrap: string): string {
  const said = stderr.split("\n")[0] || "it failed";
  const remedy = remediesFor(bwrap).find(([pattern]) => pattern.test(said))?.[1];
  // Bubblewrap goes on to guess at a cause, which in a container is the wrong one.
  const cause = `bubblewrap does not work here (${remedy ? said.replace(/, likely because.*/, "") : said})`;
  return remedy ? `${cause}.\n${remedy}\nThen check with judge doctor` : cause;
}
