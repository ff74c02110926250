import { describe, expect, test } from "vitest";
import { workspaces } from "../../../tests/support.ts";
import type { UsageError } from "../../core/errors.ts";
import { loadProblem } from "../../problem/load.ts";
import { Workspace } from "../../problem/workspace.ts";
import { fillPlaceholders, type Filled } from "./placeholders.ts";

const folder = workspaces()({});
const SPEC = `input:
  - line: { N: 1..2e5, K: 0..18, P: 2..1000000007, x: 0..N-1 }
  - list: { name: A, length: N, each: -1e9..1e9 }
`;

function filled(text: string, spec = SPEC, kind: "md" | "tex" = "md", language = "en"): Filled {
  const problem = loadProblem(new Workspace(folder.write({ "problems/p/problem.yaml": spec }).root), "p");
  return fillPlaceholders(
    { text, file: `statement.${kind}`, kind, language },
    problem,
    (markdown) => `<${markdown}>`,
  );
}

const md = (text: string, spec?: string): string => filled(text, spec).text.replaceAll("\u00a0", " ");
const tex = (text: string): string => filled(text, SPEC, "tex").text;

function errorOf(...given: Parameters<typeof filled>): string {
  try {
    return `no error: ${filled(...given).text}`;
  } catch (error) {
    const { file, line, message, exitCode } = error as UsageError;
    return `${exitCode} ${file}:${line}: ${message}`;
  }
}

describe("a bound", () => {
  test.each([
    ["1000", "1000", "1000", "1000"],
    ["1e4", "10⁴", "10^4", "10000"],
    ["200000", "2·10⁵", "2 \\cdot 10^5", "200000"],
    ["250000", "250 000", "250\\,000", "250000"],
    ["15e17", "1.5·10¹⁸", "1.5 \\cdot 10^{18}", "1500000000000000000"],
    ["1e9+7", "10⁹ + 7", "10^9 + 7", "1000000007"],
    ["999999999", "10⁹ − 1", "10^9 - 1", "999999999"],
    ["2147483647", "2³¹ − 1", "2^{31} - 1", "2147483647"],
    ["998244353", "998 244 353", "998\\,244\\,353", "998244353"],
    ["3^20", "3²⁰", "3^{20}", "3486784401"],
    ["-2^31", "−2³¹", "-2^{31}", "-2147483648"],
    ["-2147483647", "−2³¹ + 1", "-2^{31} + 1", "-2147483647"],
    ["-2e5", "−2·10⁵", "-2 \\cdot 10^5", "-200000"],
    ["1e100", "10¹⁰⁰", "10^{100}", `1${"0".repeat(100)}`],
    ["9007199254740995", "9 007 199 254 740 995", "9\\,007\\,199\\,254\\,740\\,995", "9007199254740995"],
    ["1e5/3", "33 333", "33\\,333", "33333"],
  ])("%s is written as a person writes it", (bound, text, formula, code) => {
    expect(md("{{N.max}} ${{N.max}}$ `{{N.max}}`", `input: [line: { N: -1e30..${bound} }]`)).toBe(
      `${text} $${formula}$ \`${code}\``,
    );
  });

  test("a real keeps its value", () => {
    const spec =
      "input: [line: { x: { range: 0.000001..100.50, decimals: 6 }, y: { range: -0.25..1e6, decimals: 2 } }]";
    expect(md("{{x.min}} {{x.max}} {{y.min}} {{y.max}} `{{x.min}}`", spec)).toBe(
      "$10^{-6}$ 100.5 −0.25 10⁶ `0.000001`",
    );
  });

  test("one that depends on a name is that expression", () => {
    expect(md("{{x.max}}, ${{ x.max }}$, `{{x.max}}`")).toBe("$N - 1$, $N - 1$, `N - 1`");
  });

  test.each([
    ["$10^{{{K.max}}}$", "$10^{18}$"],
    ["$10^{{K.max}}$", "$10^{18}$"],
    ["$\\frac{{N.max}}{{K.max}}$", "$\\frac{2 \\cdot 10^5}{18}$"],
    ["$x \\le{{x.max}}$", "$x \\le{N - 1}$"],
    ["${{N.max}}^2$", "$(2 \\cdot 10^5)^2$"],
    ["$2 \\cdot {{P.max}} - {{N.max}}$", "$2 \\cdot (10^9 + 7) - 2 \\cdot 10^5$"],
    ["$1 / {{N.max}}$", "$1 / (2 \\cdot 10^5)$"],
    ["$\\{{{K.min}}\\}$", "$\\{0\\}$"],
    ["−{{P.max}}!", "−(10⁹ + 7)!"],
    ["$5 and {{N.max}} or $6", "$5 and 2·10⁵ or $6"],
    ["\\({{N.max}}\\) and $ {{N.max}}$", "\\(2 \\cdot 10^5\\) and $ 2 \\cdot 10^5$"],
    ["In $.\n\n{{N.max}} in $.", "In $.\n\n2·10⁵ in $."],
    ["$$\n{{N.max}}\n$$", "$$\n2 \\cdot 10^5\n$$"],
    ["```c\nint a[{{N.max}}];\n```\n\n    {{P.max}}\n", "```c\nint a[200000];\n```\n\n    1000000007\n"],
    ["- a\n\n    {{N.max}}\r\n", "- a\n\n    2·10⁵\r\n"],
  ])("%j keeps its meaning", (text, wanted) => expect(md(text)).toBe(wanted));

  test("in LaTeX, text gets a formula, and verbatim gets digits", () => {
    expect(
      tex(
        "{{N.max}}, {{K.max}}, \\({{N.max}}\\), \\verb|{{N.max}}|, \\texttt{{{N.max}}} \\textbf{{K.max}} 5\\% {{A.min}}",
      ),
    ).toBe(
      "$2 \\cdot 10^5$, 18, \\(2 \\cdot 10^5\\), \\verb|200000|, \\texttt{200000} \\textbf{18} 5\\% $-10^9$",
    );
  });

  test("every named thing has its ends", () => {
    const spec = `input:
  - line: { T: 1..9, e: [-1, 3..T+5] }
  - repeat:
      times: T
      sum: { n: 500 }
      of:
        - line: { n: 2..99 }
        - string: { name: S, length: 1..70, chars: a-z }
        - tree: { name: G, nodes: n, weight: 5..6 }
        - graph: { nodes: n, edges: 7, weight: { cost: 1..44 } }
        - list: { name: B, length: 1..33, each: 0..8, sum: 0..55 }
        - polygon: { name: P, points: 3, each: 0..77 }
        - line: { b: { in: B }, w: { pattern: "a{2,4}" } }`;
    const names = "e.min e.max n.max n.sum.max S.max G.min cost.max B.length.max B.sum.max P.max b.max w.max";
    expect(md(names.replace(/\S+/g, "{{$&}}"), spec)).toBe("−1 $T + 5$ 99 500 70 5 44 33 55 77 8 4");
    const ofFunction = `signature: "f(nums: number[], root: TreeNode): number"
input: [list: { name: nums, length: 1..50, each: -9..9 }, tree: { name: root, nodes: 0..40, each: 1..7 }]`;
    expect(md("{{nums.min}} {{nums.length.max}} {{root.nodes.max}} {{root.max}}", ofFunction)).toBe(
      "−9 50 40 7",
    );
  });
});

test.each([
  [
    "md",
    "$\\frac{{a}}{b} + x^{{n}}$, {{1,2},{3,4}}, `{{a.b}}`, `{{constraints}}`, \\{{N.max}}, <!-- {{M.max}}\n\n{{x}} -->",
  ],
  ["md", "{{samples}} {{ nextsample }} {{remainingsamples}}\r\n\ufeff"],
  [
    "tex",
    "\\textbf{{Input}} {{a}} \\emph{{subtasks}} % {{M.max}}\n$a % {{M.max}}\n$ \\begin{comment}{{M.max}}\\end{comment} {{samples}}",
  ],
] as const)("other braces stay as they are: %s %j", (kind, text) => {
  expect(filled(text, SPEC, kind).text).toBe(text);
});

test("a mistake has its file, its line and what was meant", () => {
  expect(errorOf("a\n\n{{n.max}}")).toBe(
    '2 statement.md:3: There is no placeholder {{n.max}}. Did you mean "N.max"?',
  );
  expect(errorOf("$1 \\le {{N.mx}}$")).toMatch(/^2 statement.md:1: .*Did you mean "N.max"\?/);
  expect(errorOf("{{N}}")).toMatch(/Choose from: N.min, N.max/);
  expect(errorOf("{{constraint}}")).toMatch(/Did you mean "constraints"\?\nFor the braces themselves/);
  expect(errorOf("\n{{constraint}}", SPEC, "tex")).toMatch(
    /^2 statement.tex:2: .*Did you mean "constraints"/,
  );
  expect(errorOf("{{N.max} and")).toMatch(/lacks its second closing brace/);
  expect(errorOf("See {{constraints}}")).toMatch(/on a line of its own/);
  expect(errorOf("{{subtasks}}")).toMatch(/problem.yaml has no subtasks/);
  expect(errorOf("{{N.max}}", "title: P")).toMatch(/problem.yaml has no input/);
  const twice = "input: [oneOf: [line: { k: 1, x: 1..9 }, line: { k: 2, x: 1..5 }]]";
  expect(errorOf("{{x.max}}", twice)).toMatch(/could be 9 or 5/);
  expect(md("{{x.min}}", twice)).toBe("1");
});

describe("a block", () => {
  const SMALL = "input: [line: { N: 1..9, M: 0..N }]\nunread: ['- It costs $5_000 <b>, or `a_b`.']";
  const LIST = [
    "- $1 \\le N \\le 9$",
    "- $0 \\le M \\le N$",
    "- All numbers are integers.",
    "- \\- It costs \\$5\\_000 \\<b>, or `a_b`.",
  ];

  test("is set off from its neighbours, and each line knows where it came from", () => {
    const { text, sourceLine } = filled(
      "Bounds:\n{{constraints}}\nThen {{N.max}}.\n\n> {{constraints}}\n> - More.\n",
      SMALL,
    );
    const lines = [
      "Bounds:",
      "",
      ...LIST,
      "",
      "Then 9.",
      "",
      ...LIST.map((line) => `> ${line}`),
      "> - More.",
      "",
    ];
    expect(text.split("\n")).toEqual(lines);
    expect(lines.map((_, at) => sourceLine(at + 1))).toEqual([1, 2, 2, 2, 2, 2, 2, 3, 4, 5, 5, 5, 5, 6, 7]);
  });

  test("goes through toLatex in LaTeX", () => {
    expect(filled("a {{constraints}} b", SMALL, "tex").text).toBe(`a <${LIST.join("\n")}\n> b`);
  });

  test("the subtasks show what is narrower, and no case's name", () => {
    const spec = `${SPEC}  - string: { name: S, length: 1..9, chars: "a|" }
subtasks:
  - { name: small_1, points: 30, with: { N: 1..1000, K: 0..18, S: "|" }, require: x == K }
  - { name: full, points: 70, cases: cases/trap-*, needs: small_1 }
  - { name: all, points: 0 }`;
    expect(md("{{subtasks}}", spec).split("\n")).toEqual([
      "| Subtask | Points | Constraints | Needs |",
      "| --- | ---: | --- | --- |",
      "| small\\_1 | 30 | $N \\le 1000$; $S$ consists of `\\|`; $x = K$ |  |",
      "| full | 70 | — | small\\_1 |",
      "| all | 0 | No further constraints |  |",
    ]);
  });
});
