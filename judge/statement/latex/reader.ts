// The walk through LaTeX's groups and environments. What each command means is in commands.ts and environments.ts.
import { GAP, MOST_DEPTH, type Node } from "../nodes.ts";
import type { Words } from "../words.ts";
import { SIGNS, withLigatures } from "./signs.ts";
import type { Stream } from "./stream.ts";
import { isCommand, isSign, texOf, type Token } from "./tokens.ts";

export type Meaning = (reader: Reader, name: string) => Node | Node[];

/** A switch, such as `\bf`, changes the rest of its group. With no node, it undoes the switches before it. */
export type Switch = (reader: Reader) => (Node & { children: Node[] }) | undefined;

export interface Vocabulary {
  readonly commands: ReadonlyMap<string, Meaning>;
  readonly environments: ReadonlyMap<string, Meaning>;
  readonly switches: ReadonlyMap<string, Switch>;
}

const ADVICE = "Write it in another way, or define it with \\newcommand.";

export class Reader {
  readonly stream: Stream;
  readonly words: Words;
  /** It holds what `\ref` gives for each label. */
  readonly labels = new Map<string, string>();
  readonly references: (Node & { text: string })[] = [];
  readonly counts = { figure: 0, table: 0, equation: 0 };
  readonly pictureFolders = [""];
  /** A label gets this number. */
  lastNumber = "";
  float: "figure" | "table" | "subfigure" = "figure";
  subfigures = 0;
  /** Typewriter text has no ligatures. */
  isMono = false;
  readonly #vocabulary: Vocabulary;
  #depth = 0;

  constructor(stream: Stream, vocabulary: Vocabulary, words: Words) {
    this.stream = stream;
    this.#vocabulary = vocabulary;
    this.words = words;
  }

  text(text: string): Node & { text: string } {
    return { kind: "text", text, place: this.stream.place };
  }

  /** Reads up to a closing brace, an `\end` or a token that `isEnd` holds for, and leaves that. */
  flow(isEnd?: (token: Token) => boolean): Node[] {
    const { stream, isMono } = this;
    const all: Node[] = [];
    if (this.#depth > MOST_DEPTH) {
      stream.fault(`The nesting passes the limit of ${MOST_DEPTH} levels.`);
      return all;
    }
    this.#depth++;
    let [nodes, switches] = [all, 0];
    for (let token = stream.peek(); token; token = stream.peek()) {
      if (isSign(token, "}") || isCommand(token, "end") || isEnd?.(token)) break;
      stream.take();
      const change = token.kind === "command" && this.#vocabulary.switches.get(token.text);
      if (!change) {
        for (const node of [this.#read(token)].flat()) nodes.push(node);
        continue;
      }
      const node = change(this);
      // Few switches count at once, so a long run of them need not nest.
      if (!node || ++switches > 4) [nodes, switches] = [all, 0];
      if (node) nodes.push(node);
      nodes = node?.children ?? all;
      this.isMono = node ? this.isMono || (node.kind === "style" && node.style === "mono") : isMono;
    }
    this.#depth--;
    this.isMono = isMono;
    return all;
  }

  #group(): Node[] {
    const { place } = this.stream;
    const nodes = this.flow();
    if (this.stream.takeSign("}")) return nodes;
    this.stream.fault("This { is never closed.", place);
    return [{ kind: "unknown", text: "{" }, ...nodes];
  }

  nodesOf(tokens: readonly Token[]): Node[] {
    // Tokens that went back from this depth would be taken out again and again.
    if (this.#depth > MOST_DEPTH) return [...this.flow(), { kind: "unknown", text: texOf(tokens) }];
    this.stream.push(this.stream.braced(tokens).slice(1));
    return this.#group();
  }

  argument(): Node[] {
    return this.stream.takeSign("{") ? this.#group() : this.nodesOf(this.stream.argument());
  }

  /** Reads the rest of an environment, by `read`, and its `\end`. */
  within<T>(name: string, read: () => T): T {
    const { stream } = this;
    const { place } = stream;
    const result = read();
    const found = isCommand(stream.peek(), "end") && stream.take() && stream.word();
    if (found !== name)
      stream.fault(
        found ? `\\begin{${name}} is closed by \\end{${found}}.` : `\\begin{${name}} is never closed.`,
        place,
      );
    return result;
  }

  body(name: string): Node[] {
    return this.within(name, () => this.flow());
  }

  /** Reads a formula up to its end. A label gives it a number, so that a reference to it has a meaning. */
  formula(
    isEnd: (token: Token) => boolean,
    opener: string,
    isDisplayed: boolean,
    around = (tex: string) => tex,
  ): Node {
    const { place } = this.stream;
    let isOpen = false;
    const tokens = this.stream.until(
      (token) => (isOpen = token.kind === "gap") || isEnd(token),
      opener,
      true,
    );
    if (isOpen)
      this.stream.fault(
        `This ${opener} is not closed in its paragraph.\nFor a dollar sign, write \\$.`,
        place,
      );
    const tex = texOf(tokens).replace(/\\label\{([^{}]*)\}|\\(?:nonumber|notag)\b/g, (_, label?: string) => {
      if (label === undefined) return "";
      this.labels.set(label, String(++this.counts.equation));
      return `\\qquad(${this.counts.equation})`;
    });
    return { kind: "formula", tex: around(tex.trim()), isDisplayed, place };
  }

  #dollars(): Node {
    const { stream } = this;
    const isDisplayed = isSign(stream.peek(), "$") && stream.takeSign("$");
    const formula = this.formula((token) => isSign(token, "$"), isDisplayed ? "$$" : "$", isDisplayed);
    if (isDisplayed) stream.takeSign("$");
    return formula;
  }

  #environment(): Node | Node[] {
    const { stream } = this;
    const name = stream.word();
    const command = (text: string): Token => ({ kind: "command", text, place: stream.place });
    if (stream.isDefined(name)) return this.#ownEnvironment(name, command);
    const meaning = this.#vocabulary.environments.get(name.replace(/\*$/, ""));
    if (meaning) return meaning(this, name);
    // Any switch may be written as an environment.
    if (this.#vocabulary.switches.has(name) || SIGNS.get(name) === "") stream.push([command(name)]);
    else stream.fault(`The judge does not know the environment ${name}.\nWrite it in another way.`);
    return [GAP, ...this.body(name), GAP];
  }

  /** Its start may open what its end closes, so both become macros in one group. */
  #ownEnvironment(name: string, command: (text: string) => Token): Node[] {
    let [previous, depth] = [["", "", ""], 0];
    const tokens: Token[] = [];
    for (let token = this.stream.take(); token; token = this.stream.take()) {
      tokens.push(token);
      const step =
        isSign(token, "}") && previous[2] === name ? ["end", "", "begin"].indexOf(previous[0]) : -1;
      if (step >= 0 && (depth += step - 1) < 0) break;
      previous = [previous[1], previous[2], token.text];
    }
    if (depth >= 0) this.stream.fault(`\\begin{${name}} is never closed.`, tokens[0]?.place);
    const end = this.stream.isDefined(`end${name}`) ? [command(`end${name}`)] : [];
    return this.nodesOf([command(name), ...tokens.slice(0, -4), ...end]);
  }

  #command({ text: name, isSpaced }: Token): Node | Node[] {
    if (name === "begin") return this.#environment();
    const meaning = this.#vocabulary.commands.get(name);
    if (meaning) return meaning(this, name);
    const sign = SIGNS.get(name);
    if (sign !== undefined) return this.text(sign);
    this.stream.fault(`The judge does not know \\${name} in text.\n${ADVICE}`);
    const unknown = (text: string): Node => ({ kind: "unknown", text });
    return isSign(this.stream.peek(), "{")
      ? [unknown(`\\${name}{`), ...this.argument(), unknown("}")]
      : unknown(`\\${name}${isSpaced ? " " : ""}`);
  }

  #read(token: Token): Node | Node[] {
    const { kind, text, place } = token;
    if (kind === "command") return this.#command(token);
    if (kind === "code" || kind === "listing") return { kind, text, place };
    if (kind === "gap") return GAP;
    if (kind === "space") return this.text(text.includes("\n") ? "\n" : text);
    if (kind === "text") return this.text(this.isMono ? text : withLigatures(text));
    if (text === "{") return this.#group();
    return text === "$" ? this.#dollars() : this.text(text === "~" ? "\u00A0" : text);
  }
}
