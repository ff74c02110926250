// A statement's blocks, cut at its headings.
import { isButton, isProse } from "../../input/headings.ts";
import type { Block } from "./blocks.ts";
import { labelOf, roleOf, type Role } from "./roles.ts";

export type Content = Exclude<Block, { kind: "heading" }>;

export interface Part {
  role: Role;
  readonly heading: string;
  readonly blocks: Content[];
}

/** A line that only looks like a heading lies below every true one. */
const LABEL = 7;

const isSample = (role: Role | undefined): boolean => role?.startsWith("sample") === true;

/** Many pages have a bold line, or a label before a colon, where a heading is meant. */
function withLabels(block: Block, next: Block | undefined): Block[] {
  if (
    block.kind === "heading" &&
    !roleOf(block.text) &&
    labelOf(block.text)?.rest &&
    !block.text.startsWith("Problem")
  )
    return withLabels({ kind: "text", text: block.text }, next);
  if (block.kind === "table") {
    const [head, ...rows] = block.rows;
    const roles = head.map((cell) => roleOf(cell)?.replace("sample ", ""));
    const wanted = ["input", "output"].filter((role) => roles.includes(role));
    if (wanted.length < Math.min(2, head.length)) return [block];
    // With no rows, the table only holds the labels of the blocks after it.
    return (rows.length > 0 ? rows : [undefined]).flatMap((row) =>
      wanted.flatMap((role): Block[] => [
        { kind: "heading", text: `Sample ${role}`, level: LABEL },
        ...(row ? [{ kind: "code", text: dataIn(row[roles.indexOf(role)]) } as const] : []),
      ]),
    );
  }
  if (block.kind !== "text") return [block];
  const blocks: Block[] = [];
  let lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) blocks.push({ ...block, text: lines.join("\n") });
    lines = [];
  };
  for (const line of block.text.split("\n")) {
    const label =
      /^\p{Ll}/u.test(line) && (block.text !== line || next?.kind !== "code") ? undefined : labelOf(line);
    const isAside =
      label?.rest &&
      (block.isEntry || label.role === "notes" || label.role === "scoring" || label.role === "samples");
    // AtCoder's "Score : " has its number on the next line of a copy.
    if (!label || line.endsWith(" : ") || (isAside && !/^(Expla|Follow)/.test(line))) {
      if (!isButton(line)) lines.push(line);
      continue;
    }
    flush();
    blocks.push({ kind: "heading", text: label.rest ? line.split(/[:：]/, 1)[0] : line, level: LABEL });
    if (label.rest) lines.push(label.rest);
  }
  flush();
  return blocks;
}

/** Gives the lines of a sample that was written as text. */
export function dataIn(text: string): string {
  return text
    .split("\n")
    .map((line) =>
      line
        .trim()
        .replace(/^([`$])(.*)\1$/, "$2")
        .replaceAll("\\$", "$"),
    )
    .join("\n");
}

function holdsData({ blocks: [first] }: Part): boolean {
  return (
    first?.kind === "code" ||
    (first?.kind === "text" && (/^`?\w+ = /.test(first.text) || !isProse(first.text)))
  );
}

/** CodeChef has both labels in a row, and both blocks in the next. */
function withColumns(parts: Part[]): Part[] {
  for (const [at, { role, blocks }] of parts.entries()) {
    const next = parts.at(at + 1);
    const isPair = role.endsWith("input") && next?.role.endsWith("output") && blocks.length === 0;
    const [first, second] = isPair ? next!.blocks.filter(({ kind }) => kind === "code") : [];
    if (second)
      blocks.push(...next!.blocks.splice(0, next!.blocks.indexOf(second)).filter((each) => each === first));
  }
  return parts;
}

/** A bare "Input" is a sample's under "Examples", or once the input and the output have been described. */
function markSamples(parts: readonly Part[]): void {
  const seen = new Set<Role>();
  for (const [at, part] of parts.entries()) {
    const before = parts[at - 1]?.role;
    // "Example 1" may hold the input itself.
    if (part.role === "samples" && parts[at + 1]?.role === "sample output" && holdsData(part)) {
      part.role = "sample input";
    }
    const isAgain = seen.has("input") && seen.has("output");
    if (
      part.role === "input" &&
      (holdsData(part) ? seen.has("samples") || isAgain : seen.has("samples") && isAgain)
    ) {
      if (/output/.test(parts[at + 1]?.role ?? "")) part.role = "sample input";
    } else if (part.role === "output" && before === "sample input") {
      if (seen.has("output") || seen.has("samples") || holdsData(part)) part.role = "sample output";
    }
    seen.add(part.role);
  }
}

export function partsOf(blocks: readonly Block[]): Part[] {
  const parts: Part[] = [{ role: "legend", heading: "", blocks: [] }];
  // These are the headings with a role that the place lies under.
  const above: { role: Role; level: number }[] = [];
  for (const block of blocks.flatMap((each, at) => withLabels(each, blocks.at(at + 1)))) {
    if (block.kind !== "heading") {
      parts.at(-1)!.blocks.push(block);
      continue;
    }
    const { text, level } = block;
    while (above.length > 0 && above.at(-1)!.level >= level) above.pop();
    const outer = above.at(-1)?.role;
    const own = outer === "constraints" && /^(?:Small|Medium)\b/.test(text) ? "scoring" : roleOf(text);
    const isNote = own === "notes" && !/^(Expla|Follow)/i.test(text);
    // A subtask may have constraints of its own, and a note inside a section is a part of it.
    const isInner =
      (outer === "scoring" && own === "constraints") ||
      (isNote && /^(input|output|constraints)$/.test(outer ?? ""));
    const role = (isInner ? outer : own) ?? (outer && !isSample(outer) ? outer : "notes");
    if (own) above.push({ role, level });
    parts.push({ role, heading: text, blocks: [] });
  }
  markSamples(withColumns(parts));
  return parts;
}
