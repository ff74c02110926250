import { bufferSource, chunksOf, type ByteSource } from "./content.ts";
import { UsageError } from "./errors.ts";

const CR = 13;
const LF = 10;

/** Nothing in such a file says how to read it, so it is refused and not guessed at. */
export class UnmarkedUtf16 extends UsageError {}

/** In UTF-16, one half of each ASCII character is zero. */
function looksLikeUtf16(head: Buffer): boolean {
  const zeros = [0, 1].map((half) => head.filter((byte, at) => byte === 0 && at % 2 === half).length);
  return Math.max(...zeros) > Math.max(head.length / 4, 8 * Math.min(...zeros));
}

function* asUtf8(source: ByteSource, file: string): Generator<Buffer> {
  const head = source.read(0, 512);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[head.toString("hex", 0, 2)];
  if (encoding) {
    const decoder = new TextDecoder(encoding);
    for (const chunk of chunksOf(source)) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    return yield Buffer.from(decoder.decode());
  }
  if (looksLikeUtf16(head))
    throw new UnmarkedUtf16(
      "This looks like UTF-16 without a byte-order mark: every other byte is zero.\nSave it as UTF-8.",
      { file },
    );
  const mark = head.toString("hex", 0, 3) === "efbbbf" ? 3 : 0;
  yield* chunksOf({ size: source.size - mark, read: (offset, length) => source.read(offset + mark, length) });
}

/** A text file, however it was saved, as UTF-8 with LF line ends and a final newline. Empty stays empty. `file` is what an error calls it. */
export function* cleanText(source: ByteSource, file: string): Generator<Buffer> {
  let last: number | undefined;
  for (const chunk of asUtf8(source, file)) {
    if (chunk.length === 0) continue;
    const rest = last === CR && chunk[0] === LF ? chunk.subarray(1) : chunk;
    last = chunk[chunk.length - 1];
    yield rest.includes(CR) ? Buffer.from(rest.toString("latin1").replace(/\r\n?/g, "\n"), "latin1") : rest;
  }
  if (last !== undefined && last !== LF && last !== CR) yield Buffer.of(LF);
}

/** Does what `cleanText` does, for a file that is in memory. Nearly all are clean already, and are handed back as they are. */
export function cleanBytes(bytes: Buffer, file: string): Buffer {
  const isClean =
    bytes[0] < 0x80 && bytes[bytes.length - 1] === LF && !bytes.includes(CR) && !bytes.includes(0);
  return isClean ? bytes : Buffer.concat([...cleanText(bufferSource(bytes), file)]);
}

export function decodeText(bytes: Buffer, file: string): string {
  return cleanBytes(bytes, file).toString();
}
