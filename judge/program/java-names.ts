/** The top-level class that holds `main`, with its package, and the public one, which must name the file. */
export function javaNames(source: string): { className?: string; file?: string } {
  const code = source.replace(
    /\/\*[^]*?\*\/|\/\/.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
    " ",
  );
  const prefix = /^\s*package\s+([\w.]+)/m.exec(code)?.[1];
  let depth = 0;
  let current = "";
  const found: { className?: string; file?: string } = {};
  for (const [token, isPublic, name] of code.matchAll(
    /[{}]|\b(public\s+(?:\w+\s+)?)?(?:class|interface|enum|record)\s+([\w$]+)|\bvoid\s+main\s*\(/g,
  )) {
    if (token === "{" || token === "}") depth += token === "{" ? 1 : -1;
    else if (name === undefined && depth === 1) found.className ??= prefix ? `${prefix}.${current}` : current;
    else if (name !== undefined && depth === 0) {
      current = name;
      if (isPublic) found.file = `${name}.java`;
    }
  }
  return found;
}
