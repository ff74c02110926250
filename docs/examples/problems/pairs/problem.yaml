# Points are given for each subtask that is solved.
title: Equal pairs
limits: { time: 1s }
reference: counts.ts

input:
  - line: { N: 1..200000 }
  - list: { name: A, length: N, each: 1..1e9 }

samples:
  - input: |
      4
      7 3 7 7
    output: |
      3

generated:
  - { name: short, count: 3, with: { N: 1..1000 } }
  - { name: low, count: 2, with: { A: 1..100 } }
  - { name: any, count: 3 }

subtasks:
  - { name: short, points: 30, with: { N: 1..1000 } }
  - { name: low, points: 20, cases: generated/low-*, with: { A: 1..100 } }
  - { name: full, points: 50, cases: generated/any-*, needs: [short, low] }

expect:
  every-pair.ts: { verdict: TLE, score: 30 }
  small-table.ts: { verdict: WA, score: 20 }
