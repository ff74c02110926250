// This measures `judge add` on a paste, against one that is a tenth as long.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { MINIMAL_ENV } from "../../judge/exec/machine.ts";
import { folderOf, interleaved, JUDGE, type Figure, type Row } from "./tools.ts";

const LIST = 'signature: "f(a: number[]): number"';
const TEXT = 'signature: "f(s: string): number"';
const example = (given: string): string => `Input: ${given}\nOutput: 1\n`;
const sample = (input: string): string =>
  `Sample Input 1Copy\n\nCopy\n${input}\nSample Output 1Copy\n\nCopy\n1\n\nThat is all.\n`;

/** Each form has its problem.yaml, the shorter size, and a function that makes a paste of a size. */
const FORMS: Readonly<Record<string, readonly [string, number, (size: number) => string]>> = {
  "commas and spaces": [LIST, 50_000, (size) => example(`a = [${"12345, ".repeat(size)}1]`)],
  "commas alone": [LIST, 50_000, (size) => example(`a=[${"12345,".repeat(size)}1]`)],
  "an element a line": [LIST, 50_000, (size) => example(`a = [\n${"  12345,\n".repeat(size)}1]`)],
  "a long string": [TEXT, 50_000, (size) => example(`s = '${String.raw`a b\'"`.repeat(size)}'`)],
  "many lines": ["", 50_000, (size) => sample("1 2 3\n".repeat(size))],
  "runs of spaces and empty lines": [
    "",
    50_000,
    (size) => sample(`1${" ".repeat(size)}${"\n".repeat(size)}2`),
  ],
  "many examples": [LIST, 200, (size) => `Example 1:\n${example("a = [1, 2]")}`.repeat(size)],
};

function adding(spec: string, input: string): () => Promise<number> {
  const cwd = folderOf({ "problems/p/problem.yaml": spec });
  return async () => {
    for (const folder of ["cases", ".judge"]) rmSync(join(cwd, folder), { recursive: true, force: true });
    const started = performance.now();
    const options = { cwd, input, env: MINIMAL_ENV };
    const { status, stderr } = spawnSync(JUDGE[0], [JUDGE[1], "add", "p"], options);
    if (status !== 0) throw new Error(`The paste was not stored:\n${String(stderr)}`);
    return performance.now() - started;
  };
}

async function worstForm(): Promise<Figure> {
  const figures: Figure[] = [];
  for (const [form, [spec, size, paste]] of Object.entries(FORMS)) {
    const { ratio, text } = await interleaved(3, adding(spec, paste(10 * size)), adding(spec, paste(size)));
    figures.push({ ratio, text: `${form}: ${text}` });
  }
  const inOrder = figures.toSorted((a, b) => a.ratio - b.ratio);
  return { ratio: inOrder.at(-1)!.ratio, text: inOrder.map(({ text }) => text).join("\n  ") };
}

export const PASTES: readonly Row[] = [
  { name: "a paste ten times as long / the paste, in its worst form", must: 12, measure: worstForm },
];
