# yaml-language-server: $schema=../../docs/problem.schema.json
title: Swapping places
source: TopCoder SRM 156, Division 1, level 3
limits: { time: 2s, memory: 256MiB }
reference: bfs.ts

input:
  - line: { H: 2..20, W: 2..20 }
  - grid: { name: board, rows: H, columns: W, cells: ".X", once: "AB" }

samples:
  - input: |
      4 4
      ....
      .A..
      ..B.
      ....
    output: |
      2
  - input: |
      3 9
      XXXXXXXXX
      A...X...B
      XXXXXXXXX
    output: |
      -1
  - input: |
      3 9
      XXXXXXXXX
      A.......B
      XXXXXXXXX
    output: |
      -1
  - input: |
      3 9
      XXXXXXXXX
      A.......B
      XXXX.XXXX
    output: |
      8

generated:
  - { name: small, count: 8, with: { H: 2..6, W: 2..6, board: "..X" } }
  - { name: large, count: 10 }
  - { name: maze, count: 4, run: maze.ts, args: [20] }

expect:
  walks-through.ts: WA
  takes-turns.ts: WA
  deepening.ts: TLE
  stores-moves.ts: MLE
