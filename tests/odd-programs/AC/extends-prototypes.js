const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
Array.prototype.last = function () { return this[this.length - 1]; };
const push = Array.prototype.push;
Array.prototype.push = function (value) { return push.call(this, typeof value === "number" ? value + 1 : value); };
const stack = [];
stack.push(sum - 1);
console.log(stack.last());
