import {
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { decodeText } from "../core/clean-text.ts";
import { bufferSource, chunksOf, type ByteSource } from "../core/content.ts";
import { errorCode } from "../core/errors.ts";
import { hashChunks } from "./hash.ts";

const SMALL_FILE_BYTES = 1 << 16;

/** Holds no descriptor between reads, so nothing needs closing. */
export function fileSource(path: string): ByteSource {
  const { size } = statSync(path);
  // A pipe has size 0 and can be read only once.
  if (size <= SMALL_FILE_BYTES) return bufferSource(readFileSync(path));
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

/** Undefined where there is no such file. */
export function hashFile(path: string): string | undefined {
  try {
    return hashChunks(chunksOf(fileSource(path)));
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function readText(path: string): string {
  return decodeText(readFileSync(path));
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
