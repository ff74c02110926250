import type { ByteSource } from "../core/content.ts";

const WINDOW_BYTES = 1 << 18;
export const NEWLINE = 10;
const END = -1;

/** Space, and tab to carriage return: what C's `isspace` accepts. */
function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

/** Walks a file as gaps of whitespace and the tokens between them, holding one window of it at a time. */
export class Cursor {
  /** The gap is `gapStart..start` and the token `start..end`. At the end of the file the token is empty. */
  gapStart = 0;
  start = 0;
  end = 0;
  /** The token's line, and how many line breaks its gap holds. */
  line = 1;
  gapLines = 0;

  readonly source: ByteSource;
  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;

  constructor(source: ByteSource) {
    this.source = source;
  }

  byteAt(offset: number): number {
    const index = offset - this.#windowStart;
    if (index >= 0 && index < this.#window.length) return this.#window[index];
    if (offset >= this.source.size) return END;
    // Starts a little early, because a token is read again once its end is known.
    this.#windowStart = Math.max(0, offset - 1024);
    this.#window = this.source.read(this.#windowStart, WINDOW_BYTES);
    return this.#window[offset - this.#windowStart] ?? END;
  }

  advance(): void {
    let offset = (this.gapStart = this.end);
    let byte = this.byteAt(offset);
    this.gapLines = 0;
    for (; isSpace(byte); byte = this.byteAt(++offset)) if (byte === NEWLINE) this.gapLines++;
    this.line += this.gapLines;
    this.start = offset;
    while (byte !== END && !isSpace(byte)) byte = this.byteAt(++offset);
    this.end = offset;
  }

  get finished(): boolean {
    return this.start === this.end;
  }

  /** Where the part of the gap that is on the token's own line starts. */
  get indentStart(): number {
    let offset = this.start;
    while (offset > this.gapStart && this.byteAt(offset - 1) !== NEWLINE) offset--;
    return offset;
  }

  token(mostBytes: number): string {
    const length = Math.min(mostBytes, this.end - this.start);
    const index = this.start - this.#windowStart;
    return index >= 0 && index + length <= this.#window.length
      ? this.#window.toString("utf8", index, index + length)
      : this.source.read(this.start, length).toString();
  }
}
