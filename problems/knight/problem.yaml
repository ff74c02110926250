# yaml-language-server: $schema=../../docs/problem.schema.json
title: The knight's transformation
source: yukicoder No. 367
limits: { time: 2s, memory: 256MiB }
reference: bfs.ts

input:
  - line: { H: 1..500, W: 1..500 }
  - grid: { name: board, rows: H, columns: W, cells: ".R", once: "SG" }

samples:
  - input: |
      4 4
      ...G
      .RR.
      .RR.
      S...
    output: |
      3
  - input: |
      3 4
      ...G
      ....
      S...
    output: |
      3
  - input: |
      3 3
      .R.
      RGR
      SR.
    output: |
      -1

generated:
  - { name: small, count: 12, with: { H: 2..8, W: 2..8 } }
  - { name: large, count: 9 }
  - { name: wide, count: 3, with: { H: 2..4, W: 480..500 } }
  - { name: tall, count: 3, with: { H: 480..500, W: 2..4 } }
  - { name: far-corner, run: large-board.ts, args: [far-corner] }
  - { name: all-red, run: large-board.ts, args: [all-red] }
  - { name: last-state, run: large-board.ts, args: [last-state] }

expect:
  ignores-piece.ts: WA
  byte-distances.ts: WA
  relaxation.ts: TLE
  copies-routes.ts: MLE
