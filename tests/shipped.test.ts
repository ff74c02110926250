import { expect, test } from "vitest";
import { workspaces } from "./support.ts";

const folder = workspaces()().copy(["problems", "solutions", "cases"]);

test.for(["knight", "pathfinding"])(
  "every solution of %s gets the verdict that is expected of it",
  async (id) => {
    // Other tests keep the other cores busy, so running ahead of a failure would only be waste.
    const result = await folder.json(`${id} --jobs 1`);
    expect(result).toMatchObject({ exitCode: 0, warnings: [] });
    expect(Object.values(result.verdicts).join(" ")).toMatch(/^AC AC AC (?=.*WA)(?=.*TLE)(?=.*MLE)/);
  },
);
