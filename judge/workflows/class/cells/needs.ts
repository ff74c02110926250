// What each statement of a script defines, uses and does, as far as its words tell.
import { outsideBrackets, type Statement } from "./statements.ts";

export interface Step {
  readonly statement: Statement;
  /** It is an import, a function or a class, so what it holds is not done yet. */
  readonly isDefinition: boolean;
  readonly binds: ReadonlySet<string>;
  /** It alters the values of these names, which it does not bind. */
  readonly changes: ReadonlySet<string>;
  readonly uses: ReadonlySet<string>;
  readonly reads: boolean;
  readonly prints: boolean;
  /** It reads, or uses what was read. */
  readonly hangsOnInput: boolean;
}

const NAME = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*(?![\p{L}\p{N}_"])/gu;
const NO_NAME =
  /^(?:and|as|async|class|const|def|elif|else|for|from|function|if|import|in|is|lambda|let|not|or|return|var|while|with)$/;
const IMPORT = /^\s*(?:import|from)\b/;
const DEFINES = /^(?:export +)?(?:async +)?(?:def|class|function) +([\p{L}\p{N}_]+)/mu;
/** A name for a function is a definition too, as in `input = sys.stdin.readline`. */
const ALIAS =
  /^\s*(?:(?:const|let|var) +)?\w+ *= *(?:lambda\b|sys\.std[\w.]+\s*$|require\("[ ]*"\);?\s*$|\([\w, ]*\) *=>)/;
const OWN_NAMES =
  /\bfor\b(.{1,200}?)\b(?:in|of)\b|\blambda\b([^:]{0,200}):|\bas +(\w+)|(\w+) *:=|\b(?:def|function) +\w+ *\(([^)]*)/g;
const ASSIGNMENT = /^(?:.*:(?= *[\w, ]+=))?([^=]*?)([-+*/%&|^]*|<<|>>)(?<![=!]|[^<]<|[^>]>)=(?![=>])/;
const METHOD_CALL = /(?:^|:)\s*(\w+)(?:\[ *\])*\.(?!exit|sleep|show)[\w.]+\(/;
const READS = /\binput\s*\(|\bstdin\b|\bopen\(0|\bread(?:FileSync|line)\b/;
const PRINTS = /\b(?:p?print|display|stdout|console\.log)\b/;

const namesIn = (text: string): string[] => (text.match(NAME) ?? []).filter((name) => !NO_NAME.test(name));

function stepOf(statement: Statement): Step {
  const { bare } = statement;
  const [binds, changes, uses] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const defined = DEFINES.exec(bare)?.[1];
  const isDefinition = defined !== undefined || IMPORT.test(bare) || ALIAS.test(bare);
  const step = { statement, isDefinition, binds, changes, uses, hangsOnInput: false };
  const own = new Set<string>();
  const shared = new Set((bare.match(/\bglobal .*/g) ?? []).flatMap(namesIn));
  const use = (text: string): void => {
    for (const name of namesIn(text)) if (!binds.has(name) && !own.has(name)) uses.add(name);
  };
  for (const found of bare.matchAll(OWN_NAMES))
    for (const name of namesIn(found.slice(1).join(" "))) own.add(name);
  const outer = outsideBrackets(bare).split("\n");
  for (const [at, line] of bare.split("\n").entries()) {
    const assignment = IMPORT.test(line) ? undefined : ASSIGNMENT.exec(outer[at].slice(0, 200));
    const end = IMPORT.test(line) ? line.length : (assignment?.[0].length ?? 0);
    const target = line.slice(assignment ? end - assignment[1].length - assignment[2].length - 1 : 0, end);
    const isAltered = assignment && (assignment[2] !== "" || /\w[.[]/.test(target));
    const altered = isAltered ? namesIn(target).at(0) : METHOD_CALL.exec(outer[at])?.[1];
    // The name of an argument is no variable.
    use(
      (isAltered ? line : line.slice(0, end - target.length) + line.slice(end)).replace(
        /[(,] *\w+=(?!=)/g,
        " ",
      ),
    );
    if (altered && !binds.has(altered) && !own.has(altered)) changes.add(altered);
    for (const name of isAltered ? [] : namesIn(target)) (shared.has(name) ? changes : binds).add(name);
  }
  return {
    ...step,
    binds: defined ? new Set([defined]) : binds,
    reads: READS.test(bare),
    prints: PRINTS.test(bare),
  };
}

/** A statement also does whatever the functions do that it calls. */
export function stepsOf(statements: readonly Statement[]): Step[] {
  const definitions = new Map<string, Step>();
  const read = new Set<string>();
  return statements.map((statement) => {
    const own = stepOf(statement);
    const reached = new Set([own]);
    for (const { uses } of own.isDefinition ? [] : reached)
      for (const name of uses) if (definitions.has(name)) reached.add(definitions.get(name)!);
    const all = [...reached];
    const uses = new Set(all.flatMap((each) => [...each.uses]));
    const changes = new Set(all.flatMap((each) => [...each.changes]));
    const does = (what: "reads" | "prints"): boolean => !own.isDefinition && all.some((each) => each[what]);
    const hangsOnInput = does("reads") || (!own.isDefinition && [...uses].some((name) => read.has(name)));
    for (const name of own.binds) {
      if (own.isDefinition) definitions.set(name, own);
      else definitions.delete(name);
      read.delete(name);
    }
    if (hangsOnInput)
      for (const name of [...own.binds, ...changes]) if (!definitions.has(name)) read.add(name);
    return { ...own, uses, changes, reads: does("reads"), prints: does("prints"), hangsOnInput };
  });
}

/** These hold for all that follows, though no name shows it. */
const SETS_UP = /^\s*(?:from +(?:__future__ |\S+ +import +\*)|sys\.set\w+\()/;

/** Lists the names that these steps take from earlier ones. */
function takenBy(steps: readonly Step[]): Set<string> {
  const [bound, taken] = [new Set<string>(), new Set<string>()];
  const all = new Set(steps.flatMap(({ binds }) => [...binds]));
  for (const { uses, binds, isDefinition } of steps) {
    for (const name of uses) if (!(isDefinition ? all : bound).has(name)) taken.add(name);
    for (const name of binds) bound.add(name);
  }
  return taken;
}

/**
 * Gives the earlier steps that `own` needs, less any that reads, prints or hangs on what was read. It also says whether
 * `own` would need something that was read.
 */
export function neededBy(
  own: readonly Step[],
  earlier: readonly Step[],
): { needed: Step[]; lacksInput: boolean } {
  const needed = new Set<Step>();
  const wanted = [...takenBy(own)].map((name): [string, number] => [name, earlier.length]);
  let lacksInput = false;
  const take = (step: Step, at: number): void => {
    if (needed.has(step)) return;
    needed.add(step);
    for (const name of step.uses) wanted.push([name, step.isDefinition ? earlier.length : at]);
  };
  for (const [at, step] of earlier.entries()) if (SETS_UP.test(step.statement.bare)) take(step, at);
  for (const [name, before] of wanted)
    for (let at = before - 1; at >= 0; at--) {
      const step = earlier[at];
      const isBound = step.binds.has(name);
      if (!isBound && (step.isDefinition || !step.changes.has(name))) continue;
      lacksInput ||= step.hangsOnInput && isBound;
      if (!step.hangsOnInput && !step.prints) take(step, at);
      // A branch may leave the name as it was.
      if (isBound && (step.isDefinition || !/^\s*(?:if|for|while|try)\b/.test(step.statement.bare))) break;
    }
  return { needed: earlier.filter((step) => needed.has(step)), lacksInput };
}
