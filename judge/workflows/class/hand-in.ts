// A student's files, read within limits, with any zip among them opened.
import { dirname, extname, join } from "node:path";
import { decodeText, UnmarkedUtf16 } from "../../core/clean-text.ts";
import { groupBy, sumOf } from "../../core/collections.ts";
import { formatNumber, formatSize, MIB } from "../../core/units.ts";
import { HEADERS } from "../../program/confinement.ts";
import { languageOf, type Language } from "../../program/language.ts";
import { CPP_SIGNS, sideFileSigns } from "../../program/projects/conventions.ts";
import { isProjectText } from "../../program/projects/index.ts";
import { withZip, zipTrouble } from "../../store/read-zip.ts";
import { withAskedNames } from "./asked-names.ts";
import { withoutCanvasSuffix } from "./canvas.ts";
import { isNotebook, withEnding, type FileNames, type HandedFile } from "./handed-file.ts";
import { madeByTools } from "./litter.ts";
import { uploadsIn, type Upload } from "./uploads.ts";

export interface HandIn {
  readonly files: readonly HandedFile[];
  /** What may be the program, or hold it, and cannot be read. `why` is the rest of a sentence. */
  readonly troubles: readonly (FileNames & { readonly why: string })[];
  /** The names of all files, read or not. */
  readonly names: readonly string[];
}

export const HAND_IN_LIMITS = {
  fileBytes: MIB,
  totalBytes: 16 * MIB,
  files: 2000,
  /** A notebook or a typed text may be large for its pictures. Its code counts as a source does. */
  notebookBytes: 64 * MIB,
  zipBytes: 128 * MIB,
  unpackedBytes: 256 * MIB,
  zipEntries: 100_000,
  zipDepth: 3,
};

export const ZIP = /\.zip$/i;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"[^"\n]*"/gm;
/** Moodle and Canvas give these names to an answer that was typed. */
const TYPED_TEXT = /(^|[/_ ])(online ?)?text\.html?$/i;
const PICTURE = /\.(png|jpe?g|gif)$/i;
const PAGE = /\.html?$/i;
/** Moodle's name for it depends on the teacher's language, but its start does not. */
const MOODLE_PAGE = '<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>';

export function mayHoldProgram(path: string, languages: readonly Language[]): boolean {
  return (
    ZIP.test(path) || isNotebook(path) || TYPED_TEXT.test(path) || languageOf(path, languages) !== undefined
  );
}

/** Compilers go by the ending's case, and students do not. .C is C++ to gcc, but more often C from Windows. */
function withPlainEnding(path: string, text: string, languages: readonly Language[]): string {
  const ending = extname(path);
  const isOwn =
    languages.some(({ extensions }) => extensions.includes(ending)) &&
    (ending !== ".C" || CPP_SIGNS.test(text));
  return isOwn ? path : withEnding(path, ending.toLowerCase());
}

/** Gives undefined unless it is text. */
function textOf(bytes: Buffer): string | undefined {
  try {
    const text = decodeText(bytes, "");
    // oxlint-disable-next-line no-control-regex
    const odd = text.match(/[\x01-\x08\x0e-\x19]/g) ?? [];
    return text.includes("\0") || odd.length > text.length / 50 + 2 ? undefined : text;
  } catch (error) {
    if (error instanceof UnmarkedUtf16) return undefined;
    throw error;
  }
}

const PAST_THE_LIMIT = `is past the limit for a hand-in, which is ${formatNumber(HAND_IN_LIMITS.files)} files and ${formatSize(HAND_IN_LIMITS.totalBytes)}`;

function tooLarge(size: number, most: number): string {
  return `is too large: it has ${formatSize(size)}, and the limit is ${formatSize(most)}`;
}

function bytesIn({ bytes, parts = [] }: HandedFile): number {
  return bytes.length + sumOf(parts, bytesIn);
}

class HandInReader {
  files: HandedFile[] = [];
  readonly troubles: (FileNames & { why: string })[] = [];
  /** These are links with no ending. One may have been the student's folder. */
  readonly links: (FileNames & { why: string })[] = [];
  /** These are notebooks and texts with no code. They matter only where there is nothing else. */
  readonly remarks: (FileNames & { why: string })[] = [];
  readonly names: string[] = [];
  readonly #languages: readonly Language[];
  readonly #mayBeRenamed: boolean;
  #bytesLeft = HAND_IN_LIMITS.totalBytes;
  #zippedLeft = HAND_IN_LIMITS.unpackedBytes;

  constructor(languages: readonly Language[], mayBeRenamed: boolean) {
    this.#languages = languages;
    this.#mayBeRenamed = mayBeRenamed;
  }

  withoutLitter(uploads: readonly Upload[]): Upload[] {
    const isMade = madeByTools(
      uploads.map(({ path }) => path),
      (path) => mayHoldProgram(path, this.#languages),
      this.#languages,
    );
    return uploads.filter(({ path }) => !path.endsWith("/") && !isMade(path));
  }

  /** Sources come first, so that data cannot use up their room. `zips` are those that the uploads lie in. */
  async read(uploads: readonly Upload[], zips: readonly string[] = []): Promise<void> {
    const rank = ({ path }: Upload): number =>
      isProjectText(path, this.#languages)
        ? Math.min(sideFileSigns(path, this.#languages), 1)
        : [ZIP.test(path), isNotebook(path), PAGE.test(path), true].indexOf(true) + 2;
    for (const upload of [...groupBy(uploads, rank)]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([, own]) => own)) {
      const shown = join(...zips, upload.path);
      const named = {
        shown,
        path: join(...zips.map((zip) => dirname(zip)), upload.path),
        // Canvas never sees inside a zip.
        formerly: this.#mayBeRenamed && zips.length === 0 ? withoutCanvasSuffix(shown) : undefined,
      };
      this.names.push(shown);
      const reading = ZIP.test(shown)
        ? this.#readZip(upload, zips)
        : isNotebook(shown) || (PAGE.test(shown) && zips.length === 0)
          ? this.#readCells(upload, named, uploads.length === 1)
          : this.#readFile(upload, named);
      const why = await reading.catch((error: unknown) => `cannot be read: ${zipTrouble(error)}`);
      if (why === undefined) continue;
      if (mayHoldProgram(shown, this.#languages) || HEADERS.includes(extname(shown).toLowerCase()))
        this.troubles.push({ ...named, why });
      else if (upload.trouble && extname(shown) === "") this.links.push({ ...named, why });
    }
  }

  /** Gives the reason, if it is not taken. */
  async #readFile({ size, trouble, read }: Upload, named: FileNames): Promise<string | undefined> {
    const { fileBytes, files } = HAND_IN_LIMITS;
    if (trouble) return trouble;
    if (size > fileBytes) return tooLarge(size, fileBytes);
    if (size > this.#bytesLeft || this.files.length >= files) return PAST_THE_LIMIT;
    this.#bytesLeft -= size;
    const bytes = await read();
    const { path, formerly = path } = named;
    const isSource = languageOf(path, this.#languages) !== undefined;
    const text = isProjectText(formerly, this.#languages) ? textOf(bytes) : undefined;
    if (isSource && text === undefined) return "is binary, and not a program's text";
    // A compiler on Windows takes either slash.
    const slashed = text?.replace(INCLUDE, (line) => line.replace(/\\+/g, "/"));
    this.files.push({
      ...named,
      path: isSource ? withPlainEnding(path, text ?? "", this.#languages) : path,
      bytes: slashed === text ? bytes : Buffer.from(slashed ?? ""),
      isSource,
      text: slashed,
    });
    return undefined;
  }

  async #readCells(upload: Upload, named: FileNames, isAlone: boolean): Promise<string | undefined> {
    const { notebookBytes, fileBytes, files } = HAND_IN_LIMITS;
    const { size, trouble, read } = upload;
    if (trouble) return trouble;
    if (size > notebookBytes) return tooLarge(size, notebookBytes);
    if (size > this.#zippedLeft || this.#bytesLeft <= 0 || this.files.length >= files) return PAST_THE_LIMIT;
    this.#zippedLeft -= size;
    const bytes = await read();
    const text = textOf(bytes);
    const isTyped =
      text?.startsWith(MOODLE_PAGE) === true || (isAlone && !/<(script|style)\b/i.test(text ?? ""));
    if (!mayHoldProgram(named.shown, this.#languages) && !isTyped)
      return this.#readFile({ ...upload, read: async () => bytes }, named);
    if (text === undefined) return "is binary, and not text";
    const { withCodeOf } = await import("./cells/index.ts");
    const all = await withCodeOf(text, named, this.files, this.#languages, fileBytes);
    if ("why" in all) {
      if (all.isBroken) return all.why;
      this.remarks.push({ ...named, why: all.why });
    } else {
      this.#bytesLeft -= sumOf(all, bytesIn) - sumOf(this.files, bytesIn);
      this.files = all;
    }
    return undefined;
  }

  async #readZip(
    { path, size, trouble, read }: Upload,
    zips: readonly string[],
  ): Promise<string | undefined> {
    const { zipBytes, unpackedBytes, zipEntries, zipDepth } = HAND_IN_LIMITS;
    if (trouble) return trouble;
    if (size === 0) return "is empty";
    if (size > zipBytes)
      return `is too large: it has ${formatSize(size)}, and the limit for a zip is ${formatSize(zipBytes)}`;
    if (zips.length >= zipDepth) return `lies in more than the limit of ${zipDepth} zips`;
    return withZip(await read(), zipEntries, async (members) => {
      const uploads = this.withoutLitter(uploadsIn(members));
      this.#zippedLeft -= sumOf(uploads, (each) => each.size);
      if (this.#zippedLeft < 0)
        return `is too large: it unpacks to more than the limit of ${formatSize(unpackedBytes)}`;
      await this.read(uploads, [...zips, path]);
      return undefined;
    });
  }
}

export async function readHandIn(
  uploads: readonly Upload[],
  languages: readonly Language[],
  mayBeRenamed = false,
): Promise<HandIn> {
  const reader = new HandInReader(languages, mayBeRenamed);
  await reader.read(reader.withoutLitter(uploads));
  const { files, troubles, links, remarks, names } = reader;
  // A notebook that cannot be read is not missed beside its export.
  const isExported = ({ shown }: FileNames): boolean =>
    isNotebook(shown) &&
    files.some((file) => file.isSource && withEnding(file.shown, extname(shown)) === shown);
  // An archive that is not opened says more than a remark beside it.
  const isAllSaid = names.every((name) => PICTURE.test(name) || remarks.some(({ shown }) => shown === name));
  const hasSource = files.some(({ isSource }) => isSource);
  return {
    files: withAskedNames(files, languages),
    troubles: hasSource
      ? troubles.filter((each) => !isExported(each))
      : [...troubles, ...links, ...(isAllSaid ? remarks : [])],
    names,
  };
}
