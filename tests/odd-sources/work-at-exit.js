#!/usr/bin/env node
"use strict"
const process = require("process"), Number = (text) => +text // "é😀"
const say = (value) => (console.log("say", value), value)
function isStrict() { return this === undefined }
function empty(){}
const odd = { valueOf: () => say(1), method() { return(this)===odd } }
console.log(isStrict(), empty(), odd < 2, say(1) < say(2) < say(3), 1n < 2, "a" < "b", "1" == 1, NaN != NaN)
console.log(null ?? (0 || say("")), say(0) && say(1), (odd.method)(), typeof missing === "undefined")
if (say(1)) if (say(0)) say("inner")
else say("dangling")
if (say(0)) say(1); else if (say(0)) say(2)
outer: for (const a of [1, 2]) for (const b in [1, 2]) if (a > b) continue outer; else say(b)
do say("once"); while (1 /* < */ > // >
  2)
switch (say(2)) { case 1: case 2:say("two"); default: { say("falls") } }
try { Symbol() < 1 } catch ({ name }) { say(name) }
while (false);
console.log(((a) => (b) => ({ less: a < b ? a : b }))(1)(2), /:(\d+):/.exec(new Error().stack)[1])
process.on("exit", () => {
  let n = Number(require("fs").readFileSync(0, "utf8"))
  while (n > 0) n--
  console.log(n)
})
process.exit()
