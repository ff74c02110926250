import { expect, test } from "vitest";
import { readStatement } from "../read-statement.ts";
import { markdownFromLatex } from "./latex.ts";

const tex = String.raw;

test.each([
  [tex`\textbf{Add} {\em two} \texttt{a\_b} \verb|%{|, 5\% % a remark`, "**Add** _two_ `a_b` `%{`, 5%"],
  [tex`\newcommand{\maxn}{10\,000}\def\big{\maxn}\( n \le \big \)`, tex`$n \le 10\,000$`],
  [tex`\newcommand{\abs}[1]{|#1|}$\abs{x_{i}}$`, "$|x_{i}|$"],
  ["``No''---G\\\"odel~won \\$5", '"No"—Gödel won \\$5'],
  [tex`\illustration{0.3}{cat.png}{A cat}`, "![](cat.png)\nA cat"],
  [tex`\begin{itemize} \item a \begin{enumerate} \item b \end{enumerate} \end{itemize}`, "- a\n\n  1. b"],
  [
    tex`\begin{tabular}{|l|l|} \hline a & $b$ \\ 1 & 2 \\ \hline \end{tabular}`,
    "| a | $b$ |\n| --- | --- |\n| 1 | 2 |",
  ],
  ["\\begin{verbatim}\n a%\n\n\n$\n\\end{verbatim}", "```\n a%\n\n\n$\n```"],
  [tex`<b> \unknown{a}`, tex`\<b> \unknown{a}`],
])("%s becomes Markdown", (source, markdown) => {
  expect(markdownFromLatex(source)).toBe(markdown);
});

test("a macro that calls itself ends", () => {
  expect(markdownFromLatex(tex`\newcommand{\m}{\m\m\m}Add \m`)).toBe("Add");
});

test("a statement of Kattis has its sections in either form", () => {
  const source = tex`\problemname{Pears} Add.
    \begin{Input} One line with
      $n$. \end{Input}
    \section*{Output} The sum. \section*{Explanation of Sample 1} Here $n \le 3$.`;
  expect(readStatement(source, undefined)).toMatchObject({
    title: "Pears",
    legend: [{ text: "Add." }],
    input: [{ text: "One line with $n$." }],
    output: [{ text: "The sum." }],
  });
});

test("a statement of Polygon has its limits and its samples", () => {
  const source = tex`\begin{problem}{Pears}{standard input}{standard output}{2 seconds}{256 megabytes}
Add.
\InputFile
Two numbers.
\OutputFile
The sum.
\Examples
\begin{example}
\exmp{1 2
 \#--
}{3
}%
\end{example}
\end{problem}`;
  expect(readStatement(source, "a.tex")).toMatchObject({
    title: "Pears",
    limits: { timeMs: 2000, memoryMiB: 256 },
    input: [{ text: "Two numbers." }],
    samples: [{ input: "1 2\n #--\n", output: "3\n" }],
  });
});
