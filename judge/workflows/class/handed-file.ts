import { extname } from "node:path";

export interface FileNames {
  /** It is the name that the student gave, with the zips that it lies in. */
  readonly shown: string;
  /** Where it is put for the build. */
  readonly path: string;
  /** The name that it had, if Canvas has changed it; or that a notebook would have as a source. */
  readonly formerly?: string;
}

export interface HandedFile extends FileNames {
  readonly bytes: Buffer;
  /** It is in a language that the judge knows. */
  readonly isSource: boolean;
  /** It is set for a source, a header and a build file. */
  readonly text?: string;
  /** A notebook or a text may hold several exercises. Each part is a program of its own, with its own `path`. */
  readonly parts?: readonly HandedFile[];
  /** A part is introduced by this heading, comment or label. */
  readonly heading?: string;
  /** It was made of this notebook or text, as that is shown. */
  readonly madeFrom?: string;
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function withEnding(path: string, ending: string): string {
  return path.slice(0, path.length - extname(path).length) + ending;
}

/** Lists the names by which a teacher may ask for a file. A notebook has each with either ending. */
export function namesOf({ shown, path, formerly = path }: FileNames): string[] {
  const others = isNotebook(shown)
    ? [withEnding(shown, extname(path)), withEnding(formerly, extname(shown))]
    : [];
  return [shown, path, formerly, ...others];
}
