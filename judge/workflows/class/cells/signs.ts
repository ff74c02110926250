// Tells the language of code that has no file's name.
import { languageOf, type Language } from "../../../program/language.ts";
import { CPP_SIGNS } from "../../../program/projects/conventions.ts";
import { PYTHON_ENDING } from "./cell.ts";
import { bareOf } from "./statements.ts";

const NODE =
  /\bconsole\.log\(|\brequire\(|\bprocess\.std|\breadFileSync\(|^import .* from "|^export +(?:class|const)\b|^(?:export +)?function +\w+ *\(|^(?:const|let|var) .*=>|^var \w+ = function/m;
const TYPED =
  /[\w)] *: *(?:number|string|bigint|boolean)\b|\bas (?:number|const)\b|^(?:export +)?(?:interface \w|type \w+ =)|\bnew \w+<\w|[)\]]!(?!=)|\b(?:const|let) \w+: |[(}]\w*: [A-Z]|\): [\w<>[\]]+ (?:\{|=>)/m;

/** The first that matches counts, since a later one's signs may be in it too. */
const SIGNS: readonly (readonly [ending: string, sign: Pick<RegExp, "test">])[] = [
  [".cs", /\bConsole\.(?:Write|Read)|^using System\b|\bstatic +\w+ +Main *\(/m],
  [".kt", /^fun +\w+ *\(/m],
  [
    ".java",
    /\bSystem\.(?:out|in)\b|^import +javax?\.|\bvoid +main *\( *String|^public +(?:final +)?class\b|^[ \t]+public +[\w<>[\], ]+\(/m,
  ],
  [".go", /^package +main\b|^func +\w+ *\(/m],
  [".rs", /^(?:pub +)?fn +\w+ *[(<]|^impl +\w/m],
  [".cpp", new RegExp(String.raw`${CPP_SIGNS.source}|\bcout *<<|\bcin *>>|\bvector<\w|\bpublic:`)],
  [
    ".c",
    /^[ \t]*#[ \t]*include\b|\b(?:scanf|printf) *\(|^(?:int|void|long|double|char|bool)[ *]+\w[\w *]*\(/m,
  ],
  [".ts", { test: (code) => NODE.test(code) && TYPED.test(code) }],
  [".js", NODE],
];
const PYTHON =
  /\b(?:print|input) *\(|^[ \t]*(?:print +["\w]|def +\w+ *\(|class +\w+.*:|(?:for|while|if)\b.*:[ \t]*$|import +[\w., ]+$|from +[\w.]+ +import\b)|\bsys\.std/m;

/** Gives the ending of the language that a kernel, a class or a fence calls so, as in "python3" and "C++17". */
export function endingCalled(called: string, languages: readonly Language[]): string | undefined {
  const word = called.toLowerCase().replace(/^\.|^i(?=python)|(?<=^go)lang$|[\d. ]+$/g, "");
  const named = languages.find(({ id, name, family }) => [id, name.toLowerCase(), family].includes(word));
  return (named ?? languageOf(`a.${word}`, languages))?.extensions[0];
}

/** An editor's menu of languages is often left as it was, so `said` counts only where the code does not belie it. */
export function endingOf(code: string, said?: string): string | undefined {
  // Python's comments may say anything, but for C's own word.
  const bare = bareOf(code.replace(/(^|[ \t])#(?![ \t]*include\b).*/gm, "$1"), "");
  const found = SIGNS.filter(([, sign]) => sign.test(bare)).map(([ending]) => ending);
  // Other languages print and import too, but hardly without a brace or a semicolon.
  if (PYTHON.test(bareOf(code, PYTHON_ENDING)))
    found.splice(/[;{}]/.test(bare) ? found.length : 0, 0, PYTHON_ENDING);
  if (said === undefined) return found.at(0);
  const hasSigns = said === PYTHON_ENDING || SIGNS.some(([ending]) => ending === said);
  // C++ has all the signs of C, and TypeScript those of JavaScript.
  const isWider = found[0] === ".c" ? said === ".cpp" : found[0] === ".js" && said === ".ts";
  return hasSigns && !isWider ? (found.at(0) ?? said) : said;
}
