import type { Node, Reading, Source } from "../nodes.ts";
import { wordsIn } from "../words.ts";
import { COMMANDS, SWITCHES } from "./commands.ts";
import { ENVIRONMENTS } from "./environments.ts";
import { Reader } from "./reader.ts";
import { Stream, type Opener } from "./stream.ts";
import { isCommand } from "./tokens.ts";

export interface LatexOptions {
  readonly language?: string;
  readonly open?: Opener;
  /** It holds the LaTeX of commands that the system around a statement defines, by their names. */
  readonly macros?: Readonly<Record<string, string>>;
}

/** It reads to the end whatever is wrong, so that a caller who can do with less may pass over the faults. */
export function readLatex(
  source: Source,
  { language = "en", open = () => undefined, macros = {} }: LatexOptions = {},
): Reading {
  const stream = new Stream(source, open);
  for (const [name, text] of Object.entries(macros)) stream.define(name, text);
  const vocabulary = { commands: COMMANDS, environments: ENVIRONMENTS, switches: SWITCHES };
  const reader = new Reader(stream, vocabulary, wordsIn(language));
  const parts: Node[][] = [reader.flow()];
  for (let token = stream.take(); token; token = stream.take()) {
    stream.fault(`This ${isCommand(token, "end") ? `\\end{${stream.word()}}` : "}"} closes nothing.`);
    parts.push(reader.flow());
  }
  for (const node of reader.references) {
    const number = reader.labels.get(node.text);
    if (number === undefined && "place" in node)
      stream.fault(`There is no \\label{${node.text}}.`, node.place);
    node.text = number ?? "?";
  }
  return { nodes: parts.flat(), faults: stream.faults };
}
