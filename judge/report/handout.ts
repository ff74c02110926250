import { formatCount } from "../core/units.ts";
import type { HandoutResult } from "../exchange/handout/handout.ts";
import { describeJudging } from "../exchange/handout/readme.ts";
import { renderRemarks } from "./exchange.ts";
import { inline, table, type Look } from "./text.ts";

export function renderHandout(
  { problem, contest, out, problems, files, leftOut }: HandoutResult,
  look: Look,
): string[] {
  const { green, yellow, dim } = look.chalk;
  const rows = problems.map((each) => [
    each.label ?? "",
    each.problem,
    { text: each.runs ? formatCount(each.samples, "sample") : "", right: true },
    { text: describeJudging(each), paint: each.withheld ? yellow : dim },
  ]);
  const advice = "To hand out a checker or an interactor, move it into the problem's attachments/.";
  return [
    `${green("Exported")} ${inline(contest ?? problem ?? "")} to ${inline(look.path(out))}, as a handout of ${formatCount(files.length, "file")}`,
    ...table(rows),
    ...(problems.some(({ withheld }) => withheld) ? [`  ${advice}`] : []),
    ...renderRemarks(leftOut, look),
  ];
}
