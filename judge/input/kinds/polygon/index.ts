import * as z from "zod/mini";
import { flag, type KeyPath } from "../../../core/schema.ts";
import type { Context } from "../../model/context.ts";
import type { Item } from "../../model/description.ts";
import { isCut } from "../../model/edits.ts";
import { constant, derive } from "../../model/expression.ts";
import type { Listing } from "../../model/listing.ts";
import type { Keys } from "../../model/narrowing.ts";
import { Range } from "../../model/range.ts";
import { atMost, type Requirement } from "../../model/requirements.ts";
import type { TraitCollector } from "../../model/trait-collector.ts";
import { describeNumber, numberKeys, rangeKey, type NumberType } from "../fields/number.ts";
import { nameKey, sizeKey, type Written } from "../keys.ts";
import { atKey, pastEnds, pastSize, withoutKey, type Loosening } from "../loosening.ts";
import { drawPolygon } from "./draw.ts";
import { cutPolygon, editPolygon, simplifyPolygon } from "./edit.ts";
import { turnAt } from "./geometry.ts";
import { faultOf, readPolygon } from "./read.ts";
import { inOrder, mostVertices, orderOf, ORDERS, type Polygon, type PolygonSpec } from "./rules.ts";

const STEPS_A_VERTEX = 20;

export const polygonKeys = () =>
  ({
    name: nameKey(),
    points: sizeKey("How many vertices"),
    each: z.optional(rangeKey()),
    x: z.optional(rangeKey()),
    y: z.optional(rangeKey()),
    decimals: numberKeys().decimals,
    convex: z.optional(flag("No vertex points inwards.")),
    collinear: z.optional(
      flag("A vertex may be in line with its neighbours. By default it may, unless convex."),
    ),
    order: z.optional(z.enum(ORDERS)),
  }) as const;

export type WrittenPolygon = Written<typeof polygonKeys>;

export interface PolygonItem extends Item<Polygon> {
  readonly polygonSpec: PolygonSpec;
}

export function describePolygon(written: WrittenPolygon, context: Context): PolygonItem {
  const { name = "polygon", decimals = 0, convex = false, collinear = !convex, order } = written;
  const typeAt = (key: "each" | "x" | "y"): NumberType | undefined =>
    written[key] === undefined
      ? undefined
      : describeNumber({ range: written[key], decimals }, context.at(key));
  const [each, x = each, y = each] = [typeAt("each"), typeAt("x"), typeAt("y")];
  if (!x || !y || (each && x !== each && y !== each))
    throw context.error(
      "A polygon has each, for both coordinates, or else x and y. Write, for example, each: -1000..1000.",
    );
  const points = context.at("points").expression(written.points);
  return polygonItem({ name, points, x, y, convex, collinear, order }, context.path);
}

export function loosenPolygon(written: WrittenPolygon, name: string): Loosening[] {
  const { points, each, x = each, y = each, decimals, convex, collinear = !convex } = written;
  const line = { vertexX: { range: x, decimals }, vertexY: { range: y, decimals } };
  const anyPoints = { changed: { times: points, of: [{ line }] }, asKind: "repeat" };
  return [
    ...pastSize(written, "points", `the number of points in ${name}`),
    ...(["each", "x", "y"] as const).flatMap((key) =>
      atKey(written, key, (range) =>
        pastEnds(range, `${key === "each" ? "a coordinate" : key} of ${name}`, true, decimals),
      ),
    ),
    { rule: `a repeated vertex in ${name}`, ...anyPoints, sign: / repeats / },
    { rule: `edges that meet in ${name}`, ...anyPoints, sign: / meet; / },
    ...withoutKey({ ...written, collinear }, "convex", `a dent in ${name}`),
    ...(collinear
      ? []
      : [{ rule: `three vertices in line in ${name}`, changed: { ...written, collinear: true } }]),
    ...withoutKey(written, "order", `the other way round in ${name}`),
  ];
}

const rangeOnly =
  (...axes: ("x" | "y")[]): Keys<PolygonSpec>[string] =>
  (spec, narrowing) => {
    const narrowed = (type: NumberType): NumberType =>
      type.narrow(narrowing.to(narrowing.text)) as NumberType;
    const x = axes.includes("x") ? narrowed(spec.x) : spec.x;
    return {
      ...spec,
      x,
      y: !axes.includes("y") ? spec.y : axes.length > 1 && spec.x === spec.y ? x : narrowed(spec.y),
    };
  };

const POLYGON_KEYS: Keys<PolygonSpec> = {
  points: (spec, narrowing) => ({ ...spec, points: narrowing.size(new Range(spec.points)).low }),
  each: rangeOnly("x", "y"),
  x: rangeOnly("x"),
  y: rangeOnly("y"),
  convex: (spec, narrowing) => ({ ...spec, convex: narrowing.flag(spec.convex) }),
  collinear: (spec, narrowing) => ({ ...spec, collinear: !narrowing.flag(!spec.collinear, false) }),
  order(spec, narrowing) {
    const order = ORDERS.find((each) => each === narrowing.text);
    if (!order) throw narrowing.context.error(`order is ${ORDERS.join(" or ")}.`);
    if (spec.order && spec.order !== order) throw narrowing.loosens();
    return { ...spec, order };
  },
};

function requirementsOf(spec: PolygonSpec, path: KeyPath): Requirement[] {
  const { name, points, x, y } = spec;
  const ends = [x.range.low, x.range.high, y.range.low, y.range.high];
  const most = derive("", [points, ...ends], (wanted, left, right, bottom, top) =>
    mostVertices(spec, right - left, top - bottom, wanted),
  );
  return [
    atMost(constant(3n), points, `${name} has fewer than 3 points`, [...path, "points"]),
    atMost(points, most, `the bounds of ${name} have no room for its points`),
  ];
}

/** The same vertices from another start make another input. */
function* everyPolygon(listing: Listing, spec: PolygonSpec): Generator<Polygon> {
  const count = Number(spec.points.evaluate(listing.scope));
  const [across, up] = [spec.x, spec.y].map((type) => listing.choices(type.every(listing)));
  const isNew = (start: readonly number[]): boolean =>
    start.indexOf(start[start.length - 1]) === start.length - 1;
  for (const cells of listing.sequences(across.length * up.length, count, isNew)) {
    listing.spend(count * STEPS_A_VERTEX);
    const polygon = cells.map((cell) => ({
      x: across[cell % across.length],
      y: up[Math.floor(cell / across.length)],
    }));
    if (!faultOf(polygon, spec)) yield polygon;
  }
}

function addPolygonTraits(polygon: Polygon, traits: TraitCollector): void {
  if (polygon.length < 3) return;
  const turns = new Set(polygon.map((_, at) => turnAt(polygon, at)));
  const isLevel = (axis: "x" | "y"): boolean =>
    polygon.some((point, at) => point[axis] === polygon[(at + 1) % polygon.length][axis]);
  traits.add("list", orderOf(polygon));
  traits.add("list", turns.has(1) && turns.has(-1) ? "concave" : "convex");
  if (turns.has(0)) traits.add("list", "has-straight-vertex");
  if (isLevel("x")) traits.add("list", "has-vertical-edge");
  if (isLevel("y")) traits.add("list", "has-horizontal-edge");
}

function polygonItem(spec: PolygonSpec, path: KeyPath): PolygonItem {
  const { name, points, x, y } = spec;
  return {
    polygonSpec: spec,
    sizes: [new Range(points)],
    boundsName: name,
    namedRanges:
      x === y
        ? x.namedRanges(`a coordinate of ${name}`)
        : [...x.namedRanges(`an x of ${name}`), ...y.namedRanges(`a y of ${name}`)],
    requirements: requirementsOf(spec, path),
    narrow: (narrowing) =>
      polygonItem(narrowing.isFor(name) ? narrowing.apply(spec, POLYGON_KEYS, "each") : spec, path),
    read: (parser) => readPolygon(parser, spec),
    draw: (drawing) => drawPolygon(drawing, spec),
    every: (listing) => everyPolygon(listing, spec),
    addTraits: addPolygonTraits,
    print: (polygon, lines) =>
      polygon.forEach((point) => lines.push(`${x.print(point.x)} ${y.print(point.y)}`)),
    measure: (polygon, size) =>
      polygon.forEach((point) => [x.measure(point.x, size), y.measure(point.y, size)]),
    simplify: (polygon) => simplifyPolygon(polygon, spec),
    walk: (polygon, walk) =>
      polygon.map((point) => ({ x: walk.at(x, point.x, name), y: walk.at(y, point.y, name) })),
    edit: (polygon, { drawing }) => editPolygon(polygon, spec, drawing.random),
    cut: (polygon, cut) => (isCut(points, cut) ? cutPolygon(polygon, cut) : polygon),
    repair: (polygon, scope) =>
      inOrder(
        polygon.map((point) => ({
          x: x.repair?.(point.x, scope) ?? point.x,
          y: y.repair?.(point.y, scope) ?? point.y,
        })),
        spec,
      ),
  };
}
