import type { NamedFiles } from "../../problem/rules.ts";
import { reopened } from "../../program/abilities/starter.ts";

function program(body: string, files: NamedFiles = {}): string {
  const opening = reopened(files, (file, mode) =>
    mode === "r" ? `\tos.Stdin, _ = os.Open(${file})\n` : `\tos.Stdout, _ = os.Create(${file})\n`,
  );
  return `package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
${opening}	in := bufio.NewReader(os.Stdin)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()

${body}}
`;
}

export function goStarter(files: NamedFiles): string {
  return program("\tvar n int\n\tfmt.Fscan(in, &n)\n\tfmt.Fprintln(out, n)\n", files);
}

export const GO_EXAMPLE = program(`	var count, number, sum int64
	for fmt.Fscan(in, &count); count > 0; count-- {
		fmt.Fscan(in, &number)
		sum += number
	}
	fmt.Fprintln(out, sum)
`);
