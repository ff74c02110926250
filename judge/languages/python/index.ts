// This defines Python, as CPython runs it.
import { extname } from "node:path";
import type { Language } from "../../program/language.ts";
import { withoutBuild } from "../../program/symptoms.ts";
import { commandsOf, interpreterOf } from "./commands.ts";
import { pythonDriver } from "./driver/driver.ts";
import { adviceOnModule, importedFiles, MODULE_PATH } from "./imports.ts";
import { LANE } from "./lane.ts";
import { LEXICON } from "./lexicon.ts";
import { PYTHON_PRINTING } from "./printing.ts";
import { pythonPlanner } from "./project.ts";
import { isPython2 } from "./python2.ts";
import { EXAMPLE, starter, stub } from "./starters.ts";

/** These frames of a traceback are the judge's own. */
const OWN_FRAMES = /^ {2}File "(<string>|.*\.driver\.py)".*\n( {4}.*\n)*/gm;
const PYTHON_2_NAME = /name '(raw_input|xrange|long|unichr|unicode|reduce|cmp)' is not defined/;
/** ICPC and Polygon packages name Python 2 in these ways. */
const PYTHON_2_TYPE = /^python(2$|\.(pypy)?2)/;

export const PYTHON: Language = {
  id: "python",
  name: "Python",
  extensions: [".py", ".py3"],
  family: "python",
  rank: 4,
  ...commandsOf("python3"),
  keepsDefaults: true,
  configure({ build }, own) {
    // Only the interpreter that runs a program knows where its modules are.
    const interpreter = interpreterOf(own.run);
    return interpreter && !own.build ? { build: build?.with(0, interpreter) } : {};
  },
  install: "apt install python3",
  selfTest: "import sys\nprint(sys.stdin.read().strip())",
  comment: "#",
  lexicon: LEXICON,
  imports: importedFiles,
  searchPath: MODULE_PATH,
  adviceOnMissing: adviceOnModule,
  mindsCase: true,
  computesPath:
    /\bsys\.path\b|\bfrom\s+sys\s+import\b.*(\bpath\b|\*)|\bimport\b.*\bsys\s+as\b|\baddsitedir\b/,
  // A path that goes through a folder and back needs that folder.
  computesImports:
    /\b(importlib|runpy|pkgutil|__path__)\b|\b__import__\((?!["'][\w.]+["']\))|\bexec\(.*\b(open|read\w*)\(|\w\/\.\.["'/]/,
  listsReads: "for the runs",
  planner: pythonPlanner,
  conventions: {
    buildFile: /^pyproject\.toml$/i,
    toolFile: /^(setup|conftest|noxfile)\.py$/,
    testLibrary: /^[ \t]*(?:import|from)\s+(?:unittest|pytest)\b/m,
    outputs: [[/^(setup\.py|pyproject\.toml)$/, ["build", "dist"]]],
    madeByTool: /\/(?:pyvenv\.cfg|conda-meta\/.*|(?:bin|Scripts)\/activate|coverage_html\w*\.js)$/s,
    toolPaths:
      /^(?:(?:lib64|Lib|share|etc|lib\/(?:python|pypy)[^/]*)(?:\/|$)|(?:bin|Scripts)\/(?:[^.]*$|activate|python|pip|.*-script\.py))/,
  },
  plansEveryFolder: true,
  hashing: "addresses",
  outOfMemory: /^MemoryError/m,
  stackOverflow: /^RecursionError/m,
  crash: /^[\w.]*(Error|Exception|StopIteration)\b.*/m,
  missingModule: /No module named/,
  missingImport: /No module named|cannot import name/,
  uncaught: { status: 1, sign: /^Traceback \(most/ },
  crashReader: {
    readable: (_, stderr) => withoutBuild(stderr).replace(OWN_FRAMES, ""),
    // Python tells of each crash where a pause follows one, as in a finally block.
    ranOutOfInput: (_, { stderr }) =>
      stderr
        .split("During handling of the above exception")
        .every((crash) => /^EOFError(: EOF when reading a line)?$/m.test(crash)),
  },
  printing: PYTHON_PRINTING,
  starter,
  example: EXAMPLE,
  driver: { stub, script: pythonDriver, ending: ".py" },
  starterReader: async () => (await import("./starter-code.ts")).PYTHON_STARTERS,
  lane: LANE,
  instrumenter: async () => (await import("./instrumenter.ts")).instrument,
  mutator: async () => (await import("./mutator.ts")).MUTATOR,
  bundler: async () => (await import("./one-file/one-file.ts")).oneFileOfPython,
  debugger: async () => (await import("./debugger.ts")).pdb,
  profiler: async () => (await import("./profiler.ts")).profilePython,
  packaging: {
    code: "python3",
    needsNoScripts: true,
    module: { main: "__main__.py", marker: "__init__.py" },
    scripts: ({ main }) => ({ run: `python3 "$here"/${main}` }),
    obstacle: ({ path, text, type }) =>
      (type === undefined ? extname(path) === ".py" && isPython2(text) : PYTHON_2_TYPE.test(type))
        ? "it is in Python 2"
        : undefined,
    nameForGrader: "solution.py",
  },
  portability: {
    ofCompileError: () => "It may be written for Python 2, or for a newer Python than this machine has.",
    ofTimeOut:
      "Contests run Python under PyPy, which is many times faster. To do so here, put this in judge.yaml: languages: { pypy: { extensions: .py } }",
    ofCrash: (message) => (PYTHON_2_NAME.test(message) ? "It is written for Python 2." : undefined),
  },
};
