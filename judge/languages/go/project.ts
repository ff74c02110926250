// Which sources beside a hand-in's main one are compiled with it. Go itself would take them all, and fail on a draft.
import { dirname } from "node:path";
import { groupBy } from "../../core/collections.ts";
import {
  isFurtherAside,
  nearest,
  reached,
  type Planner,
  type Project,
} from "../../program/projects/project.ts";
import { Packages } from "./packages.ts";
import { namesDeclaredIn, namesUsedIn } from "./syntax.ts";

function packagesOf({ texts }: Project): Packages {
  const byFolder = groupBy([...texts.keys()], dirname);
  return new Packages({ filesIn: (folder) => byFolder.get(folder) ?? [], textOf: (file) => texts.get(file) });
}

/** The sources of its own package that declare a name which it uses. Of a source and its draft, the source counts. */
function neededBeside({ main, language }: Project, packages: Packages): string[] {
  const declarations = [main, ...packages.besides(main)].flatMap((file) =>
    namesDeclaredIn(packages.sourceOf(file)).map((name) => ({ name, file })),
  );
  const byName = groupBy(declarations, ({ name }) => name);
  return reached(main, (file) =>
    [...new Set(["init", ...namesUsedIn(packages.sourceOf(file))])].flatMap((name) =>
      nearest(byName.get(name)?.map((each) => each.file) ?? [], main, language),
    ),
  ).slice(1);
}

export const goPlanner: Planner = {
  uses(project) {
    const packages = packagesOf(project);
    const own = neededBeside(project, packages);
    return [...own, ...packages.importedBy([project.main, ...own], packages.modulesOf(project.main))];
  },
  plans(project) {
    const packages = packagesOf(project);
    const current = packages.besides(project.main).filter((file) => !isFurtherAside(file, project));
    return [{ units: current }, { units: neededBeside(project, packages), isLikeliest: true }, { units: [] }];
  },
};
