import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markdownFromLatex } from "../document/latex.ts";
import { readLatex } from "../latex/index.ts";
import { readMarkdown } from "../markdown/index.ts";
import { allNodes } from "../nodes.ts";
import { placeSamples, withoutTitle } from "./booklet.ts";
import { faultIn } from "./formula.ts";
import { htmlOf } from "./to-html.ts";
import { latexOf } from "./to-latex.ts";

const raw = String.raw;
const source = (text, file = "s") => ({ text, placeOf: (line) => ({ file, line }) });
const markdown = (text) => readMarkdown(source(text));
const latex = (text, files = {}) =>
  readLatex(source(text), {
    open: (paths) => paths.filter((path) => path in files).map((path) => source(files[path], path))[0],
  });

/** Gives the body as HTML, with each formula as its LaTeX. */
function shown({ nodes }) {
  for (const node of allNodes(nodes))
    if (node.kind === "formula") Object.assign(node, { kind: "text", text: `⟦${node.tex.trim()}⟧` });
  const sheet = { title: [], language: "en", facts: [], body: nodes };
  return htmlOf({ language: "en", sheets: [sheet], addressOf: ({ typed }) => typed })
    .replace(/^[^]*?<\/header>|<\/article>| (class="left"|style="")/g, "")
    .replace(/\s*\n\s*(?=<|$)/g, "")
    .replace(/(<li>|<td>|<p>) +| +(?=<\/(li|td|p)>)/g, "$1");
}

const faultsOf = ({ nodes, faults }) =>
  [
    ...faults,
    ...[...allNodes(nodes)].flatMap((node) => (node.kind === "formula" && faultIn(node)) || []),
  ].map(({ place, message }) => `${place.file}:${place.line} ${message.split("\n")[0]}`);

describe("Markdown", () => {
  test.each([
    ["$a_1 * b_2$ and $c_3 * d$", "<p>⟦a_1 * b_2⟧ and ⟦c_3 * d⟧</p>"],
    ["It costs $5 or $6, $7-$8.", "<p>It costs $5 or $6, $7-$8.</p>"],
    [raw`\$x\$ is \(y\), $$$z$$$ or ` + "`$w$`", "<p>$x$ is ⟦y⟧, ⟦z⟧ or <code>$w$</code></p>"],
    [raw`$\text{if $x$}$ $1 \le N $`, raw`<p>⟦\text{if $x$}⟧ ⟦1 \le N⟧</p>`],
    ["a\n$$\nx\n- y\n$$", "<p>a</p><p>⟦x\n- y⟧</p>"],
    [
      "It ends in $. See [the tool](attachments/t.py).",
      "<p>It ends in $. See the tool (attachments/t.py).</p>",
    ],
    ["a<b and c>d in vector<int>", "<p>a&lt;b and c&gt;d in vector&lt;int&gt;</p>"],
    ["a<!-- secret -->b\n\n<!--\nsecret\n-->", "<p>ab</p>"],
    ["<script>f()</script>", "<p>&lt;script&gt;f()&lt;/script&gt;</p>"],
    ['<b onclick="f()">a</b> [b](javascript:f())', "<p><strong>a</strong> b</p>"],
    [raw`\{{samples}}`, "<p>{{samples}}</p>"],
  ])("%j is shown as it is meant", (text, html) => {
    expect(markdown(text).faults).toEqual([]);
    expect(shown(markdown(text))).toBe(html);
  });

  test("a bar in a formula does not end a cell, and HTML's cells may have formulas", () => {
    expect(shown(markdown("| a | b |\n|---|--:|\n| $|S|$ | 2 |"))).toContain(
      '<td>⟦|S|⟧</td><td class="right">2</td>',
    );
    expect(shown(markdown('<table><tr><td colspan="2">$a<b$</table>'))).toContain(
      '<td colspan="2">⟦a&lt;b⟧</td>',
    );
  });

  test("a footnote goes below, even one that names itself", () => {
    expect(shown(markdown("a[^n]\n\n[^n]: b[^n]"))).toMatch(
      />1<\/a><\/sup><\/p><ol class="notes"><li [^>]*>b</,
    );
  });

  test.each([
    ["a\n\nb\nc $\\foo$", "s:4 This formula does not render. Undefined control sequence: \\foo"],
    ["- $a\n  b$ c\n  $x^$", "s:3 This formula does not render"],
    [
      "<div>\n\n<p>\n$\\href{https://a.b}{c}$</p>",
      "s:4 This formula does not render. A formula cannot have \\href",
    ],
    ["a\n\n<!-- b ->\n\nc", "s:3 This comment is never closed."],
    ["a\nb <!-- c\n\nd -->", "s:2 This comment is not closed in its paragraph."],
    ["Of $N and\n$M$.", "s:2 A formula in this paragraph lacks one of its $ signs."],
    ["The $N cars wait for the ferry M$.", "s:1 A formula in this paragraph lacks one of its $ signs."],
    ["![](my ferry.png)", "s:1 This picture's name has a space."],
    ["| a |\n|---|\n| 1 |\n| 2 | 3 |", "s:4 This row has 2 cells, and the table's head has 1."],
  ])("the fault in %j has its line", (text, fault) => {
    expect(faultsOf(markdown(text))).toEqual([expect.stringContaining(fault)]);
  });
});

describe("LaTeX", () => {
  test.each([
    [raw`{\bf a \it b} c`, "<p><strong>a <em>b</em></strong> c</p>"],
    [raw`\texttt{a--b} a--b \c{c}\"\i`, "<p><code>a--b</code> a–b çï</p>"],
    [raw`\newcommand{\p}[2][0]{(#1,#2)}\p{a}\p[1]{b}`, "<p>(0,a)(1,b)</p>"],
    [raw`\def\n{N}$\le\n$ \n items`, raw`<p>⟦\le N⟧ N items</p>`],
    [raw`\newif\ifa\ifa x\iftrue y\fi\else z\fi\ifdefined\b w\fi`, "<p>z</p>"],
    [
      raw`\newenvironment{q}{\begin{quote}}{\end{quote}}\begin{q}a\end{q}`,
      '<div class="quote"><p>a</p></div>',
    ],
    ["a% secret\nb\n% secret\n\nc", "<p>ab</p><p>c</p>"],
    [raw`\href{https://a.b/%20#c}{d}`, '<p><a href="https://a.b/%20#c">d</a></p>'],
    [
      raw`\ref{f}\begin{figure}\caption{a}\label{f}\end{figure}`,
      expect.stringMatching(/^<p>1<.*Figure 1: a/),
    ],
    [
      raw`\begin{tabular}{*{2}{r}}\multicolumn{2}{c}{a}\\[1ex] b & \bf c\\\end{tabular}`,
      expect.stringMatching(/"center" colspan="2">a<.*"right">b<.*"right"><strong>c</),
    ],
  ])("%j is shown as it is meant", (text, html) => {
    const reading = latex(text);
    expect(reading.faults).toEqual([]);
    expect(shown(reading)).toEqual(html);
  });

  test.each([
    ["a\n\\foo{b}", "s:2 The judge does not know \\foo in text."],
    ["\n\\input{part}", "part.tex:3 This formula does not render"],
    ["\\def\\m{$\\foo$}\n\n\\m", "s:3 This formula does not render"],
    ["\n\\input{none}", "s:2 There is no file none"],
    ["\n\\textbf{a\n\nb", "s:2 This { is never closed."],
    ["a $b\n\nc", "s:1 This $ is not closed in its paragraph."],
    ["\\begin{center}\na\\end{quote}", "s:1 \\begin{center} is closed by \\end{quote}."],
    ["a\n}", "s:2 This } closes nothing."],
    ["\n\\ref{x}", "s:2 There is no \\label{x}."],
    ["\n\\begin{tikzpicture}\n\\draw;\\end{tikzpicture}", "s:2 A tikzpicture is a program for TeX"],
    ["\\write18{ls}", "s:1 The judge does not know \\write in text."],
  ])("the fault in %j has its file and line", (text, fault) => {
    expect(faultsOf(latex(text, { "part.tex": "a\n\n$x^$" }))).toEqual([expect.stringContaining(fault)]);
  });

  test("any run of its pieces is read to the end, and can be written", () => {
    const pieces =
      raw`{ } $ $$ & \\ [ ] # #1 a \item \bf \def \let \else \fi \ifx \char \verb \input \" \caption \multicolumn
      \newcommand \newenvironment \end \begin \begin{tabular} \end{tabular} \begin{itemize} \end{itemize} \begin{a}
      \begin{align} \begin{problem} \begin{subfigure} \includegraphics \illustration \exmp \footnote \vskip \a {a}`.split(
        /\s+/,
      );
    const text = fc.array(fc.constantFrom(...pieces, "\n\n", " "), { maxLength: 14 });
    for (const parts of fc.sample(text, { seed: 1, numRuns: 400 })) {
      const tex = `start\n\n${parts.join("")}`;
      expect([tex, markdownFromLatex(tex), shown(latex(tex))]).toEqual([
        tex,
        expect.stringMatching(/^start/),
        expect.stringMatching(/^<p>start/),
      ]);
    }
  });
});

describe("Markdown as LaTeX", () => {
  const pictureFor = ({ typed }) => ({ name: typed, pixels: 100 });

  test.each([
    "Text with _stress_, **bold**, `a_b--c`, 50% & #1 {x} ~ ^ \\\\ [y], and $a \\le b$.",
    "- a\n  1. b\n  2. c\n- [d] e",
    "| a | b |\n|---|--:|\n| $x$ | 1 |\n| [y] | `&` |",
    "## Input\n\n```\n1  2\n%\n```",
    "[a](https://a.b/c%20d#e)[^1]\n\n[^1]: f",
  ])("%j reads back the same", (text) => {
    const reading = latex(latexOf(markdown(text).nodes, pictureFor));
    expect(reading.faults).toEqual([]);
    // A table's head comes back as bold cells.
    const plain = (html) =>
      html
        .replace(/<\/?strong>/g, "")
        .replace(/(<\/?)th\b/g, "$1td")
        .replace(/\s+/g, "");
    expect(plain(shown(reading))).toBe(plain(shown(markdown(text))));
  });

  test("what only KaTeX takes is rewritten, and a wide picture is narrowed", () => {
    expect(
      latexOf(markdown(raw`$a \lt b ≤ \R$ ![](a.png)`).nodes, () => ({ name: "a.png", pixels: 2000 })),
    ).toBe(raw`$a < b \le  \mathbb{R}$ \includegraphics[width=1.00\textwidth]{a.png}`);
  });
});

describe("samples", () => {
  const samples = ["1", "2", "3"].map((input) => ({ kind: "sample", input, output: `${input}0`, place: {} }));
  const order = ({ nodes }) => {
    const { body } = withoutTitle(nodes);
    placeSamples(body, samples);
    return [...allNodes(body)]
      .map((node) => node.number ?? (node.kind === "text" ? node.text.trim() : ""))
      .join("");
  };

  test.each([
    ["# Title\n\na", "a123"],
    ["a\n\n{{samples}}\n\nb", "a123b"],
    ["{{nextsample}}\n\na\n\n{{nextsample}}\n\nb", "1a2b3"],
    ["a\n\n```\n2\n```\n\n```\n20\n```", "a13"],
  ])("in %j they stand as %s", (text, expected) => {
    expect(order(markdown(text))).toBe(expected);
  });

  test("LaTeX places them too", () => {
    expect(order(latex(raw`\problemname{T} a \exmpfile{i}{o} b \remainingsamples c`))).toBe("a1b23c");
  });
});
