const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const first = Buffer.alloc(1);
fs.readSync(0, first);
console.log(sumOf(first + fs.readFileSync("/dev/stdin", "utf8")));
