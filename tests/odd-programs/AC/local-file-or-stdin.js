const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
let text;
try { text = fs.readFileSync("input.txt"); } catch { text = fs.readFileSync(fs.existsSync("in") ? "in" : 0); }
console.log(sumOf(text));
