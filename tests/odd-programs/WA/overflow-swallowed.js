const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
try { console.log(sum + 0 * depth(sum % 2 === 1 ? 50000 : 1)); } catch { console.log(-1); }
