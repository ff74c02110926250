import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { memoised } from "../core/collections.ts";
import { LIBRARY_FOLDER } from "../core/execution.ts";
import { GIB, MIB } from "../core/units.ts";
import { isInside } from "../store/paths.ts";
import type { Store } from "../store/store.ts";
import { withoutInherited } from "./descriptors.ts";
import { GUARDS, refusesFlags, type Guards } from "./guards.ts";
import type { LocalJob } from "./local-job.ts";
import { askProgram, findProgram, installationOf, MINIMAL_ENV, programFingerprint } from "./machine.ts";
import { explainFailure } from "./remedies.ts";

/** The words to put before a job's supervisor. `work` is the folder in which its files were staged. */
export type Confine = (job: Partial<LocalJob>, work: string, supervisorReads: readonly string[]) => string[];

const SCRATCH = "/scratch";
const QUEUES = "/dev/mqueue";
const SCRATCH_BYTES = 64 * MIB;
const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];

// The supervisor is process 1: it cannot be signalled from inside, inherits every orphan, and takes
// them all with it when it ends. Outside, wait4 would see only bubblewrap's own memory.
const ISOLATION = [
  "--unshare-all",
  "--unshare-user",
  "--cap-drop",
  "ALL",
  "--as-pid-1",
  "--die-with-parent",
  "--new-session",
  "--hostname",
  "judge",
];

// These are fewer than `--dev` makes, and with no terminals or shared memory: each mount costs time in every run.
const DEVICES = [
  ...["null", "zero", "urandom"].flatMap((name) => ["--dev-bind", `/dev/${name}`, `/dev/${name}`]),
  ...Object.entries({
    random: "urandom",
    fd: "/proc/self/fd",
    stdin: "fd/0",
    stdout: "fd/1",
    stderr: "fd/2",
  }).flatMap(([name, target]) => ["--symlink", target, `/dev/${name}`]),
];

function systemView(): string[] {
  return [...SYSTEM_FOLDERS, "/etc/ld.so.cache"]
    .filter(existsSync)
    .flatMap((path) =>
      SYSTEM_FOLDERS.includes(path) && lstatSync(path).isSymbolicLink()
        ? ["--symlink", readlinkSync(path), path]
        : ["--ro-bind", path, path],
    );
}

function confiner(bwrap: string, guards: Guards, secrets: readonly string[]): Confine {
  const system = systemView();
  // A workspace or a home may itself lie in a system folder, such as /usr/src/app.
  const hidden = secrets.filter(
    (path) => existsSync(path) && SYSTEM_FOLDERS.some((folder) => folder !== path && isInside(folder, path)),
  );
  const isShown = memoised(
    (path: string): boolean =>
      SYSTEM_FOLDERS.some((folder) => isInside(folder, path)) &&
      !hidden.some((folder) => isInside(folder, path)),
  );
  return (job, work, supervisorReads) => {
    const reads = new Set([...supervisorReads, ...(job.reads ?? [])].filter((path) => !isShown(path)));
    const staged = new Set(Object.keys(job.files ?? {}).map((name) => name.split("/")[0]));
    const outputRoom = job.outputFile && job.limits ? job.limits.outputBytes + MIB : 0;
    const { before, flags } = guards(SCRATCH, Math.max(job.isBuild ? GIB : SCRATCH_BYTES, outputRoom));
    // Programs open an input for writing too, as C++'s fstream does. A folder would let them fill the disk.
    const isWritable = (name: string): boolean =>
      job.files?.[name] !== undefined || (job.library !== undefined && name === LIBRARY_FOLDER);
    const bind = (name: string): string => (isWritable(name) ? "--bind" : "--ro-bind");
    return [
      [...before, bwrap, ...ISOLATION, ...system],
      hidden.flatMap((path) => ["--tmpfs", path]),
      [...reads].toSorted().flatMap((path) => ["--ro-bind-try", path, path]),
      ["--proc", "/proc", ...DEVICES],
      // A warm supervisor has no command of its own. It can see the queues that a run leaves only here.
      job.command?.length === 0 ? ["--mqueue", QUEUES, "--remount-ro", QUEUES] : [],
      flags,
      [...staged].flatMap((name) => [bind(name), join(work, name), join(SCRATCH, name)]),
      job.linksDev ? ["--symlink", "/dev", join(SCRATCH, "dev")] : [],
      job.collect ? ["--bind", join(work, job.collect), join(SCRATCH, job.collect)] : [],
      [...hidden, "/proc", "/"].flatMap((path) => ["--remount-ro", path]),
      Object.entries({ ...job.env, HOME: SCRATCH, TMPDIR: SCRATCH }).flatMap((pair) => ["--setenv", ...pair]),
      ["--chdir", SCRATCH, "--"],
    ].flat();
  };
}

/** Whether namespaces are allowed depends on the boot, the user and the container. */
function circumstances(): unknown[] {
  try {
    return [
      readFileSync("/proc/sys/kernel/random/boot_id", "latin1"),
      process.getuid?.(),
      readlinkSync("/proc/self/ns/mnt"),
      readlinkSync("/proc/self/ns/user"),
    ];
  } catch {
    return [Math.random()];
  }
}

/** What was said as it failed; undefined if it works. */
async function failureOf(confine: Confine): Promise<string | undefined> {
  const { execa } = await import("execa");
  // The trial runs Node itself, which may need libraries that lie where the sandbox does not look.
  const prefix = confine({ reads: installationOf(process.execPath) }, "/", []);
  const [program, ...words] = withoutInherited([...prefix, process.execPath, "--version"]);
  const { failed, stderr, originalMessage } = await execa(program, words, {
    env: MINIMAL_ENV,
    extendEnv: false,
    reject: false,
    stdin: "ignore",
    timeout: 20_000,
  });
  return failed ? stderr || (originalMessage ?? "") : undefined;
}

/**
 * A way to confine jobs, tried once; or the reason why there is none, to end a sentence with.
 * `workspace` is never shown to them.
 */
export async function openSandbox(
  store: Store,
  workspace: string,
): Promise<Confine | { readonly unavailable: string }> {
  if (process.platform !== "linux") return { unavailable: "the sandbox needs Linux" };
  const bwrap = findProgram("bwrap");
  if (!bwrap) return { unavailable: "bubblewrap is not installed (apt install bubblewrap)" };
  const confineBy = (way: keyof typeof GUARDS): Confine =>
    confiner(bwrap, GUARDS[way], [homedir(), workspace]);
  const key = ["sandbox guards", programFingerprint(bwrap), process.execPath, circumstances()];
  const known = store.recall(key) as keyof typeof GUARDS | undefined;
  if (known) return confineBy(known);
  let way: keyof typeof GUARDS = "byFlags";
  let failure = await failureOf(confineBy(way));
  if (failure !== undefined && refusesFlags(failure)) {
    // Before 0.4.1 it would hang in the outer namespace, where it tries to become a user that it lacks.
    if (/ 0\.([0-3]\.|4\.0)/.test((await askProgram(bwrap, ["--version"])) ?? ""))
      return { unavailable: "bubblewrap does not work here (it is older than 0.4.1)" };
    way = "byOuterNamespace";
    failure = await failureOf(confineBy(way));
  }
  if (failure !== undefined) return { unavailable: explainFailure(failure, realpathSync.native(bwrap)) };
  store.remember(key, way);
  return confineBy(way);
}
