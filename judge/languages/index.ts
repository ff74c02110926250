// Other folders import only this file of languages/.
import { UsageError } from "../core/errors.ts";
import type { LanguageSettings, Settings } from "../problem/settings.ts";
import type { Language } from "../program/language.ts";
import * as listed from "./list.ts";

/** The judge's own programs, which it puts in a package, are in this language. */
export const { JAVASCRIPT } = listed;

const UNRANKED = Number.MAX_SAFE_INTEGER;

const KNOWN: readonly Language[] = Object.values(listed).toSorted(
  (a, b) => (a.rank ?? UNRANKED) - (b.rank ?? UNRANKED) || (a.id < b.id ? -1 : 1),
);

export const UNCAUGHT_ERRORS = KNOWN.flatMap(({ uncaught }) => uncaught ?? []);

/** Gives the known languages with judge.yaml's changes. Those that it defines have first claim on their extensions. */
export function languagesWith({ languages: written }: Pick<Settings, "languages">): Language[] {
  const added = written.flatMap(({ id, place, row }): Language[] => {
    const known = KNOWN.find((language) => language.id === id);
    const { name = id, extensions, run } = row;
    if (extensions && run && !known?.keepsDefaults) return [{ ...row, id, name, extensions, run }];
    if (known) return [];
    throw new UsageError(
      `A new language needs extensions and run.\nTo change one that is known, name it: ${KNOWN.map((each) => each.id).join(", ")}.`,
      place,
    );
  });
  const settingsOf = (id: string): LanguageSettings => written.find((each) => each.id === id)?.row ?? {};
  const changed = KNOWN.filter(({ id }) => !added.some((own) => own.id === id)).map((known): Language => {
    const language = { ...known, ...settingsOf(known.id) };
    return { ...language, ...known.configure?.(language, settingsOf(known.id), settingsOf) };
  });
  // A language that needs a #! line needs it no longer once judge.yaml gives it extensions.
  const isPromoted = ({ id, shebang }: Language): boolean =>
    shebang !== undefined && settingsOf(id).extensions !== undefined;
  return [...added, ...changed.filter(isPromoted), ...changed.filter((language) => !isPromoted(language))];
}
