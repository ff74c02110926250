// Pairs of hand-ins that are alike.
import { UsageError } from "../../../core/errors.ts";
import type { Services } from "../../../grade/services.ts";
import type { Source } from "../work.ts";

export interface Similarity {
  readonly similar: readonly { readonly a: string; readonly b: string; readonly share: number }[];
}

/** `paths` are as the user typed them. There are none without --starter. */
export async function readStarter(_services: Services, _paths: readonly string[]): Promise<Source[]> {
  return [];
}

export function findSimilar(
  _services: Services,
  _handIns: readonly { readonly student: string; readonly sources: readonly Source[] }[],
  _starter: readonly Source[],
): Promise<Similarity> {
  throw new UsageError("--similar is not built yet.");
}
