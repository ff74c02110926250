// Typst, which an optional package holds. It reads no file: all that it gets is handed to it here.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import { errorMessage, JudgeFailure, UsageError, type Place } from "../../core/errors.ts";
import { hashBytes } from "../../store/hash.ts";
import { packageRoot } from "../../store/package-files.ts";
import type { Picture } from "./pictures.ts";

const PACKAGE = "@myriaddreamin/typst-ts-node-compiler";
/** No folder can be there, since it lies below a file. */
const ROOT = join(packageRoot, "package.json", "typst");
const MOST_PAGES = 200;

function library(): { NodeCompiler: typeof NodeCompiler } | undefined {
  try {
    return createRequire(join(packageRoot, "package.json"))(PACKAGE);
  } catch {
    return undefined;
  }
}

export function canPrintPdf(): boolean {
  return library() !== undefined;
}

export class Typst {
  readonly #compiler: NodeCompiler;

  /** `need` says what it is wanted for, and `otherwise` what to do without it. */
  constructor(need: string, otherwise: string) {
    const found = library();
    if (!found)
      throw new JudgeFailure(
        `${need} needs the optional package ${PACKAGE}, which is not installed or does not run here.\nInstall it with: npm install --include=optional. ${otherwise}`,
      );
    this.#compiler = found.NodeCompiler.create({ workspace: ROOT });
  }

  /** Returns the path by which Typst's code names the picture. */
  add({ format, bytes }: Picture): string {
    const path = `/${hashBytes(bytes)}.${format}`;
    this.#compiler.mapShadow(ROOT + path, bytes);
    return path;
  }

  #faultIn(code: string): string | undefined {
    const error = this.#compiler.compile({ mainFileContent: code }).takeError();
    return error ? String(this.#compiler.fetchDiagnostics(error)[0]?.message) : undefined;
  }

  /** Typst would print a box for a character that no font has. Only for an archival PDF does it refuse. */
  lacksAny(text: string): boolean {
    const escaped = Array.from(text, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`).join(
      "",
    );
    try {
      this.#compiler.pdf({ mainFileContent: `#"${escaped}"` }, { pdfStandard: "a-2b" });
      return false;
    } catch (error) {
      return errorMessage(error).includes("could not be displayed");
    }
  }

  pagesIn(pdf: Picture): number {
    const path = this.add(pdf);
    let pages = 1;
    while (pages < MOST_PAGES && this.#faultIn(`#image("${path}", page: ${pages + 1})`) === undefined)
      pages++;
    return pages;
  }

  /** Gives a page that is just this picture. */
  #alone(picture: Picture, place: Place, page = 1): { mainFileContent: string } {
    const code = `#set page(width: auto, height: auto, margin: 0pt)\n#image("${this.add(picture)}", page: ${page})`;
    const fault = this.#faultIn(code);
    if (fault !== undefined) throw new UsageError(`This picture cannot be shown: ${fault}.`, place);
    return { mainFileContent: `#set document(date: none)\n${code}` };
  }

  pictureAsSvg(picture: Picture, place: Place, page?: number): Picture {
    return { format: "svg", bytes: Buffer.from(this.#compiler.plainSvg(this.#alone(picture, place, page))) };
  }

  pictureAsPdf(picture: Picture, place: Place): Buffer {
    return this.#compiler.pdf(this.#alone(picture, place), { pdfTags: false });
  }

  /** Gives the PDF, or else why there is none. */
  pdfOf(code: string): Buffer | string {
    const compiled = this.#compiler.compile({ mainFileContent: code });
    if (!compiled.result) return this.#faultIn(code) ?? "";
    try {
      return this.#compiler.pdf(compiled.result, { pdfTags: false });
    } catch (error) {
      return /message: "([^]*?)", trace/.exec(errorMessage(error))?.[1] ?? errorMessage(error);
    } finally {
      // Typst keeps what it has worked out for as long as the process lives.
      this.#compiler.evictCache(0);
    }
  }
}
