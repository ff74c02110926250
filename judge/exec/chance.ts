// Some runtimes leave the order of a set to chance. Here that chance is drawn from the job, so that a run repeats.
import { memoised } from "../core/collections.ts";
import type { Job } from "../core/execution.ts";
import { fileTree } from "../store/content.ts";
import { hashValue } from "../store/hash.ts";
import type { Store } from "../store/store.ts";
import { compiled } from "./compiled.ts";

type Variables = Readonly<Record<string, string>>;

/**
 * What a runtime's hashes go by: its objects' addresses, or keys that it draws from the system. The others keep
 * random addresses. With fixed ones a C program's heap starts right after its globals, and one that runs off the end
 * of an array no longer crashes.
 */
export type Hashing = "addresses" | "random keys";

export interface HashSeeding {
  /** These differ between the runs of one program. */
  readonly seeds: Variables;
  readonly env?: Variables;
  readonly reads?: readonly string[];
}

const HASH_KEYS = "judge-hash-keys.so";

/** Python takes up to 2 ** 32 - 1. It always has ten digits, since a variable's length moves what lies after it. */
function seedOf({ seed, args = [], files, stdin }: Job): string {
  const hash = hashValue(seed ?? [args, (files?.input ?? stdin)?.hash]);
  return String(1e9 + (Number.parseInt(hash.slice(0, 12), 16) % 3e9));
}

const hashKeysFolder = memoised(async (store: Store): Promise<string | undefined> => {
  const library =
    process.platform === "linux" && (await compiled(store, "hash-keys.c", ["-shared", "-fPIC"]));
  return library ? store.folderOf(fileTree({ [HASH_KEYS]: library })) : undefined;
});

/** What the job's own variables say comes before this. */
export async function chanceOf(job: Job, store: Store, hashing?: Hashing): Promise<HashSeeding> {
  if (job.isBuild) return { seeds: {} };
  const seed = seedOf(job);
  // Every language gets it, since a script may call Python.
  const seeds: Variables = job.env?.PYTHONHASHSEED === undefined ? { PYTHONHASHSEED: seed } : {};
  if (hashing === "addresses") return { seeds, env: { JUDGE_FIXED_ADDRESSES: "1" } };
  const folder = hashing === "random keys" && (await hashKeysFolder(store));
  if (!folder) return { seeds };
  // LD_PRELOAD cannot hold a space, so the loader looks for the library.
  const env = { LD_PRELOAD: HASH_KEYS, LD_LIBRARY_PATH: folder };
  return { seeds: { ...seeds, JUDGE_HASH_SEED: seed }, env, reads: [folder] };
}
