const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
// a comment
console.log(sum + (/^\/\/ a comment$/m.test(fs.readFileSync(__filename, "utf8")) ? 0 : 1));
