import { formatSize } from "../../core/units.ts";
import { openWorkspace } from "../../problem/workspace.ts";
import { emptyCache } from "../../store/upkeep.ts";
import { reported, type Context, type CommandOutcome } from "../context.ts";

export function perform({ where }: Context): CommandOutcome {
  const freedBytes = emptyCache(openWorkspace(where).cacheFolder);
  return reported({ freedBytes }, () => [`Emptied the cache, which held ${formatSize(freedBytes)}.`]);
}
