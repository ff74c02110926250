// What TeX does before it sets any text: it defines and expands macros, decides conditions, and takes in files.
import type { Place } from "../../core/errors.ts";
import type { Fault, Source } from "../nodes.ts";
import { isCommand, isSign, texOf, tokensOf, type Token } from "./tokens.ts";

interface Macro {
  readonly body: readonly Token[];
  readonly count: number;
  /** With this, the first argument is optional. */
  readonly usual?: readonly Token[];
}

/** Gives the first of these files that exists. */
export type Opener = (paths: readonly string[], place: Place) => Source | undefined;

/** So many tokens may come of macros and of files that are taken in. */
const MOST_GROWTH = 300_000;
const MOST_IN_OPTION = 200;

const isCondition = ({ kind, text }: Token): boolean =>
  kind === "command" && /^if(?!f$|thenelse$)/.test(text);

export class Stream {
  readonly faults: Fault[] = [];
  /** This is the place of the last token that was taken. */
  place: Place = {};
  /** The next token is the last. */
  readonly #tokens: Token[];
  readonly #open: Opener;
  readonly #macros = new Map<string, Macro>();
  readonly #conditions = new Map(
    Object.entries({ iftrue: true, iffalse: false, ifplastex: false, ifpdf: true }),
  );
  #growth = 0;

  constructor(source: Source, open: Opener) {
    this.#tokens = tokensOf(source).toReversed();
    this.#open = open;
  }

  fault(message: string, place = this.place): void {
    this.faults.push({ message, place });
  }

  /** Leaves the rest unread. */
  end(): void {
    this.#tokens.length = 0;
  }

  /** Makes these the next tokens. */
  push(tokens: readonly Token[]): void {
    for (let at = tokens.length - 1; at >= 0; at--) this.#tokens.push(tokens[at]);
  }

  braced(tokens: readonly Token[]): Token[] {
    const sign = (text: string): Token => ({ kind: "sign", text, place: this.place });
    return [sign("{"), ...tokens, sign("}")];
  }

  define(name: string, text: string): void {
    this.#macros.set(name, { body: tokensOf({ text, placeOf: () => ({}) }), count: 0 });
  }

  isDefined(name: string): boolean {
    return this.#macros.has(name);
  }

  /** Takes the next token as it stands. */
  take(): Token | undefined {
    const token = this.#tokens.pop();
    if (token) this.place = token.place;
    return token;
  }

  /** Gives the next token that is no macro, and leaves it there. */
  peek(): Token | undefined {
    for (;;) {
      const token = this.#tokens.at(-1);
      if (token?.kind !== "command") return token;
      this.take();
      if (this.#expand(token)) continue;
      this.#tokens.push(token);
      return token;
    }
  }

  next(): Token | undefined {
    return this.peek() && this.take();
  }

  /** Takes this sign if it comes next, with the space before it. */
  takeSign(sign: string): boolean {
    const spaces = this.#tokens.at(-1)?.kind === "space" ? 1 : 0;
    if (!isSign(this.#tokens.at(-1 - spaces), sign)) return false;
    this.#tokens.length -= spaces;
    return this.take() !== undefined;
  }

  /** Takes the tokens before the first, outside braces, that `isEnd` holds for, and that one too. */
  until(isEnd: (token: Token) => boolean, opener: string, expands = false): Token[] {
    const { place } = this;
    const tokens: Token[] = [];
    for (let depth = 0; ;) {
      const token = expands ? this.next() : this.take();
      if (!token) this.fault(`This ${opener} is never closed.`, place);
      if (!token || (depth <= 0 && isEnd(token))) return tokens;
      depth += Number(isSign(token, "{")) - Number(isSign(token, "}"));
      tokens.push(token);
    }
  }

  /** Takes what stands between braces, or else one character or command. */
  argument(expands = false): Token[] {
    while (this.#tokens.at(-1)?.kind === "space") this.take();
    if (this.takeSign("{")) return this.until((token) => isSign(token, "}"), "{", expands);
    if (isSign(this.#tokens.at(-1), "}")) return [];
    const token = this.take();
    if (token?.kind !== "text") return token ? [token] : [];
    const first = String.fromCodePoint(token.text.codePointAt(0)!);
    if (first !== token.text) this.push([{ ...token, text: token.text.slice(first.length) }]);
    return [{ ...token, text: first }];
  }

  /** Takes what stands between square brackets, if they come next. */
  option(): Token[] | undefined {
    const at = this.#tokens.at(-1)?.kind === "space" ? -2 : -1;
    const isThere =
      isSign(this.#tokens.at(at), "[") &&
      this.#tokens.slice(-MOST_IN_OPTION).some((each) => isSign(each, "]"));
    return isThere && this.takeSign("[") ? this.until((token) => isSign(token, "]"), "[", true) : undefined;
  }

  /** Takes an argument that is a name or a setting, and not text to show. */
  word(): string {
    return texOf(this.argument(true)).trim();
  }

  open(paths: readonly string[]): Source | undefined {
    const source = this.#open(paths, this.place);
    if (!source) this.fault(`There is no file ${paths.at(-1)} in the problem's folder.`);
    return source;
  }

  #grow(tokens: readonly Token[], name: string): void {
    const before = this.#growth;
    this.#growth += tokens.length + 1;
    if (this.#growth <= MOST_GROWTH) this.push(tokens);
    else if (before <= MOST_GROWTH) this.fault(`\\${name} never ends.\nSee whether it uses itself.`);
  }

  #call({ body, count, usual }: Macro, { text, place, isSpaced }: Token): void {
    const values = Array.from({ length: count }, (_, at) =>
      at === 0 && usual ? (this.option() ?? usual) : this.argument(),
    );
    if (this.#growth > MOST_GROWTH) return;
    const tokens = body.flatMap((token) => {
      if (token.kind !== "sign" || token.text.length === 1) return { ...token, place };
      return token.text === "##" ? { ...token, text: "#" } : (values[Number(token.text[1]) - 1] ?? []);
    });
    // TeX would glue the next word on, which no writer means.
    const isGlued =
      isSpaced &&
      count === 0 &&
      tokens.at(-1)?.kind !== "space" &&
      /^\p{L}/u.test(this.#tokens.at(-1)?.text ?? "");
    this.#grow(
      isGlued && this.#tokens.at(-1)?.kind === "text"
        ? [...tokens, { kind: "space", text: " ", place }]
        : tokens,
      text,
    );
  }

  /** Returns the name that it has defined. */
  #newCommand(mayReplace: boolean): string {
    this.takeSign("*");
    const name = texOf(this.argument()).trim().replace(/^\\/, "");
    const count = Math.min(9, Number(texOf(this.option() ?? [])) || 0);
    const macro = { count, usual: this.option(), body: this.argument() };
    if (mayReplace || !this.#macros.has(name)) this.#macros.set(name, macro);
    return name;
  }

  #def(): void {
    const name = this.take()?.text ?? "";
    const count = this.until((token) => isSign(token, "{"), "\\def").filter(({ text }) =>
      /^#\d/.test(text),
    ).length;
    this.#macros.set(name, { count, body: this.until((token) => isSign(token, "}"), "{") });
  }

  #let(): void {
    const name = this.take()?.text ?? "";
    let body = this.argument();
    if (body[0]?.text === "=") body = this.argument();
    this.#macros.set(name, this.#macros.get(body[0]?.text) ?? { count: 0, body });
  }

  /** Passes over one branch of a condition. */
  #skipBranch(): void {
    for (let depth = 0, token = this.take(); token; token = this.take()) {
      if (depth === 0 && (isCommand(token, "fi") || isCommand(token, "else"))) return;
      depth += Number(isCondition(token)) - Number(isCommand(token, "fi"));
    }
  }

  #holds(name: string): boolean | undefined {
    const meaning = (): string | undefined => {
      const macro = this.#macros.get(this.argument()[0]?.text);
      return macro && texOf(macro.body);
    };
    if (name === "ifdefined") return meaning() !== undefined;
    if (name !== "ifx") return this.#conditions.get(name);
    const first = meaning();
    return first === meaning();
  }

  #input(name: string): void {
    const folder = name.endsWith("import") ? `${this.word()}/` : "";
    const isBare = this.#tokens.at(-1)?.kind === "text";
    const file = folder + (isBare ? this.take()!.text : this.word());
    const source = this.#growth > MOST_GROWTH ? undefined : this.open([`${file}.tex`, file]);
    if (source) this.#grow(tokensOf(source), name);
  }

  /** Returns whether the command was one of those that leave nothing but other tokens. */
  #expand(token: Token): boolean {
    const name = token.text;
    const macro = this.#macros.get(name);
    const [, flag, value] = /^(.+)(true|false)$/.exec(name) ?? [];
    if (macro) this.#call(macro, token);
    else if (/^((re)?new|provide)command$/.test(name)) this.#newCommand(name !== "providecommand");
    else if (/^(re)?newenvironment$/.test(name))
      this.#macros.set(`end${this.#newCommand(true)}`, { count: 0, body: this.argument() });
    else if (name === "DeclareMathOperator") {
      const operator = this.#newCommand(true);
      this.define(operator, `\\operatorname{${texOf(this.#macros.get(operator)!.body)}}`);
    } else if (/^[ge]?def$/.test(name)) this.#def();
    else if (name === "let") this.#let();
    else if (name === "newif") this.#conditions.set(this.take()?.text ?? "", false);
    else if (this.#conditions.has(`if${flag}`)) this.#conditions.set(`if${flag}`, value === "true");
    else if (/^(input|include|(sub)?import)$/.test(name)) this.#input(name);
    else if (name === "endinput")
      while (this.#tokens.length > 0 && this.#tokens.at(-1)!.place.file === token.place.file) this.take();
    else if (name === "else") this.#skipBranch();
    else if (name !== "fi") {
      const holds = this.#holds(name);
      if (holds === false) this.#skipBranch();
      return holds !== undefined;
    }
    return true;
  }
}
