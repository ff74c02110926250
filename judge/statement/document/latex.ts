// LaTeX as Markdown. What Markdown has nothing for stays as it was typed, for a person to see.
import { readLatex } from "../latex/index.ts";
import { paragraphsOf, plainText, type Node, type Style } from "../nodes.ts";
import { codeSpan, escapeStart, escapeText, fence, formula, marked, picture, table } from "./write.ts";

const MARKS: Partial<Record<Style, string>> = { bold: "**", italic: "_", strike: "~~" };

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
/** The reader of sentences knows only plain quotes and spaces. */
const plainSigns = (text: string): string =>
  text
    .replace(/[“”«»]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\u00A0\u202F\u2003]/g, " ");

function styled(style: Style, children: readonly Node[]): string {
  if (style === "mono") return codeSpan(plainSigns(plainText(children)));
  const text = joined(children);
  if (style === "sup" || style === "sub") return `<${style}>${text}</${style}>`;
  const mark = MARKS[style];
  return mark ? marked(text, mark) : text;
}

function sample(label: string, text = ""): string {
  return `### ${label}\n\n${fence(text)}`;
}

function item(nodes: readonly Node[], mark: string): string {
  return mark + blocks(nodes).replace(/\n(?=.)/g, `\n${" ".repeat(mark.length)}`);
}

function markdownOf(node: Node): string {
  switch (node.kind) {
    case "text":
      return escapeText(plainSigns(node.text));
    case "unknown":
      return node.text;
    case "code":
      return codeSpan(node.text);
    case "listing":
      return fence(node.text);
    case "formula":
      return formula(node.tex, node.isDisplayed);
    case "style":
      return styled(node.style, node.children);
    case "footnote":
      return ` (${oneLine(blocks(node.children))})`;
    case "image":
      return picture(node.typed);
    case "break":
      return "  \n";
    case "heading":
      return `${"#".repeat(node.level)} ${oneLine(blocks(node.children))}`;
    case "list":
      return node.items
        .map((each, at) => item(each, node.start === undefined ? "- " : `${at + 1}. `))
        .join("\n");
    case "table":
      return table(
        node.rows.map((row) =>
          row.flatMap(({ children, columns }) => [blocks(children), ...Array<string>(columns - 1).fill("")]),
        ),
      );
    case "sample":
      return `${sample("Sample Input", node.input)}\n\n${sample("Sample Output", node.output)}`;
    default:
      return "children" in node ? joined(node.children) : "";
  }
}

function line(nodes: readonly Node[]): string {
  return nodes.map(markdownOf).join("").replace(/\n\s+/g, "\n");
}

function joined(nodes: readonly Node[]): string {
  return paragraphsOf(nodes).every(Array.isArray) && !nodes.some(({ kind }) => kind === "gap")
    ? line(nodes)
    : blocks(nodes);
}

function blocks(nodes: readonly Node[]): string {
  // A displayed formula is a part of its sentence.
  const inLine = nodes.map((node): Node =>
    node.kind === "formula" ? { kind: "unknown", text: markdownOf(node) } : node,
  );
  return paragraphsOf(inLine)
    .map((part) =>
      Array.isArray(part) ? line(part).trim().replace(/^.+/gm, escapeStart) : markdownOf(part).trim(),
    )
    .filter(Boolean)
    .join("\n\n");
}

export function markdownFromLatex(tex: string): string {
  return blocks(readLatex({ text: tex, placeOf: () => ({}) }).nodes);
}
