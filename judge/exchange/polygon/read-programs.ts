// A Polygon package's generators, validators, checker and interactor.
import { basename, dirname, extname, join } from "node:path";
import { shellWord } from "../../core/shell.ts";
import { CPP_STANDARDS } from "../../problem/schema.ts";
import { HEADERS } from "../../program/confinement.ts";
import { entryAt, type Entry } from "../../program/entry.ts";
import { languageOf } from "../../program/language.ts";
import { stemOf } from "../../store/paths.ts";
import { withoutEmptyLists } from "../case-rules.ts";
import { GENERATORS } from "../generators.ts";
import { knownEntry, startOf } from "../package-programs.ts";
import { fileIn, pathIn, type PolygonReading } from "./reading.ts";
import { elementsAt, requiredAt, type XmlElement } from "./xml.ts";

export interface ProgramSource {
  readonly path: string;
  /** It is a name such as cpp.g++17. */
  readonly type: string;
  /** A text says why the judge cannot run it. */
  readonly entry: Entry | string;
}

/** Polygon puts these in every package, to typeset the statement. */
const TEMPLATES = /^(olymp\.sty|problem\.tex|tutorial\.tex|statements\.ftl)$/;
/** Starts a checker that is written with testlib4j. */
const JAVA_CHECKER = "ru.ifmo.testlib.CheckerFramework";

/** The element must have a <source>. */
export function sourceOf(reading: PolygonReading, program: XmlElement): ProgramSource {
  const source = requiredAt(program, "source");
  const [path, type] = [fileIn(reading, source), source.attributes.get("type") ?? ""];
  const entry = knownEntry(entryAt(reading.tree.path(path), reading.services.languages), type);
  return { path, type, entry };
}

function resourcesOf({ problem, tree }: PolygonReading): string[] {
  return elementsAt(problem, "files/resources/file")
    .map((file) => pathIn(file))
    .filter((path) => tree.has(path) && !TEMPLATES.test(basename(path)));
}

function copy({ tree, draft }: PolygonReading, from: string, to = from): void {
  // The spec and the statement have these names.
  if (!/^(problem\.yaml|statement\.md)(\/|$)/.test(to)) draft.add("problems", to, tree.use(from));
}

/** Polygon lists its generators among the other programs, and tells only those by their roles. */
function generatorsOf({ problem, tree }: PolygonReading): string[] {
  const sourcesAt = (place: string): string[] =>
    elementsAt(problem, `${place}/source`).map((each) => pathIn(each));
  const roles = ["checker", "interactor", "validator", "validators/validator", "scorer"];
  const others = roles.flatMap((role) => sourcesAt(`assets/${role}`));
  return sourcesAt("files/executables/executable").filter((path) => tree.has(path) && !others.includes(path));
}

function generatorPlace(path: string): string {
  return join(GENERATORS, path.replace(/^files\//, ""));
}

/** Copies every source, since one that no test needs today may make tomorrow's. */
export function copySources(reading: PolygonReading): void {
  const { problem, tree, services } = reading;
  const generators = generatorsOf(reading);
  const resources = resourcesOf(reading);
  const others = elementsAt(problem, "files/executables/executable/source")
    .map((each) => pathIn(each))
    .filter((path) => tree.has(path) && !generators.includes(path));
  for (const path of [...resources, ...others]) copy(reading, path);
  // A generator finds its headers and modules beside it.
  const shared = resources.filter(
    (file) => HEADERS.includes(extname(file)) || languageOf(file, services.languages),
  );
  if (generators.length > 0)
    for (const path of [...shared, ...generators]) copy(reading, path, generatorPlace(path));
}

/** The judge's Java has no class path, so a program that needs the package's jars gets a folder with scripts. */
function withJars(reading: PolygonReading, path: string, jars: readonly string[], text: string): object {
  const folder = join("java", stemOf(path));
  const { className = JAVA_CHECKER, file = basename(path) } =
    languageOf(path, reading.services.languages)?.names?.(text, path) ?? {};
  // testlib4j looks there for the class to call.
  const manifest = Buffer.from(`Checker-Class: ${stemOf(file)}\n`);
  reading.draft.add("problems", join(folder, "META-INF/MANIFEST.MF"), manifest);
  copy(reading, path, join(folder, file));
  for (const jar of jars) copy(reading, jar, join(folder, basename(jar)));
  const scripts = {
    build: `javac -encoding UTF-8 -cp '*' -d . ${shellWord(file)}`,
    run: `here=$(dirname "$0")\nexec java -XX:+UseSerialGC -Xss64m -cp "$here:$here/*" ${shellWord(className)} "$@"`,
  };
  for (const [name, script] of Object.entries(scripts))
    reading.draft.add("problems", join(folder, name), Buffer.from(`#!/bin/sh\n${script}\n`));
  return { run: folder, scripts: true };
}

/** Copies a program beside problem.yaml, and gives the keys that name it there. */
export function takeProgram(reading: PolygonReading, { path }: ProgramSource): object {
  const text = startOf(reading.tree.path(path));
  const place = generatorsOf(reading).includes(path) ? generatorPlace(path) : path;
  const resources = resourcesOf(reading);
  const jars = resources.filter((file) => file.endsWith(".jar"));
  const needsJars = path.endsWith(".java") && jars.length > 0 && /^import (?!(static )?javax?\.)/m.test(text);
  // Polygon builds and runs it among the resources, wherever it lies in the package.
  const headers = resources.filter((file) => HEADERS.includes(extname(file)));
  for (const header of headers.filter((file) => dirname(file) !== dirname(place)))
    copy(reading, header, join(dirname(place), basename(header)));
  const include = resources.filter(
    (file) =>
      ![...headers, ...jars].includes(file) &&
      !languageOf(file, reading.services.languages) &&
      text.includes(stemOf(file)),
  );
  copy(reading, path, place);
  return withoutEmptyLists({
    ...(needsJars ? withJars(reading, path, jars, text) : { run: place }),
    include,
  });
}

/** The standards of the package's C++, from types such as cpp.g++17 and cpp.gcc13-64-winlibs-g++20. */
export function cppStandards({ problem }: PolygonReading): string[] {
  const places = [
    "files/executables/executable",
    "assets/checker",
    "assets/interactor",
    "assets/solutions/solution",
  ];
  const named = places
    .flatMap((place) => elementsAt(problem, `${place}/source`))
    .map(({ attributes }) => attributes.get("type") ?? "")
    .filter((type) => type.startsWith("cpp."))
    .map((type) => `c++${/\+\+(\d\d)$/.exec(type)?.[1] ?? (type === "cpp.g++" ? 98 : 14)}`);
  return CPP_STANDARDS.filter((standard) => named.includes(standard));
}

/** Whether a checker or an interactor can give a part of a test's points. */
export function givesPoints({ tree }: PolygonReading, { path }: ProgramSource): boolean {
  return /\b(quitp|_pc)\s*\(|\b_points\b/.test(startOf(tree.path(path)));
}
