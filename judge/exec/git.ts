import { UsageError } from "../core/errors.ts";
import { quote } from "../core/visible.ts";
import { findProgram } from "./machine.ts";

async function git(folder: string, words: readonly string[], input = ""): Promise<Buffer | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa("git", words, {
    cwd: folder,
    input,
    reject: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 1 << 30,
  });
  return failed ? undefined : Buffer.from(stdout);
}

/** The files below a folder as they were at a commit, by relative path: those that `wanted` picks. */
export async function filesAtCommit(
  folder: string,
  ref: string,
  wanted: (path: string) => boolean,
): Promise<Map<string, Buffer>> {
  if (!findProgram("git")) throw new UsageError(`Reading ${quote(ref)} needs git, which is not installed.`);
  if (!(await git(folder, ["rev-parse", "--git-dir"])))
    throw new UsageError(`${quote(ref)} cannot be read: the workspace is in no git repository.`);
  const commit = ref.startsWith("-")
    ? undefined
    : await git(folder, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  if (!commit)
    throw new UsageError(`git knows no commit called ${quote(ref)}.\nTry HEAD, HEAD~1, a branch or a hash.`);
  const listing = String(await git(folder, ["ls-tree", "-r", "-z", String(commit).trim()]));
  const entries = [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]+)/g)].filter(([, , path]) => wanted(path));
  const blobs =
    (await git(folder, ["cat-file", "--batch"], entries.map(([, id]) => `${id}\n`).join(""))) ??
    Buffer.alloc(0);
  // Each blob is "<id> blob <size>", a newline, its bytes and another newline.
  let offset = 0;
  return new Map(
    entries.map(([, , path]) => {
      const start = blobs.indexOf("\n", offset) + 1;
      const size = Number(blobs.toString("latin1", offset, start).split(" ")[2]);
      offset = start + size + 1;
      return [path, blobs.subarray(start, start + size)];
    }),
  );
}
