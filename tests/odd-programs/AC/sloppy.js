const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
with (Math) total = abs(sum) + 010 - 8;
var await = total;
console.log(await);
<!-- an HTML comment
