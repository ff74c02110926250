// In a function problem, the items of `input` describe the parameters by name. Its text is one JSON value a line.
import type { Json } from "../../core/json.ts";
import { suggestName } from "../../core/names.ts";
import type { KeyPath } from "../../core/schema.ts";
import { showType, type Signature } from "../../core/signature.ts";
import { quote } from "../../core/visible.ts";
import { refusingImpossible } from "../describe.ts";
import type { WrittenField } from "../kinds/fields/index.ts";
import { describeItem, kindOf, type WrittenItem } from "../kinds/index.ts";
import { describeLine } from "../kinds/line.ts";
import { cutBlock, measure, repair } from "../model/blocks.ts";
import { Context, type Warn } from "../model/context.ts";
import type { Description, Item, Value } from "../model/description.ts";
import { constantValue } from "../model/expression.ts";
import { Parser } from "../model/parser.ts";
import { describePiece, fieldPiece, nameOf } from "./describe-piece.ts";
import { valueIn } from "./pasted.ts";
import type { AddLine, Piece } from "./piece.ts";
import { TokenReader, type TokenLine } from "./token-reader.ts";

/** A stretch is a run of items that stand for one parameter, one shared size or one condition. */
interface Stretch {
  readonly items: readonly Item[];
  readonly piece?: Piece & { readonly parameter: number };
  /** This size is no parameter, but several share it. */
  readonly shared?: { readonly name: string; readonly context: Context };
}

/** An encoder gives the lines of tokens that stand for some of the arguments. */
type Encoder = (values: readonly Json[], adding: (parameter: number) => AddLine) => void;

function stretchesOf(written: readonly WrittenItem[], signature: Signature, context: Context): Stretch[] {
  const names = signature.parameters.map(({ name }) => name);
  const open = new Set(names);
  const named = (name: string, place: Context, describe: (parameter: number) => Piece): Stretch => {
    if (!names.includes(name))
      throw place.error(
        `${signature.name} has no parameter called ${quote(name)}. ${suggestName(name, names)}`,
      );
    if (!open.delete(name)) throw place.error(`${name} is described twice.`);
    const parameter = names.indexOf(name);
    const piece = describe(parameter);
    return { items: piece.items, piece: { ...piece, parameter } };
  };
  const ofField = (name: string, field: WrittenField, place: Context): Stretch => {
    const isNumber = typeof field === "string" || "range" in field;
    if (isNumber && !names.includes(name))
      return { items: [describeLine({ [name]: field }, place)], shared: { name, context: place.at(name) } };
    return named(name, place.at(name), (at) =>
      fieldPiece(name, field, signature.parameters[at].type, place.at(name)),
    );
  };
  const stretches = written.flatMap((item, index): Stretch[] => {
    const place = context.at(index);
    const kind = kindOf(item, place);
    if (item.line)
      return Object.entries(item.line).map(([name, field]) => ofField(name, field, place.at(kind)));
    if (kind === "require") return [{ items: [describeItem(item, place)] }];
    const name = nameOf(item);
    if (name === undefined)
      throw place.error(
        kind === "oneOf"
          ? "In a function problem, oneOf is for the elements of a repeat."
          : `Name the parameter that this describes: ${names.join(", ")}.`,
      );
    return [
      named(name, place.at(kind, "name"), (at) =>
        describePiece(item, name, signature.parameters[at].type, place),
      ),
    ];
  });
  const left = signature.parameters.find(({ name }) => open.has(name));
  // A shared size that nothing uses is more likely this parameter, mistyped. That has a better message.
  if (left && stretches.every((stretch) => !stretch.shared || sizeShowing(stretch.shared.name, stretches)))
    throw context.error(
      `input does not describe the parameter ${left.name}, of the type ${showType(left.type)}.`,
    );
  return stretches;
}

/** A shared size stands in no input, so an argument of that length, or of one such as `n-1` or `2*n`, has to show it. */
function sizeShowing(
  name: string,
  stretches: readonly Stretch[],
): { parameter: number; of: Piece["sizes"][number]["of"] } | undefined {
  const showing = stretches.flatMap(({ piece }) =>
    (piece?.sizes ?? []).flatMap(({ text, of }) => {
      const [, factor = "1", own, more = "0"] =
        /^(?:([1-9]\d*)\*)?(\w+)([+-]\d+)?$/.exec(text.replaceAll(" ", "")) ?? [];
      // A length that no value of the name gives is refused when the array is read.
      const shown = (value: Json): number | undefined => {
        const size = of(value);
        return size === undefined ? undefined : Math.floor((size - Number(more)) / Number(factor));
      };
      return piece && own === name ? { parameter: piece.parameter, of: shown, isPlain: text === name } : [];
    }),
  );
  return showing.find(({ isPlain }) => isPlain) ?? showing.at(0);
}

function encoderOf(
  { items, piece, shared }: Stretch,
  all: readonly Stretch[],
  { name, parameters }: Signature,
): Encoder {
  if (piece)
    return (values, adding) =>
      piece.toLines(values[piece.parameter], parameters[piece.parameter].name, adding(piece.parameter));
  if (!shared) return () => {};
  const size = sizeShowing(shared.name, all);
  if (!size) {
    const advice = suggestName(
      shared.name,
      parameters.map((parameter) => parameter.name),
    );
    throw shared.context.error(
      `${name} has no parameter called ${quote(shared.name)}, and that is the length of none. ${advice}`,
    );
  }
  const low = items[0].fields?.[0].type.range?.low;
  const unseen = (low && constantValue(low)) ?? 0n;
  return (values, adding) =>
    adding(size.parameter)(
      [String(size.of(values[size.parameter]) ?? unseen)],
      parameters[size.parameter].name,
    );
}

/** It holds the value of the whole block. */
function argumentsItem(
  block: Description,
  signature: Signature,
  encoders: readonly Encoder[],
  print: (value: Value) => string[],
): Item<Value> {
  return {
    blocks: [block],
    addLookaheads: (lookaheads) => lookaheads.addBlock(block),
    narrow: (narrowing) => argumentsItem(narrowing.inJson().block(block), signature, encoders, print),
    read({ reader, keep }) {
      const values = signature.parameters.map(({ name, type }, at) => {
        reader.nextWord(true, false);
        const value = valueIn(reader.token(), type, name, at + 1);
        reader.endLine();
        return value;
      });
      const lines: TokenLine[] = [];
      for (const encode of encoders)
        encode(values, (at) => (tokens, label) => lines.push({ tokens, label, line: at + 1 }));
      return new Parser(new TokenReader(lines, reader.observe), keep).whole(block);
    },
    draw(drawing) {
      // JSON is made from the values, and not from their lines.
      drawing.keep = true;
      return drawing.items(block);
    },
    every: (listing) => listing.items(block),
    print: (value, lines) => void lines.push(...print(value)),
    measure,
    walk: (value, walk) => walk.block(value),
    cut: cutBlock,
    editBlocks: (value, editsOf) => editsOf(value),
    repair,
  };
}

export function describeArguments(
  written: readonly WrittenItem[],
  signature: Signature,
  path: KeyPath = ["input"],
  warn?: Warn,
): Description {
  const stretches = stretchesOf(
    written,
    signature,
    new Context(path, { warn, held: new Set(), inJson: true }),
  );
  const encoders = stretches.map((stretch) => encoderOf(stretch, stretches, signature));
  const print = (value: Value): string[] => {
    const lines: string[] = [];
    let start = 0;
    for (const { items, piece } of stretches) {
      if (piece) lines[piece.parameter] = piece.toJson(value.slice(start, start + items.length));
      start += items.length;
    }
    return lines;
  };
  return refusingImpossible([
    argumentsItem(
      stretches.flatMap(({ items }) => items),
      signature,
      encoders,
      print,
    ),
  ]);
}
