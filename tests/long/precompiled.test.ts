import { expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { needs, problem, REPOSITORY, SAMPLE, workspaces } from "../support.ts";

const workspace = workspaces();
const MAIN =
  "#include <bits/stdc++.h>\nint main() { std::vector<int> all{2, 1}; std::sort(all.begin(), all.end()); std::cout << all[0]; }\n";

test("a build with the precompiled header is the plain one, and is made only where nothing comes before the include", async (context) => {
  needs(context, process.platform === "linux" && findProgram("g++"), "g++ on Linux");
  const sources = {
    "a.cpp": `// first\n${MAIN}#include <bits/stdc++.h>\n`,
    "macro.cpp": `#define _GLIBCXX_DEBUG\n${MAIN}?`,
    "broken.cpp": `${MAIN}?`,
  };
  // With -H, the compiler lists its headers, and puts a ! before one that is precompiled.
  const files = problem(SAMPLE, sources, { "judge.yaml": "languages: { cpp: { flags: -O1 -H } }" });
  const { withSession } = await import("../../judge/workflows/session.ts");
  const [plain, quick] = [workspace(files), workspace(files)];
  const build = (folder, name, precompiles = false) =>
    withSession({ cwd: REPOSITORY, root: folder.root }, (services) =>
      services.build({ path: folder.path(`solutions/p/${name}`), precompiles }),
    ) as Promise<{ program; log }>;

  const [expected, actual] = await Promise.all([build(plain, "a.cpp"), build(quick, "a.cpp", true)]);
  expect(actual.program.tree.hash).toBe(expected.program.tree.hash);
  const used = /^! .*stdc\+\+\.h\.gch/m;
  expect((await build(quick, "broken.cpp")).log).toMatch(used);
  expect((await build(quick, "macro.cpp")).log).not.toMatch(used);
});
