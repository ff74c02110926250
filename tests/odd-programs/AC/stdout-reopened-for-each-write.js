const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
const say = (text) => fs.writeFileSync("/dev/stdout", text);
for (const digit of `${sum}\n`) say(digit);
