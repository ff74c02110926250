import type { Signature } from "../core/signature.ts";
import type { WrittenItem } from "../input/kinds/index.ts";
import type { Statement } from "./statement.ts";

/** Its text is clean: UTF-8, with \n. */
export interface KnownCase {
  readonly name: string;
  readonly bytes: Buffer;
}

export interface Inference {
  /** Every case is valid under it. It is missing where the input could not be read. */
  readonly input?: readonly WrittenItem[];
  /** This says why `input` is missing. */
  readonly failure?: string;
  /** These are the lines of an item's comment. Its keys are the very items of `input`, at any depth. */
  readonly comments: ReadonlyMap<WrittenItem, readonly string[]>;
  /** The statement says these of the input, and `input` does not. */
  readonly unread: readonly string[];
  /** Each says what was taken from the cases, since the statement does not state it. */
  readonly assumed: readonly string[];
}

export interface Evidence {
  readonly statement?: Statement;
  readonly signature?: Signature;
  readonly cases: readonly KnownCase[];
  /** Comments and messages call the cases this. */
  readonly casesAre: "samples" | "cases";
}

export function inferInput({ casesAre }: Evidence): Inference {
  return { failure: `No layout fits the ${casesAre}.`, comments: new Map(), unread: [], assumed: [] };
}
