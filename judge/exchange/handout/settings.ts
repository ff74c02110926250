// The part of judge.yaml on which a contestant's verdict depends.
import { languagesWith } from "../../languages/index.ts";
import { loadSettings } from "../../problem/settings.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { yamlText } from "../../problem/write-spec.ts";
import type { Remarker } from "../remarks.ts";

/** Such a flag leads to files that only the setter has. */
const NAMES_A_FILE = /[/\\]|^-(I|L|i[a-z]+$|cp$|classpath$)|^@/;

/** Gives nothing where the defaults hold. */
export function settingsText(workspace: Workspace, remark: Remarker): string | undefined {
  const known = languagesWith({ languages: [] }).map(({ id }) => id);
  const rows = loadSettings(workspace).languages.flatMap(({ id, row }) => {
    const what = `judge.yaml, ${id}`;
    if (!known.includes(id)) {
      remark(what, "a language of your own is left out, so contestants cannot judge in it");
      return [];
    }
    const { timeMultiplier } = row;
    const flags = row.flags?.some((flag) => NAMES_A_FILE.test(flag)) ? undefined : row.flags;
    const others = (["build", "run", "env", "flags"] as const).filter(
      (key) => row[key] && row[key] !== flags,
    );
    if (others.length > 0)
      remark(what, `what may name your own files is left out, so verdicts may differ: ${others.join(", ")}`);
    return (flags ?? timeMultiplier) ? [[id, { flags, timeMultiplier }] as const] : [];
  });
  return rows.length > 0 ? yamlText({ languages: Object.fromEntries(rows) }) : undefined;
}
