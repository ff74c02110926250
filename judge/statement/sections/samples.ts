// The samples among a statement's parts.
import { isProse } from "../../input/headings.ts";
import type { Sample } from "../statement.ts";
import { dataIn, type Part } from "./parts.ts";
import { labelOf } from "./roles.ts";

/** Blank lines at the end are a page's, and not the sample's. */
function asFile(text: string): string {
  const end = text.trimEnd().length;
  const lineEnd = text.indexOf("\n", end);
  return end === 0 ? "" : `${lineEnd < 0 ? text : text.slice(0, lineEnd)}\n`;
}

function dataOf({ blocks }: Part): string | undefined {
  const code = blocks.find((block) => block.kind === "code");
  const [first] = blocks;
  const isData = first?.kind === "text" && (/^(`?\w+ = |["[])/.test(first.text) || !isProse(first.text));
  if (code && (!isData || /[:：]$/.test(first.text))) return code.text;
  return isData ? dataIn(first.text) : undefined;
}

/** SPOJ and LeetCode have a sample's labels inside its block. */
function labelledIn(text: string): Sample[] {
  const samples: { input: string[]; output?: string[] }[] = [];
  let open: string[] | undefined;
  for (const line of text.split("\n")) {
    const label = /^\s*\p{L}/u.test(line) ? labelOf(line) : undefined;
    const last = samples.at(-1);
    if (label?.role.endsWith("input")) samples.push({ input: (open = []) });
    else if (label?.role.endsWith("output") && last) last.output = open = [];
    else if (label?.role === "notes" || label?.role === "samples") open = undefined;
    else {
      if (open?.length || line.trim() !== "") open?.push(line);
      continue;
    }
    if (label.rest) open?.push(label.rest);
  }
  return samples.flatMap(({ input, output }) =>
    output ? { input: input.join("\n"), output: output.join("\n") } : [],
  );
}

const codesIn = ({ blocks }: Part): string[] =>
  blocks.flatMap((block) => (block.kind === "code" ? block.text : []));

function unlabelledIn(part: Part): Sample[] {
  const codes = codesIn(part);
  if (codes.length % 2 === 1) return [];
  return codes.flatMap((input, at) => (at % 2 === 0 ? { input, output: codes[at + 1] } : []));
}

/** Some statements give all the inputs, and then all the outputs. Where the counts differ, only neighbours are paired. */
function underHeadings(parts: readonly Part[]): Sample[] {
  const runs: { inputs: string[]; outputs: string[] }[] = [];
  for (const part of parts) {
    for (const { input, output } of part.role === "samples" ? codesIn(part).flatMap(labelledIn) : [])
      runs.push({ inputs: [input], outputs: [output] });
    const last = runs.at(-1);
    if (part.role === "sample output") last?.outputs.push(dataOf(part) ?? "");
    const input = part.role === "sample input" ? dataOf(part) : undefined;
    if (input === undefined) continue;
    if (last?.outputs.length === 0) last.inputs.push(input);
    else runs.push({ inputs: [input], outputs: [] });
  }
  return runs.flatMap(({ inputs, outputs }) => {
    const paired = inputs.length === outputs.length ? inputs : inputs.slice(-1);
    return outputs.length === 0 ? [] : paired.map((input, at) => ({ input, output: outputs[at] }));
  });
}

export function samplesIn(parts: readonly Part[]): Sample[] {
  const headed = underHeadings(parts);
  const all =
    headed.length > 0 ? headed : parts.filter(({ role }) => role === "samples").flatMap(unlabelledIn);
  return all
    .map(({ input, output }) => ({ input: asFile(input), output: asFile(output) }))
    .filter(({ input, output }) => input !== "" || output !== "");
}
