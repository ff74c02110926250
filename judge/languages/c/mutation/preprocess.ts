// This makes C and C++ fit for a parser that knows no macros. All that is left stays at its offset.
import type { TextSpan } from "../../../mutation/operators.ts";

/** This maps each macro's name to its body. */
export type Macros = ReadonlyMap<string, string>;

export interface Preprocessed {
  readonly text: string;
  /** These are the uses of macros such as rep(i, n), each of which stands for the head of a loop. */
  readonly loops: readonly TextSpan[];
  /** These are the places of the numbers that macros are defined as. */
  readonly numbers: readonly TextSpan[];
}

const LITERAL_OR_COMMENT =
  /R"(\w*)\([^]*?\)\1"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'|\/\/(?:\\\n|.)*|\/\*[^]*?\*\//g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)((?:\\\n|.)*)/gm;
const SELF_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*__FILE__/m;
const SPELLED: Readonly<Record<string, string>> = { and: "&& ", or: "||", not: "!  ", xor: "^  " };

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function withoutComments(source: string): string {
  return source.replace(LITERAL_OR_COMMENT, (found) => (found.startsWith("/") ? blank(found) : found));
}

export function macrosIn(sources: readonly string[]): Macros {
  const definitions = withoutComments(sources.join("\n")).matchAll(
    /^[ \t]*#[ \t]*define[ \t]+(\w+)(?:\(.*?\))?((?:\\\n|.)*)/gm,
  );
  return new Map(Array.from(definitions, ([, name, body]) => [name, body.replaceAll("\\\n", " ").trim()]));
}

/** Names the macros whose body matches, or begins with the name of such a macro. */
export function macrosLike(macros: Macros, body: RegExp): string[] {
  const names = new Set([...macros.keys()].filter((name) => body.test(macros.get(name) ?? "")));
  for (const found of names)
    for (const [name, text] of macros) if (/^\w*/.exec(text)?.[0] === found) names.add(name);
  return [...names];
}

/** Says whether the condition of an #if holds, or gives undefined where only the compiler can tell. */
function holds(directive: string, condition: string, defined: ReadonlySet<string>): boolean | undefined {
  const test = condition.trim();
  if (directive.endsWith("def")) return defined.has(test) === (directive === "ifdef");
  const [, not, name] = /^(!?)\s*defined[\s(]*(\w+)[\s)]*$/.exec(test) ?? [];
  if (name) return defined.has(name) === !not;
  return /^\d+$/.test(test) ? Number(test) > 0 : undefined;
}

/** Blanks the directives, and the code that the compiler may skip: a mutant there would change nothing. */
function withoutDirectives(source: string): Omit<Preprocessed, "loops"> {
  const defined = new Set(["ONLINE_JUDGE", "__GNUC__"]);
  const open: { isOn: boolean; mayHaveBeenOn: boolean }[] = [];
  const numbers: TextSpan[] = [];
  let text = "";
  const own = SELF_INCLUDE.test(source) ? [...macrosIn([source]).keys(), "__INCLUDE_LEVEL__"] : [];
  const isOn = (): boolean => open.every((branch) => branch.isOn);
  for (const { 0: whole, 1: directive, 2: rest, index } of source.matchAll(DIRECTIVE)) {
    const code = source.slice(text.length, index);
    text += (isOn() ? code : blank(code)) + blank(whole);
    if (directive === "define" && isOn()) {
      defined.add(/\w+/.exec(rest)?.[0] ?? "");
      const number = /^(\s+\w+\s[\s(]*)(\d[\w.]*(?:(?<=e)-\d+)?)/.exec(rest);
      const start = text.length - rest.length + (number?.[1].length ?? 0);
      if (number) numbers.push({ start, end: start + number[2].length });
    }
    const isTaken = /^(el|endif)/.test(directive) && open.pop()?.mayHaveBeenOn;
    if (!/^(if|el)/.test(directive)) continue;
    // A source that includes itself takes one branch of its outermost #if in each pass.
    const isEachTaken = open.length === 0 && rest.split(/\W+/).some((word) => own.includes(word));
    const truth = isEachTaken || directive === "else" || holds(directive, rest, defined);
    open.push({
      isOn: !isTaken && truth === true,
      mayHaveBeenOn: isTaken || (truth !== false && !isEachTaken),
    });
  }
  return { text: text + source.slice(text.length), numbers };
}

function endOfArguments(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === "(") depth++;
    if (text[at] === ")" && --depth === 0) return at + 1;
  }
  return start;
}

export function preprocess(source: string, macros: Macros): Preprocessed {
  const { text: code, numbers } = withoutDirectives(withoutComments(source));
  // A macro that takes any number of arguments hides its loop, so its name must tell.
  const heads = new Set([
    ...macrosLike(macros, /^(for|while)\b.*\)$/),
    ...[...macros.keys()].filter((name) => /^(r?rep\d?|for[a-z_]?)$/i.test(name)),
  ]);
  const loops = [...code.matchAll(/\b(\w+)\s*(?=\()/g)]
    .filter(([, name]) => heads.has(name))
    .map(({ index: start }) => ({ start, end: endOfArguments(code, start) }));
  const text = loops
    .reduce(
      (rest, { start, end }) => rest.slice(0, start) + blank(rest.slice(start, end)) + rest.slice(end),
      code,
    )
    .replace(/\b(and|or|not|xor)\b/g, (word) => SPELLED[word])
    // The parser has no digit separators.
    .replace(/\b\d+('\d+)+/g, (number) => number.replaceAll("'", "").padStart(number.length, "0"));
  return { text, loops, numbers };
}
