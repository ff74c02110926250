import { expect, test } from "vitest";
import { inlineContent } from "../../../store/content.ts";
import { keepsTraceOf, Secrets } from "./secrets.ts";

const texts = new Map();
const put = (text) => {
  texts.set(inlineContent(text).hash, text);
  return inlineContent(text);
};
const store = { text: ({ hash }) => texts.get(hash), read: ({ hash }) => Buffer.from(texts.get(hash)) };
const secretsOf = (cases, isRevealed = false) =>
  new Secrets(
    store as never,
    Object.entries(cases).map(([name, text]) => ({ name, input: put(text) })) as never,
    isRevealed,
  );
const numbers = (count, step) =>
  Array.from({ length: count }, (_, at) => (at * at * step) % 100_003).join(" ");

test("a secret case is known however it is spaced, and a sample is none", () => {
  const cases = {
    "sample/1": "1 2\n",
    "cases/same": "1 2\n",
    "cases/a": "2\n3  4 \n",
    "cases/long": numbers(9000, 7),
  };
  const tried = ["1 2\n", "2\n3 4\n", "2\n3 5\n", numbers(9000, 7)];
  expect(tried.map((text) => secretsOf(cases).has(text))).toEqual([false, true, false, true]);
  expect(tried.some((text) => secretsOf(cases, true).has(text))).toBe(false);
});

test("a part of a secret case is recognised, and a likeness by chance is not", () => {
  const secrets = secretsOf({ "cases/a": `500\n${numbers(500, 7919)}\n`, "cases/b": "1 ".repeat(500) });
  const inputs = [`200\n${numbers(200, 7919)}\n`, `200\n${numbers(200, 31)}\n`, "1 ".repeat(200)].map(put);
  expect([...secrets.recognisedAmong(inputs)]).toEqual([inputs[0].hash]);
});

test.for([
  ["1\n918\n", true],
  ["3\n7 3 9\n", true],
  ["1\nelope\n", true],
  ["2\n1 9\n", false],
  ["1\n500\n", false],
])("%j keeps a trace of its secret case: %s", ([text, keeps]) => {
  expect(keepsTraceOf(text as string, "6\n7 3 9 918 44 antelope\n")).toBe(keeps);
});
