// One of a package's own programs: a validator or a grader.
import { join } from "node:path";
import { SCRIPTS } from "../../problem/tools.ts";
import { toolEntryAt, type Entry } from "../../program/entry.ts";
import { knownEntry, startOf } from "../package-programs.ts";
import { SCRIPT_MARK, wordsOf } from "./format.ts";
import { copyTo, isData, type IcpcReading } from "./reading.ts";

/** It holds the keys that name the program in problem.yaml. */
export interface PackageTool {
  readonly run: string;
  readonly protocol?: string;
  readonly quitp?: string;
  readonly scripts?: true;
  readonly include?: readonly string[];
}

/** The judge's own exports have scripts that only start the program beside them, which it can do better itself. */
function markOn({ tree }: IcpcReading, path: string): string[] | undefined {
  const line = tree.has(join(path, "run"))
    ? startOf(tree.path(join(path, "run")))
        .split("\n", 2)
        .at(1)
    : undefined;
  return line?.startsWith(SCRIPT_MARK) ? wordsOf(line.slice(SCRIPT_MARK.length)) : undefined;
}

const scriptsOf = ({ tree }: IcpcReading, path: string): string[] =>
  SCRIPTS.map((name) => join(path, name)).filter((script) => tree.has(script));

function usesScripts(reading: IcpcReading, path: string): boolean {
  return scriptsOf(reading, path).length > 0 && !markOn(reading, path);
}

/** What is at the path, or why the judge cannot run it. */
export function toolAt(reading: IcpcReading, path: string): Entry | string {
  return knownEntry(
    toolEntryAt(reading.tree.path(path), reading.services.languages, usesScripts(reading, path)),
  );
}

/** Copies a program to the same path beside problem.yaml. */
export function takeTool(reading: IcpcReading, path: string): PackageTool {
  copyTo(reading, "problems", path);
  if (usesScripts(reading, path)) return { run: path, scripts: true };
  const [protocol, quitp] = markOn(reading, path) ?? [];
  const others = [path, ...scriptsOf(reading, path)];
  const hasData = reading.tree.below(path).some((file) => !others.includes(file) && isData(reading, file));
  return {
    run: path,
    ...(protocol === "testlib" && { protocol, quitp }),
    ...(hasData && { include: [path] }),
  };
}
