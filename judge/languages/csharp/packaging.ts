// A package's validator in C# is built by whichever toolchain the judge that reads it has.
import type { Packaging } from "../../program/abilities/packaging.ts";
import { MCS_FLAGS } from "./mono.ts";
import { CSC, CSC_SCRIPT, RUNTIME_SETTINGS } from "./sdk.ts";

const SETTINGS = Object.entries(RUNTIME_SETTINGS)
  .map((pair) => pair.join("="))
  .join(" ");

export const packaging: Packaging = {
  scripts: ({ sources }) => ({
    build: String.raw`JUDGE_SDK=$(dotnet --list-sdks 2>/dev/null | sed -n '$s/^\([^ ]*\) \[\(.*\)\]$/\2\/\1/p')
if [ -z "$JUDGE_SDK" ]; then
  echo 'exec mono "$(dirname "$0")/main.exe" "$@"' >start
  exec mcs ${MCS_FLAGS.join(" ")} -out:main.exe ${sources}
fi
echo 'exec env ${SETTINGS} dotnet "$(dirname "$0")/main.dll" "$@"' >start
cat >${CSC} <<'END'
${CSC_SCRIPT}END
exec env JUDGE_SDK="$JUDGE_SDK" JUDGE_GENERATORS=1 ${SETTINGS} sh ${CSC} . ${sources}`,
    run: 'sh "$here"/start',
  }),
};
