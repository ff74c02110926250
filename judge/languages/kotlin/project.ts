// Which sources of a Kotlin project are compiled. Neither Gradle nor Maven is run.
import { unitsByName, usedByName } from "../../program/projects/by-name.ts";
import { othersOf, type Planner } from "../../program/projects/project.ts";
import { declaredIn } from "./source.ts";

export const kotlinPlanner: Planner = {
  uses: (project) => usedByName(project, othersOf(project), declaredIn),
  plans(project) {
    const { whole, used, apart } = unitsByName(project, othersOf(project), declaredIn);
    return [whole, used, apart].map((units) => ({
      units,
      hidden: othersOf(project).filter((path) => !units.includes(path)),
      isLikeliest: units === used,
    }));
  },
};
