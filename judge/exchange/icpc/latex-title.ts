// A title, from LaTeX and into it. Few packages need this, and it loads the reader of statements.
import { allNodes, escapeTex, plainText, readLatex } from "../../statement/index.ts";

/** `tex` ends with its \problemname, whose macros it may define before. A formula loses its markup. */
export function plainTitle(tex: string): string {
  const { nodes } = readLatex({ text: tex, placeOf: () => ({}) });
  const heading = [...allNodes(nodes)].findLast((node) => node.kind === "heading");
  const parts = Array.from(allNodes(heading?.children ?? []), (node) => {
    const text = "children" in node ? "" : plainText([node]);
    return node.kind === "formula" || node.kind === "unknown"
      ? text.replace(/\\[a-z]+(?=\{)|[\\{}]/gi, "")
      : text;
  });
  return parts.join("").replace(/\s+/g, " ");
}

export function problemName(title: string): string {
  return `\\problemname{${escapeTex(title)}}`;
}
