import { randomBytes } from "node:crypto";
import {
  chmodSync,
  constants,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { cleanBytes, cleanText } from "../core/clean-text.ts";
import { CHUNK_BYTES, chunksOf, type ByteSource, type Content } from "../core/content.ts";
import { errorCode } from "../core/errors.ts";
import { inlineContent, placeContent } from "./content.ts";
import { fileSource, hashFile, linkTarget, removeTree, writeChunks } from "./files.ts";
import { hashBytes, hashChunks, hashValue } from "./hash.ts";
import { buildId } from "./package-files.ts";

const INLINE_BYTES = 2048;
// Node takes numbers for flags, though its types do not say so.
const OVERWRITE = (constants.O_WRONLY | constants.O_CREAT) as unknown as string;
/** The least room that a file takes on a disk. */
export const BLOCK_BYTES = 4096;

export type FileSet = Readonly<Record<string, Content>>;

/**
 * Files by the hash of their content, and records by the hash of all that they depend on.
 * Whatever is read back is checked first, so a damaged entry is only a miss.
 */
export class Store {
  readonly folder: string;
  /** About how much this store has written. */
  addedBytes = 0;
  readonly #scratch: string;
  readonly #verified = new Set<string>();
  readonly #madeFolders = new Set<string>();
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
    const hash = hashChunks(counted());
    const content = { hash, size, path: this.#pathIn("files", hash) };
    if (this.holds(content)) return content;
    const path = this.scratchPath();
    writeChunks(path, read());
    return this.adopt(path);
  }

  putBytes(bytes: Buffer): Content {
    return bytes.length <= INLINE_BYTES ? inlineContent(bytes) : this.#putChunks(() => [bytes]);
  }

  /** A text file, however it was saved, as `cleanText` makes it. */
  putCleanText(source: ByteSource): Content {
    return source.size <= CHUNK_BYTES
      ? this.putBytes(cleanBytes(source.read(0, source.size)))
      : this.#putChunks(() => cleanText(source));
  }

  putText(text: string): Content {
    return this.putBytes(Buffer.from(text));
  }

  /** Takes in a finished file from a scratch path, moving it if it is large. */
  adopt(path: string): Content {
    const source = fileSource(path);
    if (source.size <= INLINE_BYTES) return inlineContent(source.read(0, source.size));
    const hash = hashChunks(chunksOf(source));
    const content = { hash, size: source.size, path: this.#pathIn("files", hash) };
    chmodSync(path, 0o644);
    renameSync(path, content.path);
    this.addedBytes += content.size + BLOCK_BYTES;
    this.#verified.add(content.path);
    return content;
  }

  holds(content: Content): boolean {
    return "inline" in content || this.#isIntact(content.path, content);
  }

  #isIntact(path: string, { hash, size }: Content): boolean {
    if (this.#verified.has(path)) return true;
    const intact = statSync(path, { throwIfNoEntry: false })?.size === size && hashFile(path) === hash;
    if (intact) this.#verified.add(path);
    return intact;
  }

  /** A folder that holds these files, executable, and these links. Undefined if one of the files is lost. */
  folderOf(files: FileSet, links: Readonly<Record<string, string>> = {}): string | undefined {
    const entries = Object.entries(files);
    const folder = this.#pathIn(
      "builds",
      hashValue([entries.map(([name, { hash }]) => [name, hash]), links]),
    );
    const place = (draft: string, path: string): void => {
      mkdirSync(join(path, ".."), { recursive: true });
      renameSync(draft, path);
    };
    if (entries.length === 0) mkdirSync(folder, { recursive: true });
    for (const [name, content] of entries) {
      const path = join(folder, name);
      if (this.#isIntact(path, content)) continue;
      if (!this.holds(content)) return undefined;
      const draft = this.scratchPath();
      placeContent(content, draft);
      chmodSync(draft, 0o755);
      place(draft, path);
      this.addedBytes += content.size + 2 * BLOCK_BYTES;
    }
    for (const [name, target] of Object.entries(links)) {
      if (linkTarget(join(folder, name)) === target) continue;
      const draft = this.scratchPath();
      symlinkSync(target, draft);
      place(draft, join(folder, name));
    }
    return folder;
  }

  /** Writes a file of a failure where a person can find it again, and returns its path. */
  keep(names: readonly string[], content: Content): string {
    const path = join(this.folder, "failed", ...names.map((name) => name.replaceAll("/", "_")));
    placeContent(content, path);
    return path;
  }

  // Records hold absolute paths, so a workspace that has moved must miss.
  #recordPath(key: unknown): string {
    return this.#pathIn("records", hashValue([buildId(), this.folder, key]));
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
    return checksum === hashBytes(path + json) ? JSON.parse(json) : undefined;
  }

  /** Needs no rename to be atomic: a record that is cut short fails its checksum. */
  remember(key: unknown, value: unknown): void {
    const path = this.#recordPath(key);
    const json = JSON.stringify(value);
    this.addedBytes += json.length + BLOCK_BYTES;
    // Written over what is there: emptying a file first makes ext4 send it to the disk at once.
    writeFileSync(path, `${hashBytes(path + json)}\n${json}\n`, { flag: OVERWRITE });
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
