import { bufferSource, chunksOf, type ByteSource } from "./content.ts";

const CR = 13;
const LF = 10;

type Encoding = "bytes" | "utf-16le" | "utf-16be";

function detectEncoding(head: Buffer): { encoding: Encoding; markBytes: number } {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return { encoding: "bytes", markBytes: 3 };
  if (head[0] === 0xff && head[1] === 0xfe) return { encoding: "utf-16le", markBytes: 2 };
  if (head[0] === 0xfe && head[1] === 0xff) return { encoding: "utf-16be", markBytes: 2 };
  // Without a mark, UTF-16 shows in the zero half of its ASCII characters.
  const zeros = [0, 0];
  if (head.includes(0)) head.forEach((byte, index) => (zeros[index % 2] += byte === 0 ? 1 : 0));
  const enough = head.length / 4;
  if (zeros[1] > enough && zeros[0] < zeros[1] / 8) return { encoding: "utf-16le", markBytes: 0 };
  if (zeros[0] > enough && zeros[1] < zeros[0] / 8) return { encoding: "utf-16be", markBytes: 0 };
  return { encoding: "bytes", markBytes: 0 };
}

function* asUtf8(source: ByteSource): Generator<Buffer> {
  const { encoding, markBytes } = detectEncoding(source.read(0, 512));
  const body = chunksOf({
    size: source.size - markBytes,
    read: (offset, length) => source.read(offset + markBytes, length),
  });
  if (encoding === "bytes") return yield* body;
  const decoder = new TextDecoder(encoding);
  for (const chunk of body) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** A text file, however it was saved, as UTF-8 with LF line ends and a final newline. Empty stays empty. */
export function* cleanText(source: ByteSource): Generator<Buffer> {
  let last: number | undefined;
  for (const chunk of asUtf8(source)) {
    if (chunk.length === 0) continue;
    const rest = last === CR && chunk[0] === LF ? chunk.subarray(1) : chunk;
    last = chunk[chunk.length - 1];
    yield rest.includes(CR) ? Buffer.from(rest.toString("latin1").replace(/\r\n?/g, "\n"), "latin1") : rest;
  }
  if (last !== undefined && last !== LF && last !== CR) yield Buffer.of(LF);
}

/** As `cleanText`, for a file that is in memory. Nearly all are clean already, and are handed back as they are. */
export function cleanBytes(bytes: Buffer): Buffer {
  const isClean =
    bytes[0] < 0x80 && bytes[bytes.length - 1] === LF && !bytes.includes(CR) && !bytes.includes(0);
  return isClean ? bytes : Buffer.concat([...cleanText(bufferSource(bytes))]);
}

export function decodeText(bytes: Buffer): string {
  return cleanBytes(bytes).toString();
}
