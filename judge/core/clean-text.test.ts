import { expect, test } from "vitest";
import { decodeText } from "./clean-text.ts";

const decode = (bytes) => decodeText(bytes, "a.in");
const CLEAN = "3 é\n\n x\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

test.for([
  ["CRLF", Buffer.from(CLEAN.replaceAll("\n", "\r\n"))],
  ["CR", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["a BOM", Buffer.from(`\ufeff${CLEAN}`)],
  ["no final newline", Buffer.from(CLEAN.trimEnd())],
  ["UTF-16 with CRLF", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["UTF-16, big-endian", utf16(`\ufeff${CLEAN}`).swap16()],
])("a file saved with %s reads as the clean one", ([, bytes]) => {
  expect(decode(bytes)).toBe(CLEAN);
});

test("a CRLF that two chunks share is one line end", () => {
  const line = "x".repeat(2 ** 20 - 1);
  expect(decode(Buffer.from(`${line}\r\ny\r\n`)) === `${line}\ny\n`).toBe(true);
});

test("an empty file stays empty", () => {
  expect([Buffer.alloc(0), utf16("\ufeff")].map(decode)).toEqual(["", ""]);
});

test.for([utf16(CLEAN), utf16(CLEAN).swap16(), utf16("7")])(
  "UTF-16 with no mark is refused (%#)",
  (bytes) => {
    expect(() => decode(bytes)).toThrow(
      expect.objectContaining({
        file: "a.in",
        message: expect.stringMatching(/looks like UTF-16.*\nSave it as UTF-8/),
      }),
    );
  },
);

test("other files with zero bytes keep them", () => {
  const text = "a\0\0\0\0\0\0\0b\n";
  expect(decode(Buffer.from(text))).toBe(text);
});
