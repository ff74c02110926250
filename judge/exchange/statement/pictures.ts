// The pictures of a statement, each with all that it needs inside it.
import { dirname, join } from "node:path";
import { unescape } from "node:querystring";
import { UsageError, type Place } from "../../core/errors.ts";
import { quote } from "../../core/visible.ts";
import type { Image } from "../../statement/index.ts";
import type { StatementFolder } from "./folder.ts";

/** A file's start says what it is, whatever it is called. */
const STARTS = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8/,
  gif: /^GIF8/,
  webp: /^RIFF[^]{4}WEBP/,
  pdf: /^%PDF-/,
  svg: /<svg[\s>]/,
};

export interface Picture {
  readonly format: keyof typeof STARTS;
  readonly bytes: Buffer;
}

const LINKED = /(<(?:\w+:)?(?:image|feImage)\b[^>]*?\s(?:xlink:)?href\s*=\s*)(?:"([^"]*)"|'([^']*)')/g;

export function dataUrlOf({ format, bytes }: Picture): string {
  return `data:image/${format === "svg" ? "svg+xml" : format};base64,${bytes.toString("base64")}`;
}

function pictureOf(bytes: Buffer, name: string, place: Place): Picture {
  const start = bytes.toString("latin1", 0, 8192);
  const format = (Object.keys(STARTS) as Picture["format"][]).find((each) => STARTS[each].test(start));
  if (format) return { format, bytes };
  throw new UsageError(`${name} is no picture that can be shown.\nSave it as PNG, JPEG, SVG or PDF.`, place);
}

/** An SVG gets the pictures that it links to, though those get none. */
export function loadPicture(
  folder: StatementFolder,
  { typed, paths, place }: Pick<Image, "typed" | "paths" | "place">,
  isLinked = false,
): Picture {
  if (/^data:[^,]*;base64,/.test(typed))
    return pictureOf(Buffer.from(typed.slice(typed.indexOf(",") + 1), "base64"), "This data", place);
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(typed))
    throw new UsageError(
      `The picture ${quote(typed)} is not in the problem's folder, and a statement loads nothing from elsewhere.\nSave a copy beside problem.yaml.`,
      place,
    );
  const file = folder.find(paths, place);
  if (file === undefined) {
    const nearest = folder.nearest(typed);
    const advice = nearest
      ? `Did you mean ${quote(nearest)}?`
      : "A picture's path starts at the problem's folder.";
    throw new UsageError(`There is no picture at ${folder.show(typed)}.\n${advice}`, place);
  }
  const picture = pictureOf(folder.bytes(file), folder.show(file), place);
  if (picture.format !== "svg") return picture;
  const text = picture.bytes
    .toString("latin1")
    .replace(LINKED, (whole, start: string, a?: string, b?: string) => {
      const url = Buffer.from(a ?? b ?? "", "latin1")
        .toString()
        .trim();
      if (/^(data:|#)/.test(url)) return whole;
      if (isLinked)
        throw new UsageError(
          `${folder.show(file)} is linked to by an SVG, so it cannot link to another picture.`,
          place,
        );
      const path = url.startsWith("/") ? url : join(dirname(file), unescape(url));
      return `${start}"${dataUrlOf(loadPicture(folder, { typed: url.includes(":") ? url : path, paths: [path], place }, true))}"`;
    });
  return { format: "svg", bytes: Buffer.from(text, "latin1") };
}
