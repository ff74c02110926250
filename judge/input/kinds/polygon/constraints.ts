// This is what a statement says of a polygon.
import type { Constraint } from "../../wording/constraint.ts";
import { math } from "../../wording/markdown.ts";
import {
  isSet,
  oneOfSign,
  subscripted,
  WITH_ANOTHER,
  type Sayings,
  type Wording,
} from "../../wording/wording.ts";
import { sizeAlias } from "../fields/constraints.ts";
import type { WrittenPolygon } from "./index.ts";

export function polygonConstraints(written: WrittenPolygon, wording: Wording): Constraint[] {
  const { name = "polygon", points, decimals = 0, convex = false, collinear = !convex } = written;
  const shown = written.name ?? wording.nameFor("polygon");
  const polygon = shown === "polygon" ? "the polygon" : `the polygon ${math(subscripted(shown, []))}`;
  const Polygon = `T${polygon.slice(1)}`;
  const indices = wording.deeper(points);
  const [x, y] = ["x", "y"].map((axis) => oneOfSign({ name: axis, indices }));
  const axes =
    (...signs: string[]) =>
    (range: string): Constraint[] =>
      signs.map((sign) => wording.between(sign, range, decimals, indices));
  const size = (range: string): Constraint[] =>
    wording.size(points, range, () => [
      wording.say(
        (latex) =>
          `${Polygon} has ${wording.amount(range, latex, "vertex", "vertices")} ${math(`(${x}, ${y})`)}.`,
        [],
      ),
    ]);
  const keys: Sayings<WrittenPolygon> = {
    name: WITH_ANOTHER,
    points: size,
    each: axes(x, y),
    x: axes(x),
    y: axes(y),
    decimals: (count: number) =>
      count === 0
        ? []
        : [
            {
              says: `${math(x)} and ${math(y)} have at most ${count} ${count === 1 ? "digit" : "digits"} after the decimal point.`,
            },
          ],
    convex: (flag: boolean | string) => (isSet(flag) ? [{ says: `${Polygon} is convex.` }] : []),
    collinear: (flag: boolean | string) =>
      isSet(flag) ? [] : [{ says: `No three consecutive vertices of ${polygon} lie on a line.` }],
    order: (order: string) => [{ says: `The vertices of ${polygon} are given in ${order} order.` }],
  };
  const ranges = { x: written.x ?? written.each, y: written.y ?? written.each };
  for (const [axis, range] of Object.entries(ranges)) {
    if (range === undefined) continue;
    wording.keepRange(`${name}.${axis}`, range, decimals);
    wording.keepRange(name, range, decimals);
  }
  wording.keepRange(`${name}.points`, points);
  sizeAlias(`len(${name})`, size, wording);
  return [
    ...wording.subject(
      name,
      { keys, plain: () => "each" },
      { ...written, ...ranges, each: undefined, collinear },
    ),
    { says: `${Polygon} is simple: it has at least three vertices, and does not touch or cross itself.` },
  ];
}
