import type { ByteSource } from "../core/content.ts";
import type { Excerpt } from "../core/results.ts";
import { shorten, visible } from "../core/visible.ts";
import type { OutputPosition } from "./compare.ts";
import { NEWLINE } from "./cursor.ts";

const LINE_CHARACTERS = 64;
const LEAD_CHARACTERS = 24;
const READ_BYTES = 1 << 14;

function markTrailingSpaces(line: string): string {
  const kept = line.trimEnd();
  return kept + "·".repeat(line.length - kept.length);
}

function shown(line: string): string {
  return shorten(markTrailingSpaces(visible(line.slice(0, 4 * LINE_CHARACTERS))), LINE_CHARACTERS);
}

/** The first lines of a file. */
export function excerptOfStart(source: ByteSource, mostLines: number): Excerpt {
  const head = source.read(0, READ_BYTES);
  const lines = head.length === 0 ? [] : head.toString().replace(/\n$/, "").split("\n");
  const more = lines.length > mostLines || head.length < source.size;
  return { firstLine: 1, lines: lines.slice(0, mostLines).map(shown), more };
}

function isContinuationByte(byte: number | undefined): boolean {
  return byte !== undefined && (byte & 0xc0) === 0x80;
}

/** The lines round a position. A long line is cut, between characters, so that the position shows. */
export function excerptAround(
  source: ByteSource,
  { offset, line }: OutputPosition,
  context: number,
): Excerpt {
  let at = offset;
  while (at > 0 && offset - at < 3 && isContinuationByte(source.read(at, 1)[0])) at--;
  const from = Math.max(0, at - READ_BYTES);
  const before = source
    .read(from, at - from)
    .toString()
    .split("\n");
  const tail = source.read(at, READ_BYTES);
  const reachedEnd = at + tail.length >= source.size;
  const after = tail
    .subarray(0, reachedEnd && tail.at(-1) === NEWLINE ? -1 : undefined)
    .toString()
    .split("\n");

  const lead = Array.from(before.pop() ?? "");
  const start =
    lead.length > 2 * LEAD_CHARACTERS ? `…${lead.slice(-LEAD_CHARACTERS).join("")}` : lead.join("");
  // The first line that was read is whole only if the file starts there.
  const earlier = before.slice(from === 0 ? 0 : 1).slice(-context);
  const lines = source.size === 0 ? [] : [...earlier, start + after[0], ...after.slice(1, 1 + context)];
  const more = after.length > 1 + context || !reachedEnd;
  return { firstLine: line - earlier.length, lines: lines.map(shown), more, markedLine: line };
}

/** The last lines of a file, after an ellipsis if there are more. */
export function lastLinesOf(source: ByteSource, mostLines: number): string[] {
  const lines = source
    .read(Math.max(0, source.size - READ_BYTES), READ_BYTES)
    .toString()
    .split("\n")
    .slice(0, -1);
  return [
    ...(lines.length > mostLines || source.size > READ_BYTES ? ["…"] : []),
    ...lines.slice(-mostLines).map(shown),
  ];
}
