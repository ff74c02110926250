// A first line like this makes a Python file PyPy's.

export const SHEBANG = /^#!.*\bpypy(?!2)[\d.]*(\s|$)/;

const LINE = "#!/usr/bin/env pypy3\n";
/** Python heeds the name of an encoding only in the first two lines. */
const COMMENT_ABOVE_ENCODING = /^(#.*|\s*)\n(?=[ \t]*#.*coding[:=])/;

/** The line takes the place of another #! line, and of a comment that would push the encoding too far down. */
export function withShebang(source: string): string {
  if (SHEBANG.test(source)) return source;
  return LINE + source.replace(source.startsWith("#!") ? /^.*\n?/ : COMMENT_ABOVE_ENCODING, "");
}
