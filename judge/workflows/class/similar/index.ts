// Pairs of hand-ins that are alike.
import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UsageError } from "../../../core/errors.ts";
import type { Services } from "../../../grade/services.ts";
import { languageOf, type Language } from "../../../program/language.ts";
import { isBuildFile } from "../../../program/projects/conventions.ts";
import type { Pair, Source as LexedSource } from "../../../similarity/index.ts";
import { PLAIN_LEXICON } from "../../../similarity/lexicon.ts";
import { isFile, isFolder } from "../../../store/files.ts";
import { readHandIn, type HandIn } from "../hand-in.ts";
import { withUploads } from "../uploads.ts";
import type { Source } from "../work.ts";

export interface SimilarPair {
  readonly a: string;
  readonly b: string;
  /** It is from 0 to 1. */
  readonly share: number;
  /** It is alike enough, for programs of its length, to be worth a look. */
  readonly standsOut: boolean;
}

/** A group has the fewest pairs that join all of its students. */
export interface JoiningPair extends Omit<SimilarPair, "standsOut"> {
  /** The first few pairs have the numbers of their shared lines, for each source of each student. */
  readonly lines?: Readonly<Record<"a" | "b", readonly (readonly number[])[]>>;
}

export interface Similarity {
  readonly similar: readonly SimilarPair[];
  readonly likeness: {
    /** So many students have a source. */
    readonly compared: number;
    /** The pairs that stand out join these students. The most alike come first. */
    readonly groups: readonly {
      readonly students: readonly string[];
      readonly pairs: readonly JoiningPair[];
    }[];
    /** They have too little code of their own for any pair to stand out. */
    readonly tooShort: readonly string[];
    /** They have so much that only a part was compared. */
    readonly tooLong: readonly string[];
  };
}

const MOST_MARKED_PAIRS = 30;

/** Where there is room for only some pairs, one large group must not take it all. */
export function bestOfEachFirst<T>(groups: readonly (readonly T[])[]): T[] {
  return groups
    .flatMap((pairs) => [...pairs.entries()])
    .toSorted(([x], [y]) => x - y)
    .map(([, pair]) => pair);
}

async function readGiven({ cwd, languages }: Services, typed: string): Promise<HandIn> {
  const path = resolve(cwd, typed);
  if (isFolder(path)) return withUploads(path, typed, (uploads) => readHandIn(uploads, languages));
  if (!isFile(path)) throw new UsageError(`--starter: There is no file or folder at ${typed}.`);
  const read = async (): Promise<Buffer> => readFileSync(path);
  return readHandIn([{ path: basename(path), size: statSync(path).size, read }], languages);
}

/** `paths` are as the user typed them. Starter code is read as a hand-in is, so that the two give the same tokens. */
export async function readStarter(services: Services, paths: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const typed of paths) {
    const { files, troubles } = await readGiven(services, typed);
    // Code that is passed over would make the whole class look alike.
    for (const { shown, why } of troubles) throw new UsageError(`--starter ${typed}: ${shown} ${why}.`);
    const texts = files.flatMap(({ shown, path, text }) =>
      text === undefined || isBuildFile(path, services.languages) ? [] : { name: shown, path, text },
    );
    if (texts.length === 0)
      throw new UsageError(
        `--starter ${typed} holds no source in a language that the judge knows.\nName the code that the students were given: a file, a folder or a zip.`,
      );
    sources.push(...texts);
  }
  return sources;
}

/** A header has no language of its own. It is read in `ofHeaders`, or else as the sources beside it are. */
function withLexicons(
  sources: readonly Source[],
  languages: readonly Language[],
  ofHeaders?: Language,
): LexedSource[] {
  const own = sources.map(({ path }) => languageOf(path, languages));
  const first = ofHeaders ?? own.find(Boolean);
  return sources.map(({ text }, at) => ({ text, lexicon: (own[at] ?? first)?.lexicon ?? PLAIN_LEXICON }));
}

export async function findSimilar(
  { languages }: Services,
  handIns: readonly { readonly student: string; readonly sources: readonly Source[] }[],
  starter: readonly Source[],
): Promise<Similarity> {
  const { compareAll } = await import("../../../similarity/index.ts");
  const compared = handIns.filter(({ sources }) => sources.length > 0);
  const languagesOfSources = compared.map(({ sources }) =>
    sources.map(({ path }) => languageOf(path, languages)),
  );
  const ofHeaders = languagesOfSources.find((own) => own.includes(undefined))?.find(Boolean);
  const { listed, groups, canTell, isCut, linesOf } = compareAll(
    compared.map(({ sources }) => withLexicons(sources, languages)),
    withLexicons(starter, languages, ofHeaders),
  );
  const marked = bestOfEachFirst(groups).slice(0, MOST_MARKED_PAIRS);
  const nameAt = (at: number): string => compared[at].student;
  function joining(pair: Pair): JoiningPair {
    const { a, b, share } = pair;
    const lines = marked.includes(pair) ? { a: linesOf(a, b), b: linesOf(b, a) } : undefined;
    return { a: nameAt(a), b: nameAt(b), share, lines };
  }
  return {
    similar: listed.map((pair) => ({ ...pair, a: nameAt(pair.a), b: nameAt(pair.b) })),
    likeness: {
      compared: compared.length,
      groups: groups.map((pairs) => ({
        students: [...new Set(pairs.flatMap(({ a, b }) => [a, b]))].toSorted((x, y) => x - y).map(nameAt),
        pairs: pairs.map(joining),
      })),
      tooShort: compared.filter((_, at) => !canTell[at]).map(({ student }) => student),
      tooLong: compared.filter((_, at) => isCut[at]).map(({ student }) => student),
    },
  };
}
