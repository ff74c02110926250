// This measures stress on a function, against the same problem on stdin.
import { folderOf, interleaved, trialsASecond, type Figure, type Row } from "./tools.ts";

const ON_STDIN = "input: [{ line: { N: 1..8 } }, { list: { length: N, each: 1..1e9 } }]";
const AS_FUNCTION =
  'signature: "spread(a: number[]): number"\ninput: [{ list: { name: a, length: 1..8, each: 1..1e9 } }]';

/** Each sorts a list, and gives its greatest less its least: as a function, and as a program. */
const SOURCES = {
  TypeScript: [
    "ts",
    "function spread(a: number[]): number { a.sort((x, y) => x - y); return a.at(-1)! - a[0]; }",
    'const [, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\na.sort((x, y) => x - y); console.log(a.at(-1) - a[0]);',
  ],
  "C++": [
    "cpp",
    "struct Solution { int spread(vector<int> &a) { sort(a.begin(), a.end()); return a.back() - a[0]; } };",
    "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::vector<int> a(n); for (int &x : a) std::cin >> x; std::sort(a.begin(), a.end()); std::cout << a.back() - a[0]; }",
  ],
  Python: [
    "py",
    "class Solution:\n    def spread(self, a: List[int]) -> int:\n        a.sort()\n        return a[-1] - a[0]",
    "n = int(input())\na = sorted(map(int, input().split()))\nprint(a[-1] - a[0])",
  ],
};

function functionAgainstStdin([ending, asFunction, onStdin]: readonly string[]): Promise<Figure> {
  const hunt = (spec: string, source: string): (() => Promise<number>) => {
    const root = folderOf({
      "problems/p/problem.yaml": `reference: a\n${spec}`,
      [`solutions/p/a.${ending}`]: source,
      [`solutions/p/b.${ending}`]: `${source};`,
    });
    return () => trialsASecond(root, ["p", "b"]);
  };
  return interleaved(3, hunt(AS_FUNCTION, asFunction), hunt(ON_STDIN, onStdin), "a second");
}

export const FUNCTIONS: readonly Row[] = Object.entries(SOURCES).map(([language, sources]) => ({
  name: `stress trials, a function in ${language} / the same on stdin`,
  must: 0.5,
  atLeast: true,
  measure: () => functionAgainstStdin(sources),
}));
