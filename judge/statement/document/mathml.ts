// MathJax 3 keeps no LaTeX in the page that it has drawn, but it does keep MathML.
import { textOf, type Node } from "./html-tree.ts";

export function texFromMathml(node: Node): string {
  if (typeof node === "string") return node.trim();
  const { name, children } = node;
  if (name === "mspace") return "\\,";
  if (/^m(i|n|o|text)$/.test(name)) {
    const text = textOf(node)
      .replace(/[\u2061-\u2064]/g, "")
      .replace(/[{}#%&_]/g, "\\$&");
    if (node.attributes.mathvariant === "monospace") return `\\texttt{${text}}`;
    if (name === "mtext") return text.trim() === "" ? "\\ " : `\\text{${text}}`;
    return /^(min|max|gcd|log)$/.test(text) ? `\\${text} ` : text;
  }
  const parts = children.filter((child) => typeof child !== "string").map(texFromMathml);
  const [a = "", b = "", c = ""] = parts;
  if (name === "msub" || name === "munder") return `${a}_{${b}}`;
  if (name === "msup" || name === "mover") return `${a}^{${b}}`;
  if (name === "msubsup" || name === "munderover") return `${a}_{${b}}^{${c}}`;
  if (name === "mfrac") return `\\frac{${a}}{${b}}`;
  if (name === "msqrt") return `\\sqrt{${parts.join("")}}`;
  return parts.join(name === "mtable" ? " \\\\ " : name === "mtr" ? " " : "");
}
