// Reads a go.mod, and makes a copy that needs no network.
import { wordsIn } from "./syntax.ts";

export interface GoMod {
  readonly path: string | undefined;
  /** The N of the go 1.N that it asks for, or 0. */
  readonly minor: number;
  /** The folders that stand in for other modules, by their paths. */
  readonly replaced: ReadonlyMap<string, string>;
  /** Its lines stay where they were, for Go's messages. */
  readonly offline: string;
}

/** From this version on, go.mod names a release in full, as 1.21.0. */
const FIRST_WITH_PATCH = 21;

/** Each line as its verb and arguments, also inside a block. The lines that open and close a block have no words. */
function statementsOf(lines: readonly string[]): string[][] {
  let block: string[] = [];
  return lines.map((line) => {
    const words = wordsIn(line.replace(/\/\/.*/, ""));
    if (words.at(-1) === "(") block = words.slice(0, 1);
    else if (words[0] === ")") block = [];
    else if (words.length > 0) return [...block, ...words];
    return [];
  });
}

/** A module that `isVendored` keeps its requirements, which Go holds against the vendor folder. */
export function readGoMod(text: string, isVendored: boolean): GoMod {
  const lines = text.split("\n");
  const statements = statementsOf(lines);
  const valueOf = (wanted: string): string | undefined => statements.find(([verb]) => verb === wanted)?.[1];
  const minor = Number(/^1\.(\d+)/.exec(valueOf("go") ?? "")?.[1] ?? 0);
  const replaced = new Map(
    statements.flatMap(([verb, path, ...rest]) => {
      const folder = rest.at(-1) ?? "";
      return verb === "replace" && /^\.\.?(\/|$)/.test(folder) ? [[path, folder] as const] : [];
    }),
  );
  const offline = statements.map(([verb, path], at) => {
    // The language is the same in each release of one version, so any of them will do.
    if (verb === "go" && minor > 0) return `go 1.${minor}${minor >= FIRST_WITH_PATCH ? ".0" : ""}`;
    // Go would fetch a module that only the tests import.
    const isFetched = verb === "require" && !isVendored && !replaced.has(path);
    return isFetched || verb === "toolchain" ? "" : lines[at];
  });
  return { path: valueOf("module"), minor, replaced, offline: offline.join("\n") };
}
