// Tells what a folder is, by the files at its top.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sortNaturally } from "../core/names.ts";
import { isFile, isFolder, namesIn } from "../store/files.ts";
import { MOST_ENTRIES } from "../store/read-zip.ts";
import { isJunk } from "../store/walk.ts";
import { startOf } from "./package-programs.ts";

export type PackageKind =
  | { readonly kind: "icpc" }
  | { readonly kind: "polygon"; readonly file: string }
  /** This is a kind that the judge does not read, with the file that shows it. */
  | { readonly kind: "other"; readonly name: string; readonly file: string };

/** A file's path, or a pattern for a name at the top; and what it must hold, where the name alone is too common. */
type Marker = readonly [name: string, file: string | RegExp, content?: RegExp];

/** These may have a file of the name that Polygon's or the ICPC format's has. */
const NAMESAKES: readonly Marker[] = [
  ["CATS", /\.xml$/, /<CATS\b/],
  ["FreeProblemSet", /\.xml$/, /<fps\b/],
  ["PCMS2", "problem.xml", /<judging>\s*<script\b/],
  ["ejudge", "problem.xml", /<problem\b[^>]*\bpackage\s*=/],
  ["Hydro", "testdata/config.yaml"],
  ["Hydro", "problem.yaml", /^(pid|nSubmit|nAccept):/m],
];

const OTHERS: readonly Marker[] = [
  ["ejudge", /^(serve|problem)\.cfg$/],
  ["ejudge", "conf/serve.cfg"],
  ["DMOJ", /^init\.ya?ml$/],
  ["CMS", /^(task|contest)\.yaml(\.orig)?$/],
  ["CMS", "gen/GEN"],
  ["TPS", /^(subtasks|solutions)\.json$/],
  [
    "TPS",
    "problem.json",
    /^(?=[^]*"(code|name)"\s*:)(?=[^]*"type"\s*:\s*"(Batch|Communication|OutputOnly|TwoSteps)")/,
  ],
  ["QDUOJ", "problem.json", /"(display_id|test_case_score)"\s*:/],
  ["QDUOJ", "info", /"test_cases"\s*:/],
  ["SIO2", "config.yml", /^(sinol_\w+|scores|time_limits?):/m],
  ["SIO2", "makefile.in"],
  ["Luogu", "config.yml", /\b(subtaskId|timeLimit):/],
  ["Hydro", "config.yaml", /^(subtasks|checker_type|cases):/m],
  ["UOJ", "problem.conf"],
  ["SYZOJ", "data.yml", /^(subtasks|inputFile):/m],
  ["Library Checker", "info.toml", /^\s*(timelimit\b|\[\[tests\]\])/m],
  ["Rime", "PROBLEM", /\bproblem\(/],
  ["Pisek", "config", /^\[(task|tests)\]/m],
  ["tcframe", "spec.cpp", /tcframe/],
  ["Jutge", "handler.yml"],
  ["rbx", "problem.rbx.yml"],
  ["Moodle VPL", "vpl_evaluate.cases"],
  ["omegaUp", "testplan"],
  ["omegaUp", "settings.json", /"Limits"\s*:/],
  ["Lemon", /\.cdf$/],
  ["BOCA", "description/problem.info"],
  ["DOMjudge, with no data/secret/", "domjudge-problem.ini"],
  ["Polygon, with no problem.xml", /^(doall\.(sh|bat)|statement-sections)$/],
];

function byMarkers(folder: string, markers: readonly Marker[]): PackageKind | undefined {
  const names = namesIn(folder);
  for (const [name, wanted, content] of markers) {
    const files =
      typeof wanted === "string"
        ? [wanted].filter((each) => isFile(join(folder, each)))
        : names.filter((each) => wanted.test(each));
    const file = files.find(
      (each) => !content || (isFile(join(folder, each)) && content.test(startOf(join(folder, each)))),
    );
    if (file !== undefined) return { kind: "other", name, file };
  }
  return undefined;
}

/** Gives undefined for a folder that is no package. */
export function kindOf(folder: string): PackageKind | undefined {
  const has = (file: string): boolean => isFile(join(folder, file));
  // A converter leaves the original under the longer name.
  if (has("problem.xml.polygon")) return { kind: "polygon", file: "problem.xml.polygon" };
  if (has("problem.yaml") && isFolder(join(folder, "data"))) return { kind: "icpc" };
  const namesake = byMarkers(folder, NAMESAKES);
  if (namesake) return namesake;
  if (has("problem.xml")) return { kind: "polygon", file: "problem.xml" };
  if (has("problem.yaml") || isFolder(join(folder, "data", "secret"))) return { kind: "icpc" };
  return byMarkers(folder, OTHERS);
}

export function isReadable(found: PackageKind | undefined): boolean {
  return found !== undefined && found.kind !== "other";
}

/** The packages at any depth, the nearest first. Links are not followed. */
export function packagesBelow(root: string): { path: string; kind: PackageKind }[] {
  const found: { path: string; kind: PackageKind }[] = [];
  const waiting = [""];
  for (const path of waiting) {
    const kind = path === "" ? undefined : kindOf(join(root, path));
    if (kind) found.push({ path, kind });
    // A contest's contest.yaml looks like that of CMS.
    if (isReadable(kind) || waiting.length > MOST_ENTRIES) continue;
    const entries = readdirSync(join(root, path), { withFileTypes: true });
    const names = entries
      .filter((entry) => entry.isDirectory() && !isJunk(entry.name))
      .map(({ name }) => name);
    for (const name of sortNaturally(names)) waiting.push(join(path, name));
  }
  return found;
}
