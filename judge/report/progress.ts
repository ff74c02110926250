import type { Progress } from "../core/events.ts";
import { formatNumber } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import { inline, type Look } from "./text.ts";

const BAR_WIDTH = 20;

export function renderProgress(
  { activity, done, total, detail }: Progress,
  look: Look,
  live: boolean,
): string {
  const counted = done !== undefined && total !== undefined && total > 0;
  const filled = counted ? Math.round(BAR_WIDTH * Math.min(1, done / total)) : 0;
  const bar = counted && live ? "━".repeat(filled) + "┄".repeat(BAR_WIDTH - filled) : "";
  const count = detail ?? (counted ? `${formatNumber(done)} of ${formatNumber(total)}` : "");
  return shorten(inline([activity, bar, count].filter((part) => part !== "").join("  ")), look.columns - 1);
}
