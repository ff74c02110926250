import { constants, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bufferSource, type ByteSource, type Content } from "../core/content.ts";
import { fileSource } from "./files.ts";
import { hashBytes } from "./hash.ts";

/** Content that is held in memory, whatever its size. */
export function inlineContent(data: Buffer | string): Content {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  return { hash: hashBytes(bytes), size: bytes.length, inline: bytes.toString("latin1") };
}

export function readContent(content: Content): Buffer {
  return "inline" in content ? Buffer.from(content.inline, "latin1") : readFileSync(content.path);
}

export function openContent(content: Content): ByteSource {
  return "inline" in content ? bufferSource(readContent(content)) : fileSource(content.path);
}

/** The text at the start of the content, at most `mostBytes` of it. */
export function contentText(content: Content, mostBytes = content.size): string {
  return openContent(content).read(0, mostBytes).toString();
}

/** Always a copy: whoever gets the file may write to it. */
export function copyContent(content: Content, path: string): void {
  if ("inline" in content) writeFileSync(path, content.inline, "latin1");
  else copyFileSync(content.path, path, constants.COPYFILE_FICLONE);
}

/** As `copyContent`, making the folders on the way. */
export function placeContent(content: Content, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  copyContent(content, path);
}
