import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { decodeText } from "../core/clean-text.ts";
import { bufferSource, chunksOf, type ByteSource } from "../core/content.ts";
import { errorCode } from "../core/errors.ts";
import { hashChunks } from "./hash.ts";

/** Most files fit in this, and then need no `stat`, which costs more than reading them. */
const firstPiece = Buffer.allocUnsafe(1 << 16);

/** The bytes of a small file or of a pipe, which can be read only once; for a larger file, its size. */
function bytesOrSize(path: string): Buffer | number {
  const descriptor = openSync(path, "r");
  try {
    let filled = 0;
    while (filled < firstPiece.length) {
      const count = readSync(descriptor, firstPiece, filled, firstPiece.length - filled, null);
      if (count === 0) return Buffer.from(firstPiece.subarray(0, filled));
      filled += count;
    }
    const stats = fstatSync(descriptor);
    return stats.isFile() ? stats.size : Buffer.concat([firstPiece, readFileSync(descriptor)]);
  } catch (error) {
    // Node names the file when it cannot be opened, but not when it cannot be read, as a folder cannot.
    throw Object.assign(error as Error, { path });
  } finally {
    closeSync(descriptor);
  }
}

/** It holds no descriptor between reads, so nothing needs closing. */
export function fileSource(path: string): ByteSource {
  const size = bytesOrSize(path);
  if (typeof size !== "number") return bufferSource(size);
  return {
    size,
    read(offset, length) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
      const descriptor = openSync(path, "r");
      try {
        return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

/** Gives undefined where there is no such file. */
export function hashFile(path: string): string | undefined {
  try {
    return hashChunks(chunksOf(fileSource(path)));
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function readBytes(path: string): Buffer {
  const source = fileSource(path);
  return source.read(0, source.size);
}

export function readText(path: string, name = path): string {
  return decodeText(readBytes(path), name);
}

export function writeChunks(path: string, chunks: Iterable<Uint8Array>): void {
  const descriptor = openSync(path, "w");
  try {
    for (const chunk of chunks) writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? "folder" : stats?.isFile() ? "file" : undefined;
  } catch (error) {
    if (["ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function isFile(path: string): boolean {
  return kindOf(path) === "file";
}

export function isFolder(path: string): boolean {
  return kindOf(path) === "folder";
}

/** Gives none where there is no such folder. */
export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

/** What a link says; undefined if there is no link there. */
export function linkTarget(path: string): string | undefined {
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? readlinkSync(path)
    : undefined;
}

export function isBrokenLink(path: string): boolean {
  return !existsSync(path) && linkTarget(path) !== undefined;
}

/** The real path at which a file would be written, though it does not exist yet, or a link to it dangles. */
export function realPlace(path: string, linksLeft = 40): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = realPlace(dirname(path), linksLeft);
  const target = linksLeft > 0 ? linkTarget(path) : undefined;
  return target === undefined
    ? join(folder, basename(path))
    : realPlace(resolve(folder, target), linksLeft - 1);
}

function makeRemovable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) makeRemovable(join(folder, entry.name));
}

/** Removes a file or a folder, even one in which a program has taken the permissions away. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  } catch (error) {
    if (errorCode(error) !== "EACCES") throw error;
    makeRemovable(path);
    rmSync(path, { recursive: true, force: true });
  }
}

/** Whether anything but an empty folder is there. */
export function isTaken(path: string): boolean {
  return isFolder(path) ? readdirSync(path).length > 0 : existsSync(path);
}
