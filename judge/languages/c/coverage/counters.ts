// This adds counters to C and C++. The compiler calls the same few hooks from everywhere, so in the assembly each call
// from the program's own files gets a hook of its own, whose number does not depend on addresses.
import { memoised } from "../../../core/collections.ts";
import type { CounterSite } from "../../../coverage/coverage.ts";
import { cRuntime, SUDDEN_EXITS } from "./runtime.ts";

/** At -O1, gcc would already join `a <= x && x <= b` into one comparison, and drop others. */
export const ASSEMBLY_FLAGS = [
  "-S",
  "-O0",
  "-g1",
  "-w",
  "-fno-lto",
  "-fsanitize-coverage=trace-pc,trace-cmp",
];

export const LINK_FLAGS = ["-O1", "-w", ...SUDDEN_EXITS.map((name) => `-Wl,--wrap=${name}`)];

const DIRECTIVE_OR_HOOK =
  /^\s*\.file (\d+) .*?"([^"]*)"$|^\s*\.loc (\d+) (\d+)|__sanitizer_cov_trace_(\w+)/gm;
const VALUE = String.raw`(-?(?:'.'|\w+))`;
const NAMED_VALUE = new RegExp(String.raw`(?:#\s*define\s+(\w+)\s+|\b(\w+)\s*=\s*)${VALUE}`, "g");
// These find a constant on either side of a comparison: the first as in `x < 5` and `x >= 5`, and the second as in `x >
// -5` and `x <= -5`.
const LOWERED = new RegExp(String.raw`(?:(?<!<)<|>=)\s*${VALUE}|${VALUE}\s*(?=>[^>=]|<=)`, "g");
const RAISED = new RegExp(String.raw`(?:(?<![>-])>|<=)\s*${VALUE}|${VALUE}\s*(?=<[^<=]|>=)`, "g");

/** Lists, for each line, the constants that gcc moves one towards zero. Even at -O0 it makes `x < 5` into `x <= 4`. */
function movedConstants(source: string): number[][] {
  const named = new Map(
    [...source.matchAll(NAMED_VALUE)].toReversed().map((match) => [match[1] ?? match[2], match[3]]),
  );
  const valuesIn = (line: string, pattern: RegExp): number[] =>
    Array.from(line.matchAll(pattern), ([, right, left]) => {
      const word = named.get(right ?? left) ?? right ?? left;
      return word.startsWith("'") ? word.charCodeAt(1) : Number(word.replace(/[ul]+$/i, ""));
    }).filter(Number.isSafeInteger);
  return source
    .split("\n")
    .map((line) => [
      ...valuesIn(line, LOWERED).filter((value) => value > 0),
      ...valuesIn(line, RAISED).filter((value) => value < 0),
    ]);
}

function hookFor(kind: string, site: number, moved: readonly number[]): string {
  const start = `void __judge_site_${site}`;
  if (kind === "pc") return `${start}(void) { seen.steps++; seen.at[${site}].count++; }`;
  if (kind === "switch") return `${start}(int64_t a, int64_t *b) { nearest_case(${site}, a, b); }`;
  const width = kind.slice(-1);
  const type = { f: "float", d: "double" }[width] ?? `int${8 * Number(width)}_t`;
  const asWritten = moved.map((value) => `a == ${value - Math.sign(value)} ? ${value} : `).join("");
  // The compiler passes a constant as the first argument.
  const sides = kind.startsWith("const") ? `b, ${asWritten}a` : "a, b";
  return `${start}(${type} a, ${type} b) { ${/\d/.test(width) ? "integers" : "reals"}(${site}, ${sides}); }`;
}

/** An assembler's string holds bytes, in octal where they are not ASCII. */
function unescaped(name: string): string {
  return name.replace(/(\\[0-7]{3})+/g, (run) =>
    Buffer.from(
      run
        .split("\\")
        .slice(1)
        .map((digits) => parseInt(digits, 8)),
    ).toString(),
  );
}

export interface HookedAssembly {
  readonly assemblies: readonly string[];
  /** This source defines the hooks, and is linked with the assemblies. */
  readonly runtime: string;
  readonly sites: readonly CounterSite[];
}

/** `ownFile` takes the compiler's name for a file. It gives undefined for a system header, which counts only as steps. */
export function hookAssemblies(
  assemblies: readonly string[],
  ownFile: (name: string) => { file: string; text: string } | undefined,
): HookedAssembly {
  const sites: CounterSite[] = [];
  const hooks: string[] = [];
  const factsOf = memoised((name: string) => {
    const own = ownFile(unescaped(name));
    return own && { file: own.file, moved: movedConstants(own.text) };
  });
  const hooked = assemblies.map((assembly) => {
    const names: Record<string, string> = {};
    let place = { name: "", line: 0 };
    return assembly.replace(DIRECTIVE_OR_HOOK, (whole, ...groups: string[]) => {
      const [declared, name, inFile, line, kind] = groups;
      if (declared) names[declared] = name;
      if (inFile) place = { name: names[inFile], line: Number(line) };
      if (!kind) return whole;
      const own = factsOf(place.name);
      if (!own) return kind === "pc" ? "__judge_step" : "__judge_nothing";
      hooks.push(hookFor(kind, sites.length, own.moved[place.line - 1] ?? []));
      return `__judge_site_${sites.push({ file: own.file, line: place.line }) - 1}`;
    });
  });
  return { assemblies: hooked, runtime: cRuntime(hooks), sites };
}
