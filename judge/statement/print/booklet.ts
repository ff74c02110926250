// What is printed: one problem, or a contest's problems behind a cover.
import { allNodes, isBlank, partsOf, plainText, type Image, type Node, type Sample } from "../nodes.ts";

export interface Sheet {
  readonly label: string | undefined;
  readonly title: readonly Node[];
  readonly language: string;
  /** Each is a name with its value, such as the time limit. */
  readonly facts: readonly (readonly [string, string])[];
  readonly body: readonly Node[];
  /** The body is the pages of a PDF, which has its own title. */
  readonly isFacsimile: boolean;
}

export interface Booklet {
  readonly language: string;
  readonly cover?: {
    readonly title: string;
    readonly lines: readonly string[];
    readonly head: readonly string[];
    /** There is one for each sheet. It goes on after the sheet's label and title. */
    readonly rows: readonly (readonly string[])[];
  };
  readonly sheets: readonly Sheet[];
  /** Gives the address of a picture, in the form that the writer needs. */
  readonly addressOf: (image: Image) => string;
}

const tokensOf = (text = ""): string => text.trim().split(/\s+/).join(" ");

/** Takes the title off a statement that starts with one, and the limits that it types itself. */
export function withoutTitle(nodes: readonly Node[]): { title: Node[] | undefined; body: Node[] } {
  const first = nodes.find((node) => !isBlank(node));
  const title = first?.kind === "heading" && first.level === 1 ? first : undefined;
  return {
    title: title && plainText(title.children).trim() !== "" ? title.children : undefined,
    body: nodes.filter((node) => node !== title && !(node.kind === "block" && node.role === "limits")),
  };
}

/** Puts the samples where the statement asks for them, and the rest last. One that it shows itself is not shown again. */
export function placeSamples(body: Node[], samples: readonly Sample[]): void {
  const nodes = [...allNodes(body)];
  const shown = new Set(
    nodes
      .flatMap((node) =>
        node.kind === "listing" ? [node.text] : node.kind === "sample" ? [node.input, node.output] : [],
      )
      .map(tokensOf),
  );
  const isAsked = nodes.some(({ kind }) => kind === "samples");
  const left = samples
    .map((sample, at) => ({ ...sample, number: at + 1 }))
    .filter(
      (sample) =>
        isAsked ||
        sample.kind !== "sample" ||
        ![sample.input, sample.output].every((text) => shown.has(tokensOf(text))),
    );
  const fill = (part: Node[]): void => {
    for (let at = 0; at < part.length; at++) {
      const node = part[at];
      if (node.kind === "samples") part.splice(at--, 1, ...left.splice(0, node.isAll ? left.length : 1));
      else partsOf(node).forEach(fill);
    }
  };
  fill(body);
  for (const sample of left) body.push(sample);
}

/** A page is about twice as wide as this, in characters of a sample. */
export const HALF_WIDTH = 41;

export function widthOf(text = ""): number {
  return text.split("\n").reduce((most, line) => Math.max(most, line.length), 0);
}

/** Says whether a sample's input and output fit beside each other. */
export function fitsBeside({ input, output }: Sample & { kind: "sample" }): boolean {
  return (
    output !== undefined && Math.max(widthOf(input), 18) + Math.max(widthOf(output), 18) <= 2 * HALF_WIDTH
  );
}

export function numbered(word: string, { number }: Sample): string {
  return number === undefined ? word : `${word} ${number}`;
}
