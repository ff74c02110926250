// What can be told from the text of a Kotlin source.
import { stemOf } from "../../store/paths.ts";

/** What ends each part of a source, or opens another inside it. Comments nest, and a string may hold code. */
const TOKENS = {
  code: /\/\/.*|\/\*|"""|"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`|[{}]/g,
  "/*": /\/\*|\*\//g,
  '"': /\\.|\$\{|["\n]/g,
  '"""': /\$\{|"{3,}/g,
};

/** The text at its own length, with spaces for its comments and literals. */
function codeOf(source: string): string {
  const inside: (keyof typeof TOKENS)[] = [];
  let [code, hidden] = ["", 0];
  while (code.length < source.length) {
    const part = inside.at(-1) ?? "code";
    TOKENS[part].lastIndex = code.length;
    const { 0: token, index } = TOKENS[part].exec(source) ?? { 0: "", index: source.length };
    const keep = (text: string, isKept: boolean): string => (isKept ? text : text.replace(/[^\n]/g, " "));
    code +=
      keep(source.slice(code.length, index), hidden === 0) +
      keep(token, hidden === 0 && /^[{}`]/.test(token));
    const opens = token === "/*" || (part === "code" && token.startsWith('"'));
    if (opens) {
      inside.push(token as keyof typeof TOKENS);
      hidden++;
    } else if (token === "{" || token === "${") inside.push("code");
    else if (part === "code" ? token === "}" : !token.startsWith("\\")) {
      inside.pop();
      if (part !== "code") hidden--;
    }
  }
  return code;
}

const NAME = String.raw`(?:[\p{L}_][\p{L}\p{N}_]*|\x60[^\x60\n]+\x60)`;
const PACKAGE = new RegExp(String.raw`^[ \t]*package\s+(${NAME}(?:\.${NAME})*)`, "mu");
const OUTLINE = new RegExp(
  [
    "[{}()]",
    String.raw`(?<!::)\b(class|object|interface|typealias)\b(?:[ \t]+(${NAME}))?`,
    String.raw`\b(fun|val|var)\b\s*(?:<[^(){}=]{1,200}?>\s*)?(?:[\w.<>?*, ]{1,200}\.)?(?!interface\b)(${NAME})`,
  ].join("|"),
  "gu",
);

interface Declaration {
  readonly keyword: string;
  readonly name: string;
  /** The types that it lies in, less a companion object. Undefined inside a function or a constructor. */
  readonly owners: readonly string[] | undefined;
  /** The code between the declaration before it and itself. */
  readonly modifiers: string;
}

function declarationsIn(code: string): Declaration[] {
  const found: Declaration[] = [];
  const around: (string | undefined)[] = [];
  const suspended: (string | undefined)[] = [];
  let [opening, end]: [string | undefined, number] = [undefined, 0];
  for (const { 0: token, 1: type, 2: typeName, 3: member, 4: memberName, index } of code.matchAll(OUTLINE)) {
    if (token === "{" || token === "(") {
      around.push(token === "{" ? opening : undefined);
      // A class's body follows its constructor.
      suspended.push(token === "(" ? opening : undefined);
      opening = undefined;
    } else if (token === "}" || token === ")") {
      around.pop();
      opening = suspended.pop();
    } else {
      const [name, modifiers] = [(typeName ?? memberName ?? "").replaceAll("`", ""), code.slice(end, index)];
      const owners = around.includes(undefined) ? undefined : around.flatMap((each) => each || []);
      found.push({ keyword: type ?? member, name, owners, modifiers });
      opening = type && (/\bcompanion\s+$/.test(modifiers) ? "" : name || undefined);
      end = index + token.length;
    }
  }
  return found;
}

/** A main at the top level comes before one in an object. */
function mainIn(code: string): Declaration | undefined {
  const mains = declarationsIn(code).filter(({ keyword, name }) => keyword === "fun" && name === "main");
  return (
    mains.find(({ owners }) => owners?.length === 0) ??
    mains.find(({ owners, modifiers }) => owners && /\bJvmStatic\b/.test(modifiers))
  );
}

export function isProgram(source: string): boolean {
  return mainIn(codeOf(source)) !== undefined;
}

/** Gives the class in which the compiler puts a file's own functions. */
function classOfFile(source: string, code: string, path: string): string {
  const annotation = /@file\s*:\s*(?:\[[^\]]*?)?(?:kotlin\.jvm\.)?JvmName\s*\(/.exec(code);
  const given = annotation && /"([^"]+)"/.exec(source.slice(annotation.index + annotation[0].length))?.[1];
  if (given) return given;
  const stem = stemOf(path).replace(/[^\p{L}\d]/gu, "_");
  return `${stem.replace(/^\d/, "_$&").replace(/^./, (first) => first.toUpperCase())}Kt`;
}

export function kotlinNames(source: string, path: string): { className: string } {
  const code = codeOf(source);
  const owner = mainIn(code)?.owners?.join("$") || classOfFile(source, code, path);
  const prefix = PACKAGE.exec(code)?.[1].replaceAll("`", "");
  return { className: prefix ? `${prefix}.${owner}` : owner };
}

/** Its names at the top level. A program's variables have short names, which any other source may have by chance. */
export function declaredIn(source: string): string[] {
  const code = codeOf(source);
  const hidesVariables = mainIn(code) !== undefined;
  return declarationsIn(code)
    .filter(({ owners, keyword }) => owners?.length === 0 && !(hidesVariables && /^va[lr]$/.test(keyword)))
    .map(({ name }) => name);
}
