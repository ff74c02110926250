// Each language's lexicon makes a source's names, comments and layout count for nothing.
import { expect, test } from "vitest";
import { PLAIN_LEXICON } from "../similarity/lexicon.ts";
import { tokensOf } from "../similarity/tokens.ts";
import { languagesWith } from "./index.ts";

const LANGUAGES = languagesWith({ languages: [] });
const lexiconOf = (id) => LANGUAGES.find((each) => each.id === id)?.lexicon ?? PLAIN_LEXICON;
const tokens = (id, text) => tokensOf([{ text, lexicon: lexiconOf(id) }]).map((token) => token.text);

test("every language that the judge knows has a lexicon", () => {
  expect(LANGUAGES.filter(({ lexicon }) => !lexicon).map(({ id }) => id)).toEqual([]);
});

/** A row has a language, a source, the same in disguise, and a token that both must have. */
test.for([
  [
    "python",
    "import sys\ndef f(n):\n    return n // 2 + len('#')\nprint(f\"Got {f(n)}\", max(a))",
    'from os import path\ndef half( sum ):\n\t"""It\'s\n\tmine."""\n\treturn sum//2 + \\\n len("#") # it\'s\nprint(f\'Got {half(sum)}\', max(list))',
    "max()",
  ],
  [
    "python",
    "class A:\n def add(self, x):\n  self.n = x\nA().add(1)\nitems.sort()",
    "class Sum:\n def plus(me, y):\n  me.total = y\nSum().plus(1)\nsort.sort()",
    "sort()",
  ],
  [
    "c",
    '#include <stdio.h>\nint *f(int n) { int i, s; for (i = 0; i < n; i++) { printf("//%d", i); } }',
    '/* "a\n*/ static long *\ngo(const long max)\n{\n long k; // it\'s\n for(k=0;k<max;k+=1) printf("//%d",k);\n}',
    '"//%d',
  ],
  [
    "cpp",
    'using namespace std;\nint main() { vector<int> a(n); sort(a.begin(), a.end()); cout << R"x(a"\n//b)x"; }',
    'int main()\n{ std::vector<long long> list(m); std::sort(list.begin(), list.end());\nstd::cout << R"x(a"\n//b)x"; }',
    "sort()",
  ],
  [
    "java",
    "import java.util.*;\npublic class A { static int[] f(int n) { return g.nextInt() + '\"'; } }",
    "package b;\nclass Größe {\n/** Doc. */\nprivate static final int[] read(final int input)\n{ return in.nextInt() + '\"'; } }",
    "nextInt()",
  ],
  [
    "csharp",
    'using System;\nclass A { static void F(int n) { Console.WriteLine($"Got {n}" + @"\\"); F(1); } }',
    'namespace B;\n#region x\nclass P {\npublic static void Show(int m) // "\n{ Console.WriteLine($"Got {m}" + @"\\"); Show(1); } }',
    "WriteLine()",
  ],
  [
    "kotlin",
    'fun f(n: Int): Int { val s = readln(); println("Got $s"); return f(n) }',
    'import a.b\n/* a /* b */ c */ private fun go(m: Int): Int {\nvar t = readln()\nprintln("Got ${t}")\nreturn go(m)\n}',
    "readln()",
  ],
  [
    "go",
    'package main\nimport "fmt"\nfunc (p P) f(n int) int { s := `//`; fmt.Println(p.f(n), s) }',
    'package main\nimport (\n"fmt"\n"os"\n)\nfunc (q Q) run(m int) int {\nvar t = "//" // it\'s\nfmt.Println(q.run(m), t)\n}',
    "Println()",
  ],
  [
    "rust",
    "use std::io::{self, Read};\nfn f<'a>(s: &'a str) -> u32 { let c = '\"'; s.trim(); r#\"\"\"#; }",
    "/* a /* b */ c */\npub fn go<'b>(t: &'b str) -> u64 {\nlet mut d = '\"'; // it's\nt.trim();\nr#\"\"\"#\n}",
    "trim()",
  ],
  [
    "typescript",
    'const f = (s) => s.split(/["/]/); if (f(a) === b / 2) console.log(`Got ${a}`);',
    "import fs from 'fs'\nlet cut = (t) =>\n t.split(/[\"/]/) // it's\nif (cut(x) == y/2) { console.log(`Got ${x}`) }",
    "split()",
  ],
  [
    "typescript",
    "class A { add(x: number): void { this.items.push(x); } }\nnew A().add(1);",
    "export class Bag {\nprivate put(y: number): void {\nthis.all.push(y) } }\nnew Bag().put(1)",
    "push()",
  ],
  [
    "a language from judge.yaml",
    "local function f(n) return math.floor(n) + #items end",
    "-- It's mine.\nfunction half(m)\n  return math.floor(m) + #list\nend",
    "floor()",
  ],
])("a disguise changes no token in %s", ([id, plain, disguised, kept]) => {
  expect(tokens(id, disguised)).toEqual(tokens(id, plain));
  expect(tokens(id, plain)).toContain(kept);
});

test("what a program does is kept: its signs, numbers, texts and the library's functions", () => {
  const sources = ["x = min(a, 1)", "x = max(a, 1)", "x = min(a, 2)", "x = min(-a, 1)", "x = min(a, '1')"];
  expect(new Set(sources.map((source) => tokens("python", source).join(" "))).size).toBe(sources.length);
});

const UNCLOSED = [
  ...`/* /*/* " ' """ ''' \` R"( r#" @" "{ "\${ ( { \\ # a 1 =/ =/[ '\\ "\\`.split(" "),
  ...'import |import (|from a |use |using |int a, | |\n|\n """|\0\ud800'.split("|"),
];

test.for(
  [...new Set([...LANGUAGES.map(({ lexicon }) => lexicon), PLAIN_LEXICON])].map((each, at) => [at, each]),
)("lexicon %i reads what is opened again and again", ([, lexicon]) => {
  for (const piece of UNCLOSED) {
    const text = piece.repeat(1000 / piece.length);
    expect(tokensOf([{ text, lexicon }]).length).toBeLessThanOrEqual(2 * text.length);
  }
});
