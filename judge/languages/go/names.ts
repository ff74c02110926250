// What Go's copies of the sources are called, and the way back to the user's names.
import { basename, dirname, join } from "node:path";

/** The copies lie in this folder. */
export const SOURCE_FOLDER = "judge-source";

const SYSTEMS =
  "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos " +
  "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64 ppc64le " +
  "riscv riscv64 s390 s390x sparc sparc64 wasm";
const REFUSED = /^[^a-z\d\u{80}-\u{10ffff}]/iu;
/** Go takes these for tests, for another system's files, or for none of its own. */
const PASSED_OVER = new RegExp(
  String.raw`_test\.go$|^[^.]*_(${SYSTEMS.replaceAll(" ", "|")})(_test)?\.|(?<!\.go)$`,
);

/** A main source is built whatever it is called. The other sources keep the meaning of their names. */
export function nameOfCopy(file: string, isMain: boolean): string {
  const name = basename(file);
  const isOdd = REFUSED.test(name) || (isMain && PASSED_OVER.test(name));
  return isOdd ? join(dirname(file), `judge.${name}.judge.go`) : file;
}

const COPY = new RegExp(String.raw`(?<=^\t?|: )/.*/${SOURCE_FOLDER}/`, "gm");

/** A compiler's log or a trace, with the paths that the user knows. */
export function withOwnNames(text: string): string {
  return text.replace(COPY, "").replace(/\bjudge\.([^/\n]{1,255}?)\.judge\.go/g, "$1");
}
