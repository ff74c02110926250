export interface FileNames {
  /** It is the name that the student gave, with the zips that it lies in. */
  readonly shown: string;
  /** Where it is put for the build. */
  readonly path: string;
  /** The name that it had, if Canvas has changed it. */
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
}
