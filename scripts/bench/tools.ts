import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { MINIMAL_ENV } from "../../judge/exec/machine.ts";
import { median } from "../../judge/stats/interval.ts";
import { assetPath, packageRoot } from "../../judge/store/package-files.ts";
import type { StressResult } from "../../judge/workflows/stress/stress.ts";

export const NODE = process.execPath;
export const JUDGE = [NODE, assetPath("judge.cjs")];

export function knightSource(file: string): string {
  return readFileSync(join(packageRoot, "solutions/knight", file), "utf8");
}

export type Files = Readonly<Record<string, string>>;

export function repeated(count: number, file: (index: number) => Files): Files {
  return Object.assign({}, ...Array.from({ length: count }, (_, index) => file(index))) as Files;
}

/** Makes the problem p, whose answer is its input. */
export function echoCases(count: number): Files {
  return {
    "problems/p/problem.yaml": "",
    ...repeated(count, (at) => ({ [`cases/p/${at}.in`]: `${at}\n`, [`cases/p/${at}.ans`]: `${at}\n` })),
  };
}

export function write(root: string, files: Files): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
}

/** Makes a folder of these files, which is removed when the script ends. */
export function folderOf(files: Files): string {
  const root = mkdtempSync(join(tmpdir(), "judge-bench-"));
  process.setMaxListeners(0).on("exit", () => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

/** Gives what esbuild alone makes of a source, with nothing of the judge's in it. */
export function plainBuild(source: string): string {
  return buildSync({ stdin: { contents: source, loader: "ts" }, format: "cjs", write: false }).outputFiles[0]
    .text;
}

/** The judge and its baselines get the same minimal environment. */
export function start(cwd: string, [program, ...words]: readonly string[]): ChildProcess {
  return spawn(program, words, { cwd, env: MINIMAL_ENV, stdio: ["ignore", "pipe", "pipe"] });
}

/** Throws unless the command ends with this status: a wrong verdict must never become a figure. */
export async function timed(
  cwd: string,
  command: readonly string[],
  status = 0,
): Promise<{ ms: number; stdout: string }> {
  const started = performance.now();
  const child = start(cwd, command);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout!),
    text(child.stderr!),
    once(child, "exit"),
  ]);
  if (code !== status)
    throw new Error(`${command.join(" ")} ended with ${String(code)}:\n${stdout.slice(0, 2000)}${stderr}`);
  return { ms: performance.now() - started, stdout };
}

export function timer(cwd: string, command: readonly string[]): () => Promise<number> {
  return async () => (await timed(cwd, command)).ms;
}

/** Times a shell loop over the drawn cases whose names fit the pattern, with half of them on each core. */
export function halvesOf(root: string, pattern: string, body: string): () => Promise<number> {
  const half = (endings: string): string =>
    `for f in drawn/generated/${pattern}[${endings}].in; do ${body} || exit 1; done`;
  return timer(root, ["sh", "-c", `(${half("13579")}) & odd=$!; ${half("02468")}; wait $odd`]);
}

/** Measures a sandboxed stress run on two cores. It throws if any program left its lane. */
export async function trialsASecond(root: string, words: readonly string[]): Promise<number> {
  const flags = ["--jobs", "2", "--time", "5s", "--sandbox", "on", "--json"];
  const { stdout } = await timed(root, [...JUDGE, "stress", ...words, ...flags]);
  const { tried, huntMs, inRealProcesses } = JSON.parse(stdout) as StressResult;
  if (inRealProcesses.length > 0) throw new Error(`This is not the work that was to be measured:\n${stdout}`);
  return (1000 * tried) / huntMs;
}

export interface Figure {
  readonly ratio: number;
  readonly text: string;
}

/** Takes turns between the two, after one turn to warm up. The ratio is the median of the turns' ratios. */
export async function interleaved(
  turns: number,
  work: () => Promise<number>,
  baseline: () => Promise<number>,
  unit = "ms",
): Promise<Figure> {
  const pairs: [number, number][] = [];
  for (let turn = 0; turn <= turns; turn++) pairs.push([await work(), await baseline()]);
  const kept = pairs.slice(1);
  const ratios = kept.map(([ours, theirs]) => ours / theirs);
  const shown = (value: number): string => value.toFixed(value < 20 ? 2 : 0);
  const [ours, theirs] = [0, 1].map((side) => shown(median(kept.map((pair) => pair[side]))));
  const ratio = median(ratios);
  return {
    ratio,
    text: `${shown(ratio)}× (${shown(Math.min(...ratios))}–${shown(Math.max(...ratios))}); ${ours} against ${theirs} ${unit}`,
  };
}

/** A row is one line of the results. With `atLeast`, more is better. */
export interface Row {
  readonly name: string;
  readonly must: number;
  readonly goal?: number;
  readonly atLeast?: boolean;
  readonly measure: () => Promise<Figure>;
}
