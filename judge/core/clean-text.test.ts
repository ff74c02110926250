import { expect, test } from "vitest";
import { decodeText } from "./clean-text.ts";

const CLEAN = "3 é\n\n x\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

test.for([
  ["CRLF", Buffer.from(CLEAN.replaceAll("\n", "\r\n"))],
  ["CR", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["a BOM", Buffer.from(`\ufeff${CLEAN}`)],
  ["no final newline", Buffer.from(CLEAN.trimEnd())],
  ["UTF-16 with CRLF", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["UTF-16, big-endian", utf16(`\ufeff${CLEAN}`).swap16()],
  ["UTF-16 with no mark", utf16(CLEAN)],
])("a file saved with %s reads as the clean one", ([, bytes]) => {
  expect(decodeText(bytes as Buffer)).toBe(CLEAN);
});

test("a CRLF that two chunks share is one line end", () => {
  const line = "x".repeat(2 ** 20 - 1);
  expect(decodeText(Buffer.from(`${line}\r\ny\r\n`)) === `${line}\ny\n`).toBe(true);
});

test("an empty file stays empty", () => {
  expect([Buffer.alloc(0), utf16("\ufeff")].map(decodeText)).toEqual(["", ""]);
});
