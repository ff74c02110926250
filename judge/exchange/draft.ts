import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import { join } from "node:path";
import { cleanBytes } from "../core/clean-text.ts";
import { UsageError } from "../core/errors.ts";
import { formatSize, KIB } from "../core/units.ts";
import { harmless } from "../core/visible.ts";
import type { Area } from "../problem/workspace.ts";
import { keepsSamples, yamlText } from "../problem/write-spec.ts";
import { readBytes } from "../store/files.ts";
import { MOST_CASE_BYTES } from "../suite/stored-cases.ts";
import { collectRemarks } from "./remarks.ts";
import type { SourceTree } from "./source-tree.ts";

/** Bytes, or the absolute path of the file that holds them. */
export type FileBody = Buffer | string;

const MOST_SAMPLE_BYTES = 4 * KIB;
const MOST_SAMPLES = 50;

export function sizeOf(body: FileBody): number {
  return typeof body === "string" ? statSync(body).size : body.length;
}

/** The text, if it is fit to be read in problem.yaml. */
function sampleText(body: FileBody, name: string): string | undefined {
  if (sizeOf(body) > MOST_SAMPLE_BYTES) return undefined;
  const bytes = cleanBytes(typeof body === "string" ? readBytes(body) : body, name);
  const text = bytes.toString();
  return isUtf8(bytes) && harmless(text) === text ? text : undefined;
}

/** A problem that is being put together. Nothing is written until it is installed. */
export class Draft {
  /** This is problem.yaml, less the samples. */
  spec: Record<string, unknown> = {};
  /** These keys come after those of `spec`. They are text already, since they have comments. */
  commented = "";
  readonly samples: { input: string; output?: string }[] = [];
  /** Its keys are their paths in the workspace. */
  readonly files = new Map<string, FileBody>();
  /** It maps each solution's new name to where it was. */
  readonly solutionPaths = new Map<string, string>();
  readonly notes = collectRemarks();
  readonly id: string;

  constructor(id: string) {
    this.id = id;
  }

  add(area: Area, path: string, body: FileBody): void {
    this.files.set(join(area, this.id, path), body);
  }

  /** Remarks on a file or folder that is not taken, so that it is listed for this reason and no other. */
  leaveOut(tree: SourceTree, path: string, why: string): void {
    for (const file of tree.below(path)) tree.use(file);
    this.notes.remark(path, why);
  }

  /** Returns the case's name in reports. */
  addCase(name: string, input: FileBody, answer: FileBody | undefined): string {
    if ([input, answer].some((body) => body !== undefined && sizeOf(body) > MOST_CASE_BYTES))
      throw new UsageError(
        `The case ${name} passes the limit of ${formatSize(MOST_CASE_BYTES)}.\nRemove it.`,
      );
    this.add("cases", `${name}.in`, input);
    if (answer !== undefined) this.add("cases", `${name}.ans`, answer);
    return `cases/${name}`;
  }

  /** Adds a case, and puts it into problem.yaml if it is small and reads back the same from there. */
  addSample(name: string, input: FileBody, answer: FileBody | undefined): string {
    const inputText = sampleText(input, `the input of the sample ${name}`);
    const output = answer === undefined ? "" : sampleText(answer, `the answer to the sample ${name}`);
    if (inputText === undefined || output === undefined || this.samples.length >= MOST_SAMPLES)
      return this.addCase(name, input, answer);
    const sample = { input: inputText, ...(answer !== undefined && { output }) };
    if (!keepsSamples(yamlText({ samples: [sample] }), [sample])) return this.addCase(name, input, answer);
    return `sample/${this.samples.push(sample)}`;
  }
}
