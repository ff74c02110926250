// Reads domjudge-problem.ini, which names programs that lie on a DOMjudge server, and need not be in the package.
import { UsageError } from "../../core/errors.ts";
import { quote } from "../../core/visible.ts";
import { YamlFile } from "../../problem/yaml-file.ts";
import type { Remarker } from "../remarks.ts";
import type { SourceTree } from "../source-tree.ts";
import { wordsOf } from "./format.ts";
import type { PackageFiles } from "./package-yaml.ts";

export const DOMJUDGE_FILE = "domjudge-problem.ini";

/** The keys that have a value. */
export type Ini = ReadonlyMap<string, string>;

interface Validation {
  readonly validation: readonly string[];
  readonly validatorFlags: readonly string[];
}

const KEYS = ["name", "timelimit", "special_compare", "special_compare_args", "special_run"];
const CONTEST_KEYS = ["externalid", "short-name", "probid", "points"];
/** A quoted value may have several lines. */
const SETTING = /^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^;\n]*))/gm;
/** PHP reads these as the empty text. */
const NOTHING = /^(null|none|false|no|off)$/i;
/** This is the tolerance of the program `float`, which came with DOMjudge up to version 5. */
const FLOAT_TOLERANCE = "1e-7";

export function readIni(tree: PackageFiles): Ini {
  const text = tree.has(DOMJUDGE_FILE) ? YamlFile.readText(tree.use(DOMJUDGE_FILE), DOMJUDGE_FILE) : "";
  const ini = new Map<string, string>();
  for (const [, key, double, single, bare = ""] of text.matchAll(SETTING)) {
    const value = double?.replace(/\\(["\\])/g, "$1") ?? single ?? bare.trim().replace(NOTHING, "");
    if (value === "") ini.delete(key);
    else ini.set(key, value);
  }
  return ini;
}

export function remarkOnIni(ini: Ini, remark: Remarker, isInContest: boolean): void {
  const known = isInContest ? [...KEYS, ...CONTEST_KEYS] : KEYS;
  const others = [...ini.keys()].filter((key) => !known.includes(key));
  if (others.length > 0) remark(DOMJUDGE_FILE, `the judge has no use for ${others.join(", ")}`);
}

function notHere(key: string, name: string, advice: string): UsageError {
  return new UsageError(
    `Verdicts depend on the ${key} ${quote(name)}, a program on the DOMjudge server, so nothing is imported.\n${advice}`,
    { file: DOMJUDGE_FILE },
  );
}

/** How outputs are checked, once the file has had its say. As in DOMjudge, the package's own validator comes first. */
export function withIni(
  tree: SourceTree,
  remark: Remarker,
  ini: Ini,
  stated: Validation,
  { isInteractive, saysValidation }: { readonly isInteractive: boolean; readonly saysValidation: boolean },
): Validation {
  if (!tree.has(DOMJUDGE_FILE)) return stated;
  const [run = "run", compare] = [ini.get("special_run"), ini.get("special_compare")];
  if (run !== "run" && !isInteractive)
    throw notHere(
      "special_run",
      run,
      "If it is an interactor of the ICPC format, put it in output_validators/, and write validation: custom interactive in problem.yaml.",
    );
  const { validation } = stated;
  const flags =
    stated.validatorFlags.length > 0 ? stated.validatorFlags : wordsOf(ini.get("special_compare_args") ?? "");
  const hasValidator = ["output_validator", "output_validators"].some(
    (name) => tree.children(name).length > 0,
  );
  const isOwnMeant = !saysValidation || (compare !== undefined && !["compare", "float"].includes(compare));
  if (hasValidator && (isOwnMeant || validation[0] !== "default"))
    return { validation: ["custom", ...validation.slice(1)], validatorFlags: flags };
  if (compare === undefined || isInteractive) return { validation, validatorFlags: flags };
  if (compare === "compare") return { validation: ["default"], validatorFlags: flags };
  if (compare !== "float")
    throw notHere(
      "special_compare",
      compare,
      "Put its source in output_validators/. If it only allows an error in numbers, write special_compare = compare and special_compare_args = float_tolerance 1e-6.",
    );
  const hasTolerance = flags.some((flag) => flag.endsWith("_tolerance"));
  remark(
    DOMJUDGE_FILE,
    `special_compare float becomes a comparison of tokens, ${hasTolerance ? "with the package's tolerance" : `with its usual tolerance of ${FLOAT_TOLERANCE}`}`,
  );
  return {
    validation: ["default"],
    validatorFlags: [
      "case_sensitive",
      ...(hasTolerance ? [] : ["float_tolerance", FLOAT_TOLERANCE]),
      ...flags,
    ],
  };
}
