# The solution talks to a program. A case's input goes to that program, and no answer is needed.
title: Guess the number
limits: { time: 1s }
interactor: { run: interact.ts }

input:
  - line: { secret: 1..1000 }

samples:
  - input: 500

generated:
  - { name: secret, count: 3 }

expect:
  counts-up.ts: WA
