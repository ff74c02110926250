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

function unlabelledIn({ blocks }: Part): Sample[] {
  const codes = blocks.flatMap((block) => (block.kind === "code" ? block.text : []));
  const labelled = codes.flatMap(labelledIn);
  if (labelled.length > 0 || codes.length % 2 === 1) return labelled;
  return codes.flatMap((input, at) => (at % 2 === 0 ? { input, output: codes[at + 1] } : []));
}

export function samplesIn(parts: readonly Part[]): Sample[] {
  const samples: Sample[] = [];
  const bare: Sample[][] = [];
  // Some statements give all the inputs, and then all the outputs.
  let inputs: string[] = [];
  let answered = 0;
  for (const part of parts) {
    if (part.role === "samples") bare.push(unlabelledIn(part));
    if (part.role !== "sample input" && part.role !== "sample output") continue;
    const data = dataOf(part);
    if (part.role === "sample input") {
      if (answered > 0) [inputs, answered] = [[], 0];
      if (data !== undefined) inputs.push(data);
    } else if (answered < inputs.length) samples.push({ input: inputs[answered++], output: data ?? "" });
  }
  const all = samples.length > 0 ? samples : bare.flat();
  return all
    .filter(({ input, output }) => input.trim() !== "" || output.trim() !== "")
    .map(({ input, output }) => ({ input: asFile(input), output: asFile(output) }));
}
