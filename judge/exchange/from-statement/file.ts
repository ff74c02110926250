// From the bytes of a statement's file to its text.
import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { UsageError } from "../../core/errors.ts";
import { formatSize, MIB } from "../../core/units.ts";
import { isFile, readBytes, realPlace } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";

export const MOST_STATEMENT_BYTES = 5 * MIB;
const MOST_INPUTS = 200;

const CHARSET = /<meta\b[^>]{0,200}?charset\s*=\s*["']?([\w-]+)/i;
/** A comment, which is left as it is, or a command that takes in a file. */
const INPUT = /(?<!\\)%.*|\\(?:input|include)\s*\{([^{}\n]{1,200})\}/g;

/** A saved page may say that it is in another encoding than UTF-8. */
function inOwnEncoding(bytes: Buffer): string | undefined {
  const label = CHARSET.exec(bytes.toString("latin1", 0, 4096))?.[1];
  try {
    return label && new TextDecoder(label).decode(bytes);
  } catch {
    return undefined;
  }
}

function decoded(raw: Buffer, file: string): string {
  const advice = "Open it, copy its text, and give that: from a file, or with --from -.";
  if (raw.toString("latin1", 0, 5) === "%PDF-")
    throw new UsageError(`This is a PDF, which the judge does not read.\n${advice}`, { file });
  const bytes = cleanBytes(raw, file);
  if (bytes.includes(0))
    throw new UsageError(`This is no text. A statement is HTML, Markdown, LaTeX or plain text.\n${advice}`, {
      file,
    });
  if (isUtf8(bytes)) return bytes.toString();
  // A sign such as ≤ would be lost, and with it a bound.
  const text = inOwnEncoding(bytes);
  if (text !== undefined) return text;
  throw new UsageError("This text is not in UTF-8, and does not say what it is in.\nSave it as UTF-8.", {
    file,
  });
}

/** A stranger's statement must not bring the user's other files into statement.md, so only those below `folder` count. */
function withInputs(text: string, folder: string, file: string): string {
  const left = { inputs: MOST_INPUTS, bytes: MOST_STATEMENT_BYTES - Buffer.byteLength(text) };
  const expand = (tex: string): string =>
    tex.replace(INPUT, (whole, name?: string) => {
      const paths = name === undefined ? [] : [".tex", ""].map((end) => resolve(folder, name.trim() + end));
      const path = paths.find((each) => isFile(each) && isInside(realPlace(folder), realPlace(each)));
      if (path === undefined) return whole;
      if (--left.inputs < 0 || (left.bytes -= statSync(path).size) < 0)
        throw new UsageError(
          `What this takes in with \\input passes the limit of ${MOST_INPUTS} files or ${formatSize(MOST_STATEMENT_BYTES)}.`,
          { file },
        );
      return expand(decoded(readBytes(path), path));
    });
  return expand(text);
}

/** `name` is what messages call it. LaTeX that lies at a `path` gets the files that it takes in. */
export function statementText(bytes: Buffer, name: string, path?: string): string {
  const text = decoded(bytes, name);
  return path?.endsWith(".tex") ? withInputs(text, dirname(path), name) : text;
}
