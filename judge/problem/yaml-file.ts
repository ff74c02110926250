import { statSync } from "node:fs";
import {
  Composer,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  visit,
  type CST,
  type Document,
  type Node,
} from "yaml";
import type * as z from "zod/mini";
import { errorMessage, UsageError, type Place } from "../core/errors.ts";
import { suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { formatSize, MIB } from "../core/units.ts";
import { quote } from "../core/visible.ts";
import { readText } from "../store/files.ts";

const MOST_BYTES = 8 * MIB;
const MOST_DEPTH = 64;
const MOST_ERRORS = 1000;
const MOST_ALIAS_USES = 1000;

/** A byte that is not UTF-8 is read as this. */
export const UNREADABLE = "\uFFFD";
export const NOT_UTF8 = "A letter here is lost, since the file is not in UTF-8.\nSave it as UTF-8.";

const SYNTAX_ADVICE: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  DUPLICATE_KEY: "Remove one of the two.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes round text that holds ": ".',
  BAD_SCALAR_START: "Put quotes round the text.",
};

const SHAPE_NAMES: Readonly<Record<string, string>> = {
  string: "a single value",
  array: 'a list, with "- " before each entry',
  object: "keys with values, as in { key: value }",
  record: "keys with values, as in { key: value }",
};

type Issue = z.core.$ZodIssue;

/** Of a union's complaints, the one from the branch that the value came closest to. */
function mostRelevantIssue(issues: readonly Issue[], prefix: KeyPath = []): { issue: Issue; path: KeyPath } {
  // A mistyped key also makes the right one missing, and is the better thing to report.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...prefix, ...issue.path];
  if (issue.code !== "invalid_union") return { issue, path };
  const fitting = issue.errors.filter(([first]) => first.code !== "invalid_type" || first.path.length > 0);
  const sameShape = fitting.findLast(([first]) => first.code !== "invalid_value" || first.path.length > 0);
  return mostRelevantIssue(sameShape ?? fitting[0] ?? issue.errors[0], path);
}

/** A YAML file whose every scalar is the text that was typed, and whose every mistake has a line. */
export class YamlFile {
  readonly text: string;
  readonly name: string;
  readonly #lines = new LineCounter();
  readonly #documents: readonly Document.Parsed[];

  /** With `onRepeat`, a key may come twice, and its last value counts. */
  constructor(text: string, name: string, onRepeat?: (key: string) => void) {
    this.text = text;
    this.name = name;
    const isRefused = (a: Node, b: Node): boolean => {
      if (isScalar(a) && isScalar(b) && a.value === b.value) onRepeat?.(String(a.value));
      return false;
    };
    const uniqueKeys = onRepeat ? isRefused : true;
    // At another level its warnings would go to stderr.
    const composer = new Composer({ schema: "failsafe", merge: true, logLevel: "error", uniqueKeys });
    this.#documents = [...composer.compose(this.#tokens())];
  }

  /** Stops early where a few million brackets would fill the heap, or take minutes to complain of. */
  *#tokens(): Generator<CST.Token> {
    const parser = new Parser(this.#lines.addNewLine);
    this.#lines.addNewLine(0);
    let errors = 0;
    for (const lexeme of new Lexer().lex(this.text)) {
      for (const token of parser.next(lexeme)) {
        if (token.type === "error" && ++errors > MOST_ERRORS)
          throw new UsageError(`This is not valid YAML: ${token.message}.`, this.placeAt(token.offset));
        yield token;
      }
      if (parser.stack.length > 3 * MOST_DEPTH) throw this.#tooDeep(parser.offset);
    }
    yield* parser.end();
  }

  static readText(path: string, name: string): string {
    if (statSync(path).size > MOST_BYTES) {
      throw new UsageError(
        `The file is larger than the limit of ${formatSize(MOST_BYTES)}.\nKeep large cases under cases/.`,
        { file: name },
      );
    }
    return readText(path, name);
  }

  static read(path: string, name: string): YamlFile {
    return new YamlFile(YamlFile.readText(path, name), name);
  }

  placeAt(offset: number): Place {
    return { file: this.name, line: Math.max(1, this.#lines.linePos(offset).line) };
  }

  /** The key and value at a path; where the path leads nowhere, the last ones on the way. */
  locate(path: KeyPath): { key?: Node; value?: Node; found: boolean } {
    const [document] = this.#documents;
    let key: Node | undefined;
    let value: Node | undefined = document?.contents ?? undefined;
    for (const step of path) {
      const parent = isAlias(value) ? value.resolve(document) : value;
      const pair = isMap(parent)
        ? parent.items.find((item) => isScalar(item.key) && item.key.value === step)
        : undefined;
      const next: unknown = isSeq(parent) ? parent.items[Number(step)] : pair?.value;
      if (!pair && !isNode(next)) return { key, value, found: false };
      key = isNode(pair?.key) ? pair.key : undefined;
      value = isNode(next) ? next : undefined;
    }
    return { key, value, found: true };
  }

  place(path: KeyPath): Place {
    const { key, value } = this.locate(path);
    return this.placeAt((key ?? value)?.range?.[0] ?? 0);
  }

  /** Where the first line of a text stands: below its key if it is written after a |. */
  textPlace(path: KeyPath): Place {
    const { value } = this.locate(path);
    const { file, line = 1 } = this.place(path);
    return { file, line: isScalar(value) && value.type === "BLOCK_LITERAL" ? line + 1 : line };
  }

  #refuseSyntax(): void {
    const [document, second] = this.#documents;
    const error = document?.errors[0];
    if (error) {
      const advice =
        SYNTAX_ADVICE[error.code] ?? "Check the indentation, brackets and quotes here and just above.";
      throw this.#mistake(`This is not valid YAML: ${error.message}.\n${advice}`, this.placeAt(error.pos[0]));
    }
    if (second && (second.errors.length > 0 || !isScalar(second.contents) || second.contents.value)) {
      const marker = /^(\.\.\.|---)/m.exec(this.text.slice(document.range[1]))?.index ?? 0;
      const advice = "If it is a row of a sample, indent it like the other rows.";
      throw new UsageError(
        `This line ends the YAML document, but more follows.\n${advice}`,
        this.placeAt(document.range[1] + marker),
      );
    }
  }

  /** Text that was copied from a web page often holds a space that only looks like one. */
  #mistake(message: string, place: Place): UsageError {
    const line = this.text.split("\n")[(place.line ?? 1) - 1] ?? "";
    // It looks only where YAML needs a space: in the indentation, and after a dash, a colon or a comma.
    const lookalike = /(?:^ *|[-:,])((?! )\p{Zs})/u.exec(line.replace(/(^| )#.*|"[^"]*"|'[^']*'/g, "x"))?.[1];
    const note = lookalike
      ? `\nThis line holds ${quote(lookalike)}, which YAML does not take for a space. Type one in its place.`
      : "";
    return new UsageError(message + note, place);
  }

  #tooDeep(offset: number): UsageError {
    return new UsageError(`The nesting passes the limit of ${MOST_DEPTH} levels.`, this.placeAt(offset));
  }

  /** The file as plain data. A key with no value has the empty text. */
  data(): unknown {
    this.#refuseSyntax();
    const [document] = this.#documents;
    if (!document) return {};
    visit(document, (_key, node, ancestors) => {
      const offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
      if (isNode(node) && ancestors.length > 2 * MOST_DEPTH) throw this.#tooDeep(offset);
      if (!isAlias(node)) return;
      const target = node.resolve(document);
      if (target && !ancestors.includes(target)) return;
      const cause = target
        ? "stands inside what it names"
        : "names no anchor. Put quotes round text that starts with *";
      throw new UsageError(`The alias *${node.source} ${cause}.`, this.placeAt(offset));
    });
    try {
      const reviver = (_key: unknown, value: unknown): unknown => value ?? "";
      return document.toJS({ maxAliasCount: MOST_ALIAS_USES, reviver }) || {};
    } catch (error) {
      const tooMany = /alias count/i.test(errorMessage(error));
      const message = tooMany
        ? `Aliases pass the limit of ${MOST_ALIAS_USES} uses.`
        : `This is not valid YAML: ${errorMessage(error)}.`;
      throw new UsageError(message, this.placeAt(Math.max(0, this.text.indexOf("*"))));
    }
  }

  /** The data of a format that has versions, less those of its top-level keys that have nothing after them. */
  versionedData({ shape }: z.ZodMiniObject, newest: number): unknown {
    const data = this.data();
    if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
    const version = Number((data as { version?: unknown }).version);
    if (version > newest) {
      throw new UsageError(
        `This file is of version ${version}; this judge reads up to version ${newest}.\nUpgrade knight-judge.`,
        this.place(["version"]),
      );
    }
    return Object.fromEntries(
      Object.entries(data).filter(([key, value]) => value !== "" || !Object.hasOwn(shape, key)),
    );
  }

  #explain(issue: Issue, path: KeyPath): UsageError {
    if (issue.code === "unrecognized_keys")
      return this.#mistake(issue.message, this.place([...path, issue.keys[0]]));
    const { value, found } = this.locate(path);
    const key = path.findLast((step) => typeof step === "string");
    const subject =
      key === undefined ? "The file" : typeof path.at(-1) === "number" ? `Each entry of ${key}` : key;
    const typed = isScalar(value) ? String(value.value) : "";
    let message = `${subject}: ${issue.message}`;
    if (!found) message = `${subject} is missing here.`;
    else if (issue.code === "invalid_type")
      message = `${subject} must be ${SHAPE_NAMES[issue.expected] ?? issue.expected}.`;
    else if (issue.code === "invalid_value")
      message = `${subject} cannot be ${quote(typed)}. ${suggestName(typed, issue.values.map(String))}`;
    if (key === "checker" && typed.includes("."))
      message += `\nFor a program, write checker: { run: ${typed} }.`;
    return this.#mistake(message, this.place(path));
  }

  /** Checks the shape of this file's data. */
  parse<T>(schema: z.ZodMiniType<T>, data: unknown): T {
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    const { issue, path } = mostRelevantIssue(result.error.issues);
    throw this.#explain(issue, path);
  }

  /** Checks the shape, and then hands the data to `interpret`, whose `ValueError`s get their line too. */
  interpret<T, R>(schema: z.ZodMiniType<T>, interpret: (written: T) => R, data = this.data()): R {
    try {
      return interpret(this.parse(schema, data));
    } catch (error) {
      throw error instanceof ValueError ? new UsageError(error.message, this.place(error.path)) : error;
    }
  }
}
