// The ICPC format allows these languages for a problem's own programs, and not for solutions.
import { ICPC } from "../core/exit-statuses.ts";
import { formsOf, type Language } from "./language.ts";

/**
 * The first is DOMjudge's, and the second is in Python. Both exit with 0 for a valid input, 1 for another, and 2 for a
 * faulty script.
 */
const INTERPRETERS = ["checktestdata", "pyctd"];
const INTERPRET = `"$(${INTERPRETERS.map((name) => `command -v ${name}`).join(" || ")})" "$0"`;

export const CHECKTESTDATA: Language = {
  id: "checktestdata",
  name: "Checktestdata",
  extensions: [".ctd"],
  needsOneOf: INTERPRETERS,
  uses: ".py",
  build: ["/bin/sh", "-c", `${INTERPRET} </dev/null; [ $? -le 1 ]`, "{main}"],
  run: [
    "/bin/sh",
    "-c",
    `${INTERPRET}; case $? in 0) exit ${ICPC.accepted} ;; 1) exit ${ICPC.rejected} ;; *) exit 1 ;; esac`,
    "{build}/{main}",
  ],
};

const BUILD_IN_A_COPY = `set -e
cp -R "$0" judge-copy && chmod -R u+wx judge-copy && cd judge-copy
[ ! -f build ] || ./build
[ -f run ] || { echo "error: its build script made no file called run" >&2; exit 1; }
cp -RL . "../$1"`;

/** A program in this is a folder with a script called build or run. */
export const OWN_SCRIPTS: Language = {
  id: "own scripts",
  name: "A build or run script",
  // These are read as text, so that a script that was saved on Windows runs.
  extensions: ["", ".sh"],
  uses: "any",
  build: ["/bin/sh", "-c", BUILD_IN_A_COPY, "{folder}", "{build}"],
  // It starts among its own files. A shell also runs a script that has no #! line.
  run: ["/bin/sh", "-c", 'ln -s "$0"/* . 2>/dev/null; exec "$0"/run "$@"', "{build}"],
};

/** Lists each language that a job may name. */
export function withToolLanguages(languages: readonly Language[]): Language[] {
  return [...languages.flatMap(formsOf), CHECKTESTDATA, OWN_SCRIPTS];
}
