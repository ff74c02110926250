const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
if (sum % 2 === 1) console.error("%s", { toString() { throw new Error("no"); } });
console.log(sum);
