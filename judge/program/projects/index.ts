// This builds a project as its author would. None of its own scripts is run: a build file is only read.
import { dirname, extname, join, relative } from "node:path";
import { memoised } from "../../core/collections.ts";
import { HEADERS } from "../confinement.ts";
import { factsOf, textOrNone, type Entry } from "../entry.ts";
import { languageOf, type Language } from "../language.ts";
import { CompileError, type Compiled } from "../program.ts";
import { isBuildFile } from "./conventions.ts";
import { askedFor, isFurtherAside, othersOf, type Plan, type Planner, type Project } from "./project.ts";

/** A language with no planner builds all that is no other program, or else only what lies beside the main source. */
const anyPlanner: Planner = {
  uses: askedFor,
  plans(project) {
    const { main, texts, language } = project;
    const helpers = othersOf(project).filter(
      (path) =>
        !factsOf(path, texts.get(path) ?? "", [language]).definesMain && !isFurtherAside(path, project),
    );
    const beside = helpers.filter((path) => dirname(path) === dirname(main));
    return [{ units: helpers }, { units: beside, isLikeliest: true }, { units: [] }];
  },
};

function plannerOf({ planner }: Language): Planner {
  return planner ?? anyPlanner;
}

/** Lists the other files that a project's main source needs. */
export function usedIn(project: Project): string[] {
  return plannerOf(project.language).uses(project);
}

/** Says whether a project's plans depend on what this file says. */
export function isProjectText(path: string, languages: readonly Language[]): boolean {
  return (
    languageOf(path, languages) !== undefined ||
    HEADERS.includes(extname(path).toLowerCase()) ||
    isBuildFile(path, languages)
  );
}

/** Tries the plans for a folder, until `make` succeeds with one. */
export async function buildProject(
  folder: string,
  entry: Entry,
  languages: readonly Language[],
  make: (planned: Entry) => Promise<Compiled>,
): Promise<Compiled> {
  const { language, files } = entry;
  const texts = new Map(
    files
      .filter((file) => isProjectText(file, languages))
      .map((file) => [relative(folder, file), textOrNone(file)]),
  );
  const plans = await plannerOf(language).plans({ language, main: relative(folder, entry.main), texts });
  const attempt = memoised(
    ({ units, hidden = [], build = language.build, launcher }: Plan) =>
      make({
        ...entry,
        language: { ...language, build },
        files: files.filter((file) => !hidden.includes(relative(folder, file))),
        units: units.map((unit) => join(folder, unit)),
        launcher,
      }),
    ({ units, build }) => JSON.stringify([units, build]),
  );
  for (const plan of plans) {
    try {
      return await attempt(plan);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
  }
  // It fails again, with the error that says most.
  return attempt(plans.find(({ isLikeliest }) => isLikeliest) ?? plans[0]);
}
