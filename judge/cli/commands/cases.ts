import { ensureRoot, refuseBadId } from "../../problem/new-problem.ts";
import { renderAdded, renderCases, renderNew } from "../../report/cases.ts";
import { add } from "../../workflows/add.ts";
import { listCases } from "../../workflows/cases.ts";
import { newProblem } from "../../workflows/new.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";
import { readInput } from "../read-input.ts";

export async function newCommand(context: Context, id: string): Promise<Outcome> {
  refuseBadId(id);
  const result = await context.session(async (services) => newProblem(services, id), {
    root: ensureRoot(context.where),
    sandbox: "off",
  });
  return { exitCode: EXIT.ok, document: result, render: (look) => renderNew(result, look) };
}

export async function addCommand(
  context: Context,
  id: string,
  paths: string[],
  flags: { name?: string; answer?: string },
): Promise<Outcome> {
  const fromStdin = paths.length === 0 || (paths.length === 1 && paths[0] === "-");
  const source = fromStdin ? (): Promise<Buffer> => readInput(context, "-", "the case's input") : paths;
  const result = await context.session((services) =>
    add(services, id, { source, name: flags.name, answerFile: flags.answer }),
  );
  return {
    exitCode: result.error?.exitCode ?? EXIT.ok,
    document: result,
    render: (look) => renderAdded(result, look),
  };
}

export async function casesCommand(context: Context, id: string, flags: { out?: string }): Promise<Outcome> {
  const result = await context.session((services) => listCases(services, id, flags.out));
  return { exitCode: EXIT.ok, document: result, render: (look) => renderCases(result, look) };
}
