// Markdown, cut into a statement's sections.
import type { Passage, Statement } from "../statement.ts";
import { blocksIn } from "./blocks.ts";
import { partsOf, type Content, type Part } from "./parts.ts";
import { roleOf, type Role } from "./roles.ts";
import { samplesIn } from "./samples.ts";

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

function passagesOf(block: Content): Passage[] {
  if (block.kind === "table")
    return block.rows.map((row) => ({ kind: "text", text: oneLine(row.join(" | ")) }));
  if (block.kind === "text")
    return block.text.split("  \n").map((line) => ({ kind: "text", text: oneLine(line) }));
  const lines = block.text.replaceAll("$", "").split("\n");
  return [
    {
      kind: "block",
      text: lines
        .map((line) => line.trimEnd())
        .join("\n")
        .trim(),
    },
  ];
}

export function readSections(markdown: string): Omit<Statement, "markdown" | "doubts"> {
  const blocks = blocksIn(markdown);
  const parts = partsOf(blocks);
  const firstSample = parts.findIndex(({ role }) => role.startsWith("sample"));
  const of = (...roles: Role[]): Passage[] =>
    parts
      .filter(
        ({ role }: Part, at) =>
          roles.includes(role) && (role !== "notes" || firstSample < 0 || at < firstSample),
      )
      .flatMap((part) => part.blocks.flatMap(passagesOf))
      .filter(({ text }) => text !== "");
  const first = blocks.find((block) => block.kind === "heading");
  return {
    title: first && !roleOf(first.text) ? first.text : undefined,
    limits: {},
    isInteractive: parts.some(({ role }) => role === "interaction"),
    legend: of("legend", "notes"),
    input: of("input"),
    constraints: of("constraints"),
    output: of("output"),
    samples: samplesIn(parts),
  };
}
