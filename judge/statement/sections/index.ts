// Markdown, cut into a statement's sections.
import { anyOf } from "../../input/headings.ts";
import { SHORTENED } from "../document/shorten.ts";
import type { Passage, Statement } from "../statement.ts";
import { blocksIn, type Block } from "./blocks.ts";
import { limitsIn, signatureIn, titleFrom, toleranceIn } from "./facts.ts";
import { partsOf, type Part } from "./parts.ts";
import { boundsForAll, passagesOf, subtasksIn, withFormats, withoutSubtasks } from "./passages.ts";
import { roleOf, type Role } from "./roles.ts";
import { samplesIn } from "./samples.ts";
import { patternFor, wordsFor } from "./words.ts";

const FRAME = new RegExp(`^(?:${wordsFor("frame")}|${wordsFor("time")}|${wordsFor("memory")})`, "i");
const SAYS_SAMPLE = new RegExp(anyOf("sample"), "i");
const INTERACTIVE = patternFor("interactive");

/** A table's cell is read after its column's heading, and also in its row. */
function textOf(block: Block): string {
  if (block.kind !== "table") return block.text;
  const [head, first = []] = block.rows;
  return [
    ...head.map((cell, at) => `${cell} ${first[at] ?? ""}`),
    ...block.rows.map((row) => row.join(" ")),
  ].join("\n");
}

function passagesIn(part: Part): Passage[] {
  const { role, blocks } = part;
  const isBounded = role === "constraints" || role === "input";
  const all =
    role === "scoring"
      ? boundsForAll(part)
      : isBounded
        ? withoutSubtasks(blocks)
        : blocks.flatMap(passagesOf);
  return all.filter(({ text }) => text !== "" && !signatureIn(text));
}

export function readSections(markdown: string): Omit<Statement, "markdown"> {
  const { blocks, isWhole } = blocksIn(markdown);
  const parts = partsOf(blocks);
  const firstSample = parts.findIndex(({ role }) => role.startsWith("sample"));
  // Notes after a sample explain it. A package keeps its samples elsewhere, so there only the heading tells.
  const told = parts.filter(
    ({ role, heading }, at) =>
      role !== "notes" || ((firstSample < 0 || at < firstSample) && !SAYS_SAMPLE.test(heading)),
  );
  const of = (...roles: Role[]): Passage[] =>
    told.filter(({ role }) => roles.includes(role)).flatMap(passagesIn);
  const legend = of("legend", "notes").filter(({ text }) => !FRAME.test(text));
  const [input, constraints, output] = [withFormats(of("input")), of("constraints", "scoring"), of("output")];
  const texts = (passages: readonly Passage[]): string[] => passages.map(({ text }) => text);
  const others = texts([...legend, ...input, ...constraints]);
  const first = blocks.find((block) => block.kind === "heading");
  const whole = blocks.map(textOf).join("\n");
  const signature = signatureIn(whole);
  return {
    ...(first && !roleOf(first.text) && { title: titleFrom(first.text) }),
    limits: limitsIn(whole),
    ...toleranceIn(texts(output), others),
    ...(signature && { signature }),
    isInteractive:
      parts.some(({ role }) => role === "interaction") || others.some((text) => INTERACTIVE.test(text)),
    legend,
    input,
    constraints,
    subtasks: told.flatMap(subtasksIn),
    output,
    // The last sample that was reached may have been cut.
    samples: samplesIn(isWhole ? parts : parts.slice(0, -1)),
    doubts: isWhole ? [] : [SHORTENED],
  };
}
