# Many answers are right, so a program checks the output.
title: The knight's route
reference: bfs.ts
checker: { run: check.ts }

input:
  - line: { N: 4..100 }
  - line: { row: 1..N, column: 1..N }

samples:
  - input: |
      4
      1 3
    output: |
      2
      3 2
      1 3

generated:
  - { name: board, count: 4 }

expect:
  detour.ts: WA
