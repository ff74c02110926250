import { extname } from "node:path";

/**
 * One row of the table of languages. In a command, {build} is the folder of what was built,
 * {main} its entry file, and {memoryMiB}, {youngMiB} and {stackKiB} follow the problem's limits.
 */
export interface Language {
  readonly id: string;
  readonly name: string;
  readonly extensions: readonly string[];
  /** Built by esbuild and run by Node, so it can be mutated and can run in the fast lane. */
  readonly bundled?: boolean;
  readonly run: readonly string[];
  /** A program that does nothing, which shows the cost of starting. */
  readonly empty?: string;
  readonly outOfMemory?: RegExp;
  /** The runtime aborts when its heap is full, so its message counts only with a signal and a high peak. */
  readonly abortsWhenFull?: boolean;
  readonly stackOverflow?: RegExp;
}

const NODE = {
  bundled: true,
  empty: `require("fs").readFileSync(0); console.log();`,
  run: [
    process.execPath,
    "--stack-size={stackKiB}",
    // V8 sizes its heap by the machine, and would let garbage grow far past the limit.
    "--max-old-space-size={memoryMiB}",
    "--max-semi-space-size={youngMiB}",
    // With optimisation in the background, a hot loop is now and then several times slower.
    "--no-concurrent-osr",
    "{build}/{main}",
  ],
  outOfMemory: /JavaScript heap out of memory|Fatal (JavaScript|process) out of memory|Fatal javascript OOM/i,
  abortsWhenFull: true,
  stackOverflow: /Maximum call stack size exceeded/,
};

export const LANGUAGES: readonly Language[] = [
  { id: "typescript", name: "TypeScript", extensions: [".ts", ".mts", ".cts"], ...NODE },
  { id: "javascript", name: "JavaScript", extensions: [".js", ".mjs", ".cjs"], ...NODE },
];

export function languageOf(path: string, languages: readonly Language[]): Language | undefined {
  const extension = extname(path);
  const having = (wanted: string): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(wanted));
  return /\.d\.[cm]?ts$/.test(path) ? undefined : (having(extension) ?? having(extension.toLowerCase()));
}
