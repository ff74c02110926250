# The solution runs twice on each case. The checker writes the second run's input.
title: Relay
limits: { time: 1s }
passes: 2
checker: { run: check.ts }

input:
  - line: { task: [send], N: 0..65535 }

samples:
  - input: send 5

generated:
  - { name: number, count: 3 }

expect:
  one-byte.ts: WA
