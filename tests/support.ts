import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa, execaSync } from "execa";
import { afterAll } from "vitest";
import { findProgram } from "../judge/exec/machine.ts";

export const REPOSITORY = join(import.meta.dirname, "..");
export const JUDGE = join(REPOSITORY, "dist/judge.cjs");

/** .ci/run sets this, since it installs everything and has the time to repeat more. */
export const IS_THOROUGH = Boolean(process.env.JUDGE_THOROUGH);

/** Says how often to try something that goes by chance: a fifth of this, unless the run is thorough. */
export const repeats = (thorough) => (IS_THOROUGH ? thorough : Math.ceil(thorough / 5));

/** Skips a test on a machine that lacks what it needs. Any skip fails a thorough run. */
export function needs(context, present, what) {
  context.skip(!present, `needs ${what}`);
}

/** Skips a test unless all of these programs are on the PATH. */
export function needsPrograms(context, ...programs) {
  const missing = programs.filter((program) => !findProgram(program));
  needs(context, missing.length === 0, missing.join(" and "));
}

/** These flags are for a hunt that ends at a failure, long before this count. */
export const UNTIL_FAILURE = "--inputs 200000 --seed 1";
/** These flags are for a hunt that the test interrupts. */
export const UNTIL_STOPPED = "--inputs 1000000000 --seed 1";
/** `judge compare` makes its fewest rounds however short the time, so with this flag it goes by a count. */
export const FEWEST_ROUNDS = "--time 1ms";

export const hasSandbox = !execaSync(
  "bwrap",
  ["--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc", "true"],
  { reject: false },
).failed;

export class TestWorkspace {
  root: string;

  constructor(root) {
    this.root = root;
  }

  path(file) {
    return join(this.root, file);
  }

  /** Copies folders of the repository, or of the workspace at `from` in it. */
  copy(folders, from = ".") {
    for (const folder of folders)
      cpSync(join(REPOSITORY, from, folder), this.path(folder), { recursive: true });
    return this;
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content as string);
    }
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), "utf8");
  }

  files(folder) {
    try {
      const entries = readdirSync(this.path(folder), { recursive: true, withFileTypes: true }).filter(
        (entry) => !entry.isDirectory(),
      );
      return entries
        .map((entry) => join(entry.parentPath, entry.name).slice(this.path(folder).length + 1))
        .sort();
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
      return [];
    }
  }

  /** Starts the judge. `words` is split at spaces unless it is a list. */
  judge(words, options = {}) {
    const list = Array.isArray(words) ? words : words.split(" ");
    return execa(process.execPath, [JUDGE, ...list], {
      cwd: this.root,
      reject: false,
      input: "",
      ...options,
    });
  }

  /** Gives the JSON document, with the exit code, and each solution under `of`. */
  async json(words, options = {}) {
    const { stdout, exitCode } = await this.judge(
      [...(Array.isArray(words) ? words : words.split(" ")), "--json"],
      options,
    );
    const document = JSON.parse(stdout as string);
    const solutions = document.solutions ?? [];
    const byName = (pick) => Object.fromEntries(solutions.map((solution) => [solution.name, pick(solution)]));
    return {
      ...document,
      exitCode,
      of: byName((solution) => solution),
      verdicts: byName(({ verdict }) => verdict),
    };
  }
}

/** Call at the top of a test file. Gives a maker of folders that are removed after the file's tests. */
export function workspaces() {
  const made: string[] = [];
  afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));
  return (files = {}) => {
    made.push(realpathSync(mkdtempSync(join(tmpdir(), "judge tést '"))));
    return new TestWorkspace(made.at(-1)).write(files);
  };
}

/**
 * As `workspaces`, but the maker empties and refills one folder, whose cache stays. That spares each test
 * the making of a supervisor. A test that looks at the cache, or keeps its workspace, needs a new one.
 */
export function refilledWorkspace() {
  const folder = workspaces()();
  return (files = {}) => {
    for (const name of readdirSync(folder.root))
      if (name !== ".judge") rmSync(folder.path(name), { recursive: true });
    return folder.write(files);
  };
}

export const READ =
  'const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\n';
export const SUM = `${READ}console.log(numbers.reduce((a, b) => a + b));\n`;
export const SAMPLE = "samples:\n  - { input: 1 2, output: 3 }\n";
/** Makes shell scripts a language. They start in a millisecond. */
export const SHELL = {
  "judge.yaml": 'languages: { shell: { extensions: sh, run: "sh {build}/{main}", timeMultiplier: 0.1 } }',
};

/** Gives the files of a problem called p, with these solutions. */
export function problem(spec, solutions = { "sum.ts": SUM } as Record<string, string | Buffer>, others = {}) {
  const files = Object.entries(solutions).map(([name, source]) => [`solutions/p/${name}`, source]);
  return { "problems/p/problem.yaml": spec, ...Object.fromEntries(files), ...others };
}

/** Gives a PATH on which only these programs can be found. */
export function pathWithOnly(workspace, programs: Record<string, string> = {}) {
  mkdirSync(workspace.path("bin"), { recursive: true });
  for (const [name, target] of Object.entries(programs)) symlinkSync(target, workspace.path(`bin/${name}`));
  return { PATH: workspace.path("bin") };
}

/** Gives the live processes whose command line holds the text. */
export async function processesNaming(text) {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "args="], { env: { LC_ALL: "C.UTF-8" } });
  return stdout.split("\n").filter((line) => line.includes(text));
}

export const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

/** Gives a run that ended well, but for these figures. */
export const execution = (figures) => ({
  exitCode: 0,
  signal: null,
  killedFor: null,
  cpuMs: 10,
  wallMs: 10,
  memoryBytes: 10,
  stackBytes: 0,
  stackGrewMs: 0,
  stdout: { hash: "", size: 0, inline: "" },
  stderr: "",
  files: {},
  cached: false,
  ...figures,
});

/** Gives a job for an executor that starts nothing. */
export const job = (name) => ({
  toolchain: "test",
  command: [name],
  stackBytes: 1,
  limits: { timeMs: 1000, memoryBytes: 1000, outputBytes: 1000 },
});
