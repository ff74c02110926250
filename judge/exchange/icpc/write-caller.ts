// The script that calls a case's interactor and checkers in turn, and turns their score into the package's.
// The format is strict on scores: one kind of file in all, none on a rejection or in a group that has no scores, and none
// above the case's worth. Legacy has no shares, and wants a score for every accepted case. So it always writes points.
import { ICPC } from "../../core/exit-statuses.ts";
import { shellWord } from "../../core/shell.ts";
import { NEXT_PASS } from "../../grade/passes.ts";

export interface ScriptCall {
  readonly role: "interactor" | "checker";
  /** The name of its folder. */
  readonly program: number;
  readonly args: readonly string[];
}

/**
 * BAPCtools leaves out the slash that the format promises after the feedback folder, and a score would then go astray.
 * DOMjudge may name a TMPDIR that exists only in the solution's chroot.
 */
const START = `here=$(dirname "$0") input=$1 answer=$2 feedback=\${3%/}/ kind= amount=
shift 3
[ -d "$TMPDIR" ] || unset TMPDIR
output=$(mktemp) && trap 'rm -f "$output"' EXIT || exit 1
for name in score_multiplier score; do
  [ ! -f "$feedback/$name.kept" ] || mv "$feedback/$name.kept" "$feedback/$name.txt"
done
call() {
  program=$1 && shift
  "$here/$program/run" "$input" "$answer" "$feedback" "$@"
  status=$?
  # The last score that is given counts.
  for name in score_multiplier score; do
    [ -f "$feedback/$name.txt" ] || continue
    kind=$name amount=$(cat "$feedback/$name.txt")
    if [ -f "$feedback/${NEXT_PASS}" ]; then mv "$feedback/$name.txt" "$feedback/$name.kept"; else rm "$feedback/$name.txt"; fi
  done
  [ $status = ${ICPC.accepted} ] && [ ! -f "$feedback/${NEXT_PASS}" ] || exit $status
}
# What a testlib interactor wrote is what the checker reads.
after_talking() {
  exec </dev/null >/dev/null
  [ ! -f "$feedback/output" ] || mv "$feedback/output" "$output"
}`;

const END = String.raw`# The arguments are what a whole share earns, and the most and the least that the case may get. With none, it gets no score.
[ -n "$kind$1" ] || exit ${ICPC.accepted}
score=$(amount=$amount LC_ALL=C awk -v kind="$kind" -v whole="$1" -v most="$2" -v least="$3" 'BEGIN {
  n = kind ? ENVIRON["amount"] : 1
  if (n !~ /^[ \t\r\n]*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?[ \t\r\n]*$/) exit 1
  n += 0
  if (n < 0 || (kind != "score" && n > 1)) exit 1
  if (kind != "score") n *= whole
  if (most != "" && n > most + 0) n = most
  if (least != "" && n < least + 0) n = least
  printf "%.17g", n
}') || { echo "The score is no number, or out of range: $amount" >&2; exit 1; }
[ -z "$1" ] || echo "$score" >"$feedback/score.txt"
exit ${ICPC.accepted}`;

function commandsOf(calls: readonly ScriptCall[]): string {
  const commands = calls.map(({ role, program, args }) => {
    const call = ["call", program, ...args.map(shellWord)].join(" ");
    return role === "interactor" ? `${call}; after_talking` : `${call} <"$output"`;
  });
  return [...(calls[0].role === "checker" ? ['cat >"$output"'] : []), ...commands].join("; ");
}

/** Where cases differ in their calls, its first argument is the number of the case's list. Then comes the case's `Worth`. */
export function callerScript(lists: readonly (readonly ScriptCall[])[], preface?: string): string {
  const commands = lists.map(commandsOf);
  const choice = [
    "case ${1:-1} in",
    ...commands.map((each, at) => `  ${at + 1}) ${each} ;;`),
    "  *) exit 1 ;;",
    "esac",
    "[ $# = 0 ] || shift",
  ];
  return [START, ...(preface ? [preface] : []), ...(lists.length > 1 ? choice : commands), END].join("\n");
}
