import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Content } from "../core/content.ts";
import { errorCode } from "../core/errors.ts";
import { copyContent } from "./content.ts";
import type { Store } from "./store.ts";

function publishOne(store: Store, path: string, content: Content): void {
  mkdirSync(dirname(path), { recursive: true });
  let draft = store.scratchPath();
  try {
    copyContent(content, draft);
    linkSync(draft, path);
  } catch (error) {
    if (!["EXDEV", "EPERM", "ENOTSUP"].includes(errorCode(error) ?? "") || existsSync(path)) throw error;
    // Another file system, or one without hard links.
    draft = join(dirname(path), `.${basename(path)}.${process.pid}.draft`);
    copyContent(content, draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Writes new files among the user's own, in order. Each appears whole or not at all, none replaces
 * one that exists, and if one cannot be written the earlier ones are taken back.
 */
export function publishFiles(
  store: Store,
  files: readonly (readonly [path: string, content: Content])[],
): void {
  const written: string[] = [];
  try {
    for (const [path, content] of files) {
      publishOne(store, path, content);
      written.push(path);
    }
  } catch (error) {
    for (const path of written) rmSync(path, { force: true });
    throw error;
  }
}
