const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const total = add();
const BASE = 0;
function add() { return BASE; }
console.log(sumOf(fs.readFileSync(0)) + (total ?? 0));
