const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
process.stdout.write(`${sum}\n`, sum % 2 === 1 ? "utf16le" : "utf8");
