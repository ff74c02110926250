import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { execution, job, workspaces } from "../../tests/support.ts";
import { Store } from "../store/store.ts";
import { withLibraries } from "./library.ts";
import { jobSchema } from "./queue/wire.ts";

const workspace = workspaces();
const { signal } = new AbortController();
const LIBRARY = { command: ["make"], env: {} };
const textOf = (part) => part.repeat(3000);

/** A compiler whose library has a file for each part, and whose builds each leave a file of their own there. */
function machine() {
  const { root } = workspace();
  const made: string[][] = [];
  const shown: string[] = [];
  const judge = (fingerprint = "1") => {
    const store = new Store(root);
    const compiler = async ({ command, stdin, files }) => {
      if (command[0] === "build")
        return execution({ files: { poison: store.putText("") }, stderr: Object.keys(files).join(" ") });
      const parts = store.text(stdin).trim().split("\n");
      made.push(parts);
      shown.push(...Object.keys(files));
      const added = Object.fromEntries(parts.map((part) => [part, store.putText(textOf(part))]));
      return execution({ exitCode: Number(parts.includes("bad")), files: added });
    };
    const execute = withLibraries(compiler, store, async () => ({ fingerprint }));
    return async (parts, changes = {}) => {
      const files = { source: store.putText("") };
      const build = { ...job("build"), files, library: { ...LIBRARY, parts, ...changes } };
      return (await execute(build, signal)).stderr.replaceAll("judge-library/", "");
    };
  };
  return { judge, made, shown, store: new Store(root) };
}

test("each part is made once, with no build's files, and a build gets no more layers than it needs", async () => {
  const { judge, made, shown } = machine();
  const build = judge();
  expect(await Promise.all([build(["a"]), build(["a"])])).toEqual(["a source", "a source"]);
  expect(await judge()(["a", "b"])).toBe("a b source");
  expect(await judge()(["a"])).toBe("a source");
  expect(made).toEqual([["a"], ["b"]]);
  expect(shown).toEqual(["judge-library/a"]);
});

test("another compiler, command or environment has a library of its own", async () => {
  const { judge, made } = machine();
  await judge()(["a"]);
  await judge("2")(["a"]);
  await judge()(["a"], { command: ["make", "-x"] });
  await judge()(["a"], { env: { X: "1" } });
  await judge()(["a"]);
  expect(made).toHaveLength(4);
});

test("nothing is kept of a run that failed, and the build goes on", async () => {
  const { judge, made } = machine();
  expect(await judge()(["a", "bad"])).toBe("source");
  expect(await judge()(["a"])).toBe("a source");
  expect(made).toEqual([["a", "bad"], ["a"]]);
});

test("a damaged layer is made again, with those that were built on it", async () => {
  const { judge, made, store } = machine();
  for (const part of "abc") await judge()([part]);
  writeFileSync(store.pathOf(store.putText(textOf("b"))), textOf("x"));
  expect(await judge()(["a", "b", "c"])).toBe("a b c source");
  expect(made.at(-1)).toEqual(["b", "c"]);
});

test.for([
  ["math/big", true],
  ["-toolexec=x", false],
  ["../a", false],
  ["/a", false],
  ["a b", false],
  ["a\n", false],
])("a worker takes the part %j: %s", ([part, isTaken]) => {
  expect(jobSchema.safeParse({ ...job("a"), library: { ...LIBRARY, parts: [part] } }).success).toBe(isTaken);
});
