// C and C++ as one file: each local header stands in the place of its #include.
import { dirname, extname, isAbsolute, resolve } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { isFile, readBytes, readText, realPlace } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";
import { withoutComments } from "../comments.ts";
import type { Entry } from "../entry.ts";
import type { Program } from "../program.ts";
import { refusal, type OneFile } from "./one-file.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(\w+)(.*)/gm;
const NAMED = /^\s*(["<])([^">]+)[">]/;
/** With a value, it would be a default, which a later include may set again. */
const GUARD =
  /^(?:\s*#\s*(?:pragma|include).*)*\s*#\s*(?:ifndef\s+|if\s*!\s*defined\b[\s(]*)(\w+)[\s)]*#\s*define\s+\1(?:[ \t]+1)?[ \t]*$/m;
const STATIC = /^static\b[^=;(){}[\]]*?(\w+)\s*[=;(,[]/gm;

/** The macro of the one #ifndef that holds all of the code, if there is such. */
function guardOf(code: string): string | undefined {
  const guard = GUARD.exec(code);
  let depth = 0;
  for (const { 0: whole, 1: name, index } of guard?.index === 0 ? code.matchAll(DIRECTIVE) : []) {
    if (name.startsWith("if")) depth++;
    if (name.startsWith("el") && depth === 1) return undefined;
    if (name === "endif" && --depth === 0)
      return code.slice(index + whole.length).trim() === "" ? guard?.[1] : undefined;
  }
  return undefined;
}

function includeFolders(command: readonly string[]): string[] {
  return command.flatMap((word, at) => {
    const [flag, folder] = /^-(?:I|isystem|iquote)(.*)/.exec(word) ?? [];
    return [flag && (folder || command[at + 1])].filter((path): path is string => isAbsolute(path ?? ""));
  });
}

/** Texts are held as Latin-1, so that one in an old code page keeps its bytes. */
class Inliner {
  readonly #program: Program;
  readonly #main: string;
  readonly #show: (path: string) => string;
  readonly #folders: readonly string[];
  /** Headers that come only once and are surely in by now, each with its guard. */
  readonly #done = new Map<string, string | undefined>();
  /** Macros that may have been defined by now. */
  readonly #defined = new Set<string>();
  readonly #open: string[] = [];
  /** The macros that stand in for a `#pragma once` under an #if. */
  readonly #macros = new Map<string, string>();

  constructor(program: Program, main: string, show: (path: string) => string) {
    this.#program = program;
    this.#main = main;
    this.#show = (path) => Buffer.from(show(path)).toString("latin1");
    this.#folders = includeFolders(program.language.build ?? []).filter(
      (path) => !isInside("/usr/include", path),
    );
  }

  #find(from: string, operand: string): string | undefined {
    const [, mark, typed] = NAMED.exec(operand) ?? [];
    if (!typed || typed === "bits/stdc++.h") return undefined;
    const name = Buffer.from(typed, "latin1").toString();
    const mayBeRead = (path: string): boolean =>
      this.#program.sources.includes(path) || this.#folders.some((folder) => isInside(folder, path));
    return [...(mark === '"' ? [dirname(from)] : []), dirname(this.#main), ...this.#folders]
      .map((folder) => resolve(folder, name))
      .find((path) => isFile(path) && mayBeRead(path));
  }

  /** `isSure`: no #if stands round it. */
  textOf(path: string, isSure: boolean): string {
    const real = realPlace(path);
    if (this.#done.has(real)) return "";
    const text = cleanBytes(readBytes(path), path).toString("latin1");
    const code = withoutComments(text);
    const guard = guardOf(code);
    const [isGuarded, isOnce] = [guard !== undefined, /^[ \t]*#[ \t]*pragma\s+once\b/m.test(code)];
    if (this.#open.includes(real)) {
      if (isGuarded || isOnce) return "";
      throw refusal(this.#show(path), "it includes itself.\nGive it an include guard.");
    }
    if (isSure && (isGuarded || isOnce)) this.#done.set(real, isOnce ? undefined : guard);
    const isEntered = isSure && !this.#defined.has(guard ?? "");
    this.#open.push(real);
    let [depth, from, result] = [isGuarded ? -1 : 0, 0, ""];
    for (const { 0: whole, 1: name, 2: operand, index } of code.matchAll(DIRECTIVE)) {
      depth += name.startsWith("if") ? 1 : name === "endif" ? -1 : 0;
      const replacement = this.#replacement(path, name, operand, isEntered && depth <= 0);
      if (replacement === undefined) continue;
      result += text.slice(from, index + whole.indexOf("#")) + replacement;
      from = index + whole.trimEnd().length;
      // A comment may follow, and go on to the next line.
      if (name === "include" && text[from] !== "\n") result += "\n";
    }
    this.#open.pop();
    result += text.slice(from);
    if (!isOnce || isGuarded || (isSure && !this.#macros.has(real))) return result;
    const macro = this.#macros.get(real) ?? `BUNDLED_HEADER_${this.#macros.size + 1}`;
    this.#macros.set(real, macro);
    return `#ifndef ${macro}\n#define ${macro}\n${result}#endif\n`;
  }

  #replacement(path: string, name: string, operand: string, isSure: boolean): string | undefined {
    if (name === "pragma") return operand.trim() === "once" ? "" : undefined;
    const [macro] = operand.trim().split(/\W/);
    if (name === "define") this.#defined.add(macro);
    for (const [header, guard] of name === "undef" ? this.#done : [])
      if (guard === macro) this.#done.delete(header);
    if (name !== "include") {
      const settled = operand.replace(/__has_include\s*\(([^)]*)\)/g, (test, header: string) =>
        this.#find(path, header) ? "1" : test,
      );
      return settled === operand ? undefined : `#${name}${settled}`;
    }
    const header = this.#find(path, operand);
    const text = header && this.textOf(header, isSure);
    return header && text
      ? `// ${this.#show(header)}\n${text.trim()}\n// end of ${this.#show(header)}`
      : text;
  }
}

export function oneFileOfC(
  program: Program,
  { main, files }: Entry,
  show: (path: string) => string,
): OneFile {
  const { sources, language } = program;
  const others = files.filter(
    (file) => file !== main && sources.includes(file) && language.extensions.includes(extname(file)),
  );
  const codeOf = (file: string): string => withoutComments(readText(file));
  const statics = [main, ...others].flatMap((file) => [
    ...new Set(Array.from(codeOf(file).matchAll(STATIC), ([, name]) => name)),
  ]);
  const shared = statics.find((name, at) => statics.indexOf(name) < at);
  if (shared) throw refusal(show(main), `two of its sources each have a static ${shared}.\nRename one.`);
  const inliner = new Inliner(program, main, show);
  const undoing = (file: string): string[] =>
    Array.from(codeOf(file).matchAll(/^[ \t]*#[ \t]*define\s+(\w+)/gm), ([, name]) => `#undef ${name}\n`);
  const texts = [
    ...others.map((file) => inliner.textOf(file, true) + undoing(file).join("")),
    inliner.textOf(main, true),
  ];
  const defining = (language.build ?? []).filter(
    (word) => /^-(D|include)/.test(word) && word !== language.onlineJudge?.flag,
  );
  const warnings = [
    ...(others.length > 0
      ? ["Its sources were compiled apart, and now see each other's names, and their headers' macros."]
      : []),
    ...(defining.length > 0
      ? [`It was judged with ${defining.join(" ")}, from judge.yaml. That is not in the file.`]
      : []),
  ];
  return { bytes: Buffer.from(texts.join("\n"), "latin1"), ending: extname(main), warnings };
}
