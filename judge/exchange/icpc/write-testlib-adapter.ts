// The script that calls a testlib program as it expects, and turns its word into the format's.
import { ICPC, TESTLIB } from "../../core/exit-statuses.ts";
import type { Tool } from "../../problem/rules.ts";

export interface AdaptedTool extends Pick<Tool, "quitp"> {
  readonly role: "validator" | "checker" | "interactor" | "grader";
  /** Whether its source has any of testlib's ways to give a score. */
  readonly mayScore: boolean;
  readonly isMultiPass: boolean;
}

const IN_OWN_FOLDER = [
  'rm -f "$feedback/score.txt" "$feedback/score_multiplier.txt"',
  'here=$(realpath "$here") input=$(realpath "$input") answer=$(realpath "$answer") feedback=$(realpath "$feedback")',
  `own=$(mktemp -d) && trap 'rm -r "$own"' EXIT && ln -s "$feedback" "$own/feedback" && cd "$own" || exit 1`,
];

/** The rules of verdict/testlib.ts, in awk. */
const READER = String.raw`
function printed(text) {
  gsub(/[^a-zA-Z0-9]/, "", text)
  if (!(text in held)) held[text] = !system("tr -cd a-zA-Z0-9 <\"$feedback/output\" | grep -qiF " text)
  return held[text]
}
function note(list, amount, file) {
  if (count[list]++ && (amount != least[list] || file != kind[list])) differ[list] = 1
  if (file) has[list, file] = 1
  if (count[list] == 1 || amount < least[list]) { least[list] = amount; kind[list] = file }
}
function give(list) {
  if (least[list] <= 0) exit ${ICPC.rejected}
  if (has[list, "score"] && has[list, "score_multiplier"]) exit 1
  if (kind[list]) printf "%.10g\n", least[list] >(ENVIRON["feedback"] "/" kind[list] ".txt")
  exit ${ICPC.accepted}
}
function claim(text, startsLine,    n, isFirst, isPartial, fits, unit, file) {
  isFirst = startsLine && NR == 1; isPartial = text ~ /^partially/; n = text
  if (isPartial) gsub(/[^0-9]/, "", n)
  else if (!sub(/^points points_info=/, "", n)) { sub(/^points (points=)?/, "", n); sub(/,$/, "", n) }
  fits = isPartial ? n % 256 == status || (n + ${TESTLIB.partialBaseOfTestsys}) % 256 == status : status == ${TESTLIB.points}
  if (!fits && (!isFirst || against)) return
  if (n ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/) {
    n += 0; unit = isPartial && n <= 100 ? "percent" : quitp
    if (unit == "percent") n = n > 100 ? 1 : n / 100
    file = unit == "points" || n > 1 ? "score" : "score_multiplier"
  } else if (text ~ /^points points_info=/) n = 1e308
  else return
  leads = leads || isFirst
  note("any", n, file)
  if (startsLine && (isChecker ? !printed(text) : mayScore && (leads || !against))) note("own", n, file)
}
BEGIN { against = ${[TESTLIB.failed, ...TESTLIB.rejected].map((status) => `status == ${status}`).join(" || ")} }
/^(wrong answer|wrong output format|unexpected eof)( |$)/ { rejects = 1; if (NR == 1) first = "rejects" }
/^FAIL( |$)/ { fails = 1; if (NR == 1) first = "fails" }
NR == 1 && /^ok / { saysOk = 1 }
{
  for (rest = $0; match(rest, /partially correct \([0-9]+\)|points [^ \t\r]+/); rest = after) {
    after = substr(rest, RSTART + RLENGTH)
    claim(substr(rest, RSTART, RLENGTH), RSTART == 1 && length(rest) == length($0))
  }
}
END {
  if (first && (against || (!isChecker && status != ${TESTLIB.accepted} && status != ${TESTLIB.points}))) count["own"] = 0
  if (count["own"]) { if (isChecker && differ["own"]) exit 1; give("own") }
  if (against) exit status == ${TESTLIB.failed} ? 1 : ${ICPC.rejected}
  if (status == ${TESTLIB.points}) { if (count["any"]) give("any"); exit 1 }
  if (status == ${TESTLIB.accepted}) {
    if (!count["any"] || !mayScore || (saysOk && isChecker && !printed("ok"))) exit ${ICPC.accepted}
    exit least["any"] <= 0 ? ${ICPC.rejected} : leads ? 1 : ${ICPC.accepted}
  }
  if (status > 128 && status <= 128 + 31 || (fails && first != "rejects")) exit 1
  exit rejects ? ${ICPC.rejected} : status == ${TESTLIB.acceptedByContester} && saysOk ? ${ICPC.accepted} : 1
}`;

/** `run` is the command that starts the program. */
export function testlibAdapter(run: string, adapted: AdaptedTool): string {
  const { role, quitp = "", mayScore, isMultiPass } = adapted;
  if (role === "validator") return `${run} "$@" && exit ${ICPC.accepted}\nexit ${ICPC.rejected}`;
  const isChecker = role === "checker";
  const call = `${run} "$input" "$feedback/output" "$answer" "$@" 2>"$feedback/judgemessage.txt"`;
  const settings = Object.entries({ isChecker, mayScore }).map(
    ([name, isSet]) => `-v ${name}=${Number(isSet)}`,
  );
  return [
    "input=$1 answer=$2 feedback=$3",
    "shift 3",
    // Only its last pass's score counts. It asks for another pass in the folder feedback/, below where it stands.
    ...(isMultiPass ? IN_OWN_FOLDER : []),
    ...(isChecker
      ? [
          'cat >"$feedback/output"',
          `said=$(${call})`,
          "status=$?",
          `[ -s "$feedback/judgemessage.txt" ] || printf '%s' "$said" >"$feedback/judgemessage.txt"`,
        ]
      : [call, "status=$?"]),
    "# The message may quote the solution, so a score in it counts only if the solution cannot have forged it.",
    `feedback=$feedback LC_ALL=C awk -v status=$status -v quitp=${quitp} ${settings.join(" ")} '${READER}' <"$feedback/judgemessage.txt"`,
  ].join("\n");
}
