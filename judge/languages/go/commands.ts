// The scripts around `go build`. Each gets that command as its arguments.
import { LIBRARY_FOLDER } from "../../core/execution.ts";

/** Nothing is downloaded, and no file above the build is read. With cgo, Go would not notice a deadlock. */
export const BUILD_ENV = {
  CGO_ENABLED: "0",
  GOENV: "off",
  GOPROXY: "off",
  GOSUMDB: "off",
  GOTOOLCHAIN: "local",
  GOWORK: "off",
};

/** The first version that takes a limit on its memory. */
export const OLDEST_MINOR = 19;

/** What the script says of a Go that is too old, before the N of its version 1.N. */
export const TOO_OLD = "judge: too old: ";

/** Its name comes first, so it takes effect before the program's own variables are worked out. */
export const LIMITS_FILE = "0-judge-limits.go";

/** The scripts write this for a program that lies in no module. It asks for the version that is installed. */
export const SPARE_GO_MOD = "spare/go.mod";

/** With no home, Go keeps no telemetry. A compiler for each core of a large machine would break a build's limits. */
const SET_UP = `set -e
unset HOME
export GOCACHE="$PWD/${LIBRARY_FOLDER}" GOPATH="$PWD/gopath"
unset GOMAXPROCS
[ "$(getconf _NPROCESSORS_ONLN)" -le 4 ] || export GOMAXPROCS=4
minor=$(go env GOVERSION)
minor=\${minor#*go1.}
minor=\${minor%%[!0-9]*}
mkdir spare
printf 'module main\\ngo 1.%s\\n' "$minor" >${SPARE_GO_MOD}`;

/** Only names that Go knows as its own packages are built. */
export const LIBRARY_SCRIPT = `${SET_UP}
cd spare
known=$(go list -e -f '{{if and .Standard .GoFiles (not .Error)}}{{.ImportPath}}{{end}}' $(cat))
[ -z "$known" ] || exec "$@" $known`;

/** Its first arguments are the N of the Go 1.N that it needs, and the main source's folder. */
export const BUILD_SCRIPT = `${SET_UP}
[ "\${minor:-0}" -ge "$1" ] || { echo "${TOO_OLD}$minor"; exit 1; }
cd "$2"
shift 2
exec "$@"`;
