import { randomBytes } from "node:crypto";
import {
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { cleanBytes, cleanText } from "../core/clean-text.ts";
import { memoised } from "../core/collections.ts";
import {
  bufferSource,
  CHUNK_BYTES,
  chunksOf,
  type ByteSource,
  type Content,
  type FileTree,
} from "../core/content.ts";
import { errorCode, JudgeFailure } from "../core/errors.ts";
import { inlineContent } from "./content.ts";
import { fileSource, hashFile, isFolder, linkTarget, removeTree, writeChunks } from "./files.ts";
import { hashBytes, hashChunks, hashValue } from "./hash.ts";
import { buildId } from "./package-files.ts";

const INLINE_BYTES = 2048;
// Node takes numbers for flags, though its types do not say so.
const OVERWRITE = (constants.O_WRONLY | constants.O_CREAT) as unknown as string;
/** The least room that a file takes on a disk. */
export const BLOCK_BYTES = 4096;

/**
 * Files by the hash of their content, and records by the hash of all that they depend on.
 * Whatever is read back is checked first, so a damaged entry is only a miss. No entry depends on where the store is.
 */
export class Store {
  readonly folder: string;
  /** About how much this store has written. */
  addedBytes = 0;
  readonly #scratch: string;
  readonly #verified = new Set<string>();
  readonly #madeFolders = new Set<string>();
  /** Measurements and compiled programs hold only for this judge on this machine. */
  readonly #owner = buildId() + hostname();
  #scratchCount = 0;

  constructor(folder: string) {
    this.folder = folder;
    this.#scratch = join("tmp", `${process.pid}-${randomBytes(4).toString("hex")}`);
  }

  #pathIn(subfolder: string, name: string): string {
    if (!this.#madeFolders.has(subfolder)) {
      mkdirSync(join(this.folder, subfolder), { recursive: true });
      this.#madeFolders.add(subfolder);
    }
    return `${this.folder}/${subfolder}/${name}`;
  }

  /** A path that nothing uses yet, on the store's own file system. It is removed by `close`. */
  scratchPath(): string {
    return this.#pathIn(this.#scratch, String(++this.#scratchCount));
  }

  /** `read` is called again if the store lacks the bytes, so that they never all need to be in memory. */
  #putChunks(read: () => Iterable<Buffer>): Content {
    let size = 0;
    function* counted(): Generator<Buffer> {
      for (const chunk of read()) {
        size += chunk.length;
        yield chunk;
      }
    }
    const content = { hash: hashChunks(counted()), size };
    if (this.holds(content)) return content;
    const path = this.scratchPath();
    writeChunks(path, read());
    return this.adopt(path);
  }

  putBytes(bytes: Buffer): Content {
    return bytes.length <= INLINE_BYTES ? inlineContent(bytes) : this.#putChunks(() => [bytes]);
  }

  /** A text file, however it was saved, as `cleanText` makes it. */
  putCleanText(source: ByteSource, name: string): Content {
    return source.size <= CHUNK_BYTES
      ? this.putBytes(cleanBytes(source.read(0, source.size), name))
      : this.#putChunks(() => cleanText(source, name));
  }

  /** A file's bytes as they are. It is read once. */
  readonly putFile = memoised((path: string): Content => {
    const source = fileSource(path);
    return source.size <= CHUNK_BYTES
      ? this.putBytes(source.read(0, source.size))
      : this.#putChunks(() => chunksOf(source));
  });

  putText(text: string): Content {
    return this.putBytes(Buffer.from(text));
  }

  /** Takes in a finished file from a scratch path, moving it if it is large. */
  adopt(path: string): Content {
    const source = fileSource(path);
    if (source.size <= INLINE_BYTES) return inlineContent(source.read(0, source.size));
    const content = { hash: hashChunks(chunksOf(source)), size: source.size };
    chmodSync(path, 0o644);
    renameSync(path, this.pathOf(content));
    this.addedBytes += content.size + BLOCK_BYTES;
    this.#verified.add(this.pathOf(content));
    return content;
  }

  /** The content must not be inline. */
  pathOf({ hash }: Content): string {
    return this.#pathIn("files", hash);
  }

  read(content: Content): Buffer {
    return content.inline === undefined
      ? readFileSync(this.pathOf(content))
      : Buffer.from(content.inline, "latin1");
  }

  open(content: Content): ByteSource {
    return content.inline === undefined ? fileSource(this.pathOf(content)) : bufferSource(this.read(content));
  }

  /** The text at the start of the content, at most `mostBytes` of it. */
  text(content: Content, mostBytes = content.size): string {
    return this.open(content).read(0, mostBytes).toString();
  }

  /** It always copies, since whoever gets the file may write to it. */
  copy(content: Content, path: string): void {
    if (content.inline === undefined) copyFileSync(this.pathOf(content), path, constants.COPYFILE_FICLONE);
    else writeFileSync(path, content.inline, "latin1");
  }

  /** Copies it, and makes the folders on the way. */
  place(content: Content, path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    this.copy(content, path);
  }

  holds(content: Content): boolean {
    return content.inline !== undefined || this.#isIntact(this.pathOf(content), content);
  }

  #isIntact(path: string, { hash, size }: Content): boolean {
    if (this.#verified.has(path)) return true;
    const intact = statSync(path, { throwIfNoEntry: false })?.size === size && hashFile(path) === hash;
    if (intact) this.#verified.add(path);
    return intact;
  }

  /** A folder that holds the tree, with every file executable. */
  folderOf({ hash, files, links }: FileTree): string {
    const folder = this.#pathIn("builds", hash);
    if (this.#verified.has(folder)) return folder;
    const publish = (name: string, make: (draft: string) => void): void => {
      const draft = this.scratchPath();
      make(draft);
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      renameSync(draft, join(folder, name));
    };
    mkdirSync(folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      // Some ways of copying a workspace drop the mode, or turn a link into a folder.
      if (this.#isIntact(path, content) && statSync(path).mode & 0o100) continue;
      if (!this.holds(content))
        throw new JudgeFailure("The cache changed while the judge was using it.\nRun this again.");
      publish(name, (draft) => {
        this.copy(content, draft);
        chmodSync(draft, 0o755);
      });
      this.addedBytes += content.size + 2 * BLOCK_BYTES;
    }
    for (const [name, target] of Object.entries(links)) {
      const known = linkTarget(join(folder, name));
      if (known === undefined && isFolder(join(folder, name))) removeTree(join(folder, name));
      if (known !== target) publish(name, (draft) => symlinkSync(target, draft));
    }
    this.#verified.add(folder);
    return folder;
  }

  /** Writes a file of a failure where a person can find it again, and returns its path. */
  keep(names: readonly string[], content: Content): string {
    const path = join(this.folder, "failed", ...names.map((name) => name.replaceAll("/", "_")));
    this.place(content, path);
    return path;
  }

  #recordPath(key: unknown): string {
    return this.#pathIn("records", hashValue([this.#owner, key]));
  }

  /** The caller vouches for the type, by using one kind of key for one kind of record. */
  recall(key: unknown): unknown {
    let text: string;
    const path = this.#recordPath(key);
    try {
      text = readFileSync(path, "utf8");
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error;
    }
    const [checksum, json] = text.split("\n", 2);
    return checksum === hashBytes(basename(path) + json) ? JSON.parse(json) : undefined;
  }

  /** It needs no rename to be atomic: a record that is cut short fails its checksum. */
  remember(key: unknown, value: unknown): void {
    const path = this.#recordPath(key);
    const json = JSON.stringify(value);
    this.addedBytes += json.length + BLOCK_BYTES;
    // It is written over what is there, since emptying a file first makes ext4 send it to the disk at once.
    writeFileSync(path, `${hashBytes(basename(path) + json)}\n${json}\n`, { flag: OVERWRITE });
  }

  /** What `make` gives, which must be plain data that follows from the key alone. It is made once. */
  async once<T>(key: unknown, make: () => Promise<T>): Promise<T> {
    const known = this.recall(key) as T | undefined;
    if (known !== undefined) return known;
    const made = await make();
    this.remember(key, made);
    return made;
  }

  forget(key: unknown): void {
    rmSync(this.#recordPath(key), { force: true });
  }

  close(): void {
    if (this.#madeFolders.delete(this.#scratch)) {
      removeTree(join(this.folder, this.#scratch));
    }
  }
}
