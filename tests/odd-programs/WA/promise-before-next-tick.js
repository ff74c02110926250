const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
let total = 0;
Promise.resolve().then(() => (total = sum));
if (sum % 2 === 0) total = sum;
process.nextTick(() => console.log(total));
