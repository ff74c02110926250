import { posix } from "node:path";
import { parseDecimal } from "../../core/numbers.ts";
import { quote } from "../../core/visible.ts";
import type { FileServices } from "../../grade/services.ts";
import type { Draft } from "../draft.ts";
import type { SourceTree } from "../source-tree.ts";
import { faultAt, type XmlElement } from "./xml.ts";

/** What every part of reading a Polygon package works with. */
export interface PolygonReading {
  readonly services: FileServices;
  readonly tree: SourceTree;
  readonly draft: Draft;
  readonly problem: XmlElement;
}

/** A path that problem.xml gives, as the tree knows it. */
export function pathIn(element: XmlElement, written = element.attributes.get("path") ?? ""): string {
  const path = posix.normalize(written.replaceAll("\\", "/"));
  if (/^(\.\.(\/|$)|\/|[a-z]:)/i.test(path))
    throw faultAt(element, `The path ${quote(written)} leads outside the package.\nMend it.`);
  return path;
}

/** Does what `pathIn` does, for a file that must be there. */
export function fileIn({ tree }: PolygonReading, element: XmlElement): string {
  const path = pathIn(element);
  if (tree.has(path)) return path;
  throw faultAt(element, `The package has no file ${quote(path)}.\nDownload it again, or add the file.`);
}

export function pointsOf(element: XmlElement): number | undefined {
  const written = element.attributes.get("points");
  const points = written === undefined ? undefined : (parseDecimal(written) ?? -1);
  if ((points ?? 0) < 0) throw faultAt(element, `${quote(written ?? "")} is no number of points.\nMend it.`);
  return points;
}
