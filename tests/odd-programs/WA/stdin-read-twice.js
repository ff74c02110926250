const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
fs.readFileSync("/dev/stdin");
console.log(sumOf(fs.readFileSync("/dev/stdin")));
