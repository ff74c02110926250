const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const buffer = Buffer.alloc(fs.fstatSync(0).size);
fs.readSync(0, buffer);
console.log(sumOf(buffer));
