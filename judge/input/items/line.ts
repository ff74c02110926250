// A line of fields. `list`, `string` and `permutation` are lines of one field.
import { quote } from "../../core/visible.ts";
import type { Context } from "../describe.ts";
import type { Field, Item } from "../description.ts";
import { editEach, spansAt, without } from "../edit.ts";
import { constant, minusOne } from "../expression.ts";
import { describeField, scalarSchema, type WrittenField } from "../fields/index.ts";
import { listKeys, listType } from "../fields/list.ts";
import { numberKeys, numberType } from "../fields/number.ts";
import { fromKey, nameKey, sizeKey, type Written } from "../keys.ts";
import { Range } from "../range.ts";
import { bind, type FieldValue } from "../value.ts";

export const listItemKeys = () =>
  ({
    name: nameKey(),
    length: sizeKey("How many"),
    each: scalarSchema(),
    decimals: numberKeys().decimals,
    ...listKeys(),
  }) as const;

export const permutationKeys = () =>
  ({ name: nameKey(), length: sizeKey("How many"), from: fromKey() }) as const;

function declare({ known }: Context, field: Field): Field {
  if (field.type.usableAs !== undefined) known.set(field.name, field.type.usableAs);
  return field;
}

function describeNamed(name: string, written: WrittenField, context: Context, isLast = true): Field {
  if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name))
    throw context.error(`${quote(name)} is not a name. Write, for example, { N: 1..100, K: 1..N }.`);
  if (context.known.has(name))
    throw context.error(`There is a ${quote(name)} already. Give this one another name.`);
  const type = describeField(written, context);
  if (type.takesRestOfLine && !isLast)
    throw context.error(`${name} runs to the end of its line, so it must come last.`);
  if (type.mistake) throw context.error(type.mistake);
  return declare(context, { name, type });
}

export function describeLine(written: Record<string, WrittenField>, context: Context): Item {
  const fields = Object.entries(written).map(([name, field], index, all) =>
    describeNamed(name, field, context.at(name), index === all.length - 1),
  );
  return lineItem(fields);
}

/** A list or string with no name gets one that no expression can use by accident. */
export function describeSingle(written: WrittenField & { name?: string }, context: Context): Item {
  if (written.name !== undefined) return lineItem([describeNamed(written.name, written, context)]);
  return lineItem([{ name: `the ${String(context.path.at(-1))}`, type: describeField(written, context) }]);
}

export function describePermutation(written: Written<typeof permutationKeys>, context: Context): Item {
  const { name = "the permutation", from = 1 } = written;
  const length = context.at("length").expression(written.length);
  const range = new Range(constant(BigInt(from)), from === 1 ? length : minusOne(length));
  const type = listType(numberType({ range, decimals: 0 }), new Range(length), { distinct: true });
  return lineItem([{ name, type }]);
}

function lineItem(fields: readonly Field[]): Item<readonly FieldValue[]> {
  const requirements = fields.map(({ name, type }) => type.requirements(name));
  return {
    fields,
    sizes: fields.flatMap(({ type }) => type.length ?? []),
    narrow(narrowing) {
      const narrowed = ({ name, type }: Field): Field =>
        declare(narrowing.context, { name, type: name === narrowing.name ? type.narrow(narrowing) : type });
      return lineItem(fields.map(narrowed));
    },
    read(parser) {
      const values = fields.map(({ name, type }) => {
        const value = type.read(parser, () => name);
        return bind(parser.scope, name, value);
      });
      parser.reader.endLine();
      return values;
    },
    draw: (drawing) =>
      fields.map((field, at) => {
        drawing.require(requirements[at]);
        return bind(drawing.scope, field.name, field.type.draw(drawing, field));
      }),
    every: (listing) =>
      listing.products(fields.length, function* (at) {
        for (const value of fields[at].type.every(listing)) yield bind(listing.scope, fields[at].name, value);
      }),
    print(values, lines) {
      const texts = fields.map(({ type }, at) => type.print(values[at]));
      lines.push(texts.filter((text) => text !== "").join(" "));
    },
    measure: (values, size) => fields.forEach(({ type }, at) => type.measure(values[at], size)),
    *removals(values, level, sizes) {
      for (const [at, { name, type }] of fields.entries()) {
        const value = values[at];
        const isList = typeof value === "object";
        if (!type.length?.varies && (isList || !sizes.has(name))) continue;
        for (const span of spansAt(typeof value === "bigint" ? Number(value) : value.length, level))
          yield isList ? () => values.with(at, without(value, span)) : { name, ...span };
      }
    },
    // A size is lowered only by a cut, which keeps what it measures in step.
    simplify: (values, sizes) =>
      editEach(values, (value, at) =>
        typeof value === "bigint" && sizes?.has(fields[at].name) ? [] : fields[at].type.simplify?.(value),
      ),
    cut: (values, cut) =>
      fields.map(({ name, type }, at) => type.cut?.(values[at], cut, name === cut.name) ?? values[at]),
    walk: (values, walk) =>
      fields.map(({ name, type }, at) => bind(walk.scope, name, walk.at(type, values[at], name))),
    withCounts: (values, counts) => fields.map(({ name }, at) => counts.get(name) ?? values[at]),
    repair: (values, scope) =>
      fields.map(({ name, type }, at) => bind(scope, name, type.repair?.(values[at], scope) ?? values[at])),
  };
}
