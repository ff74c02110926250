const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
function step() { function step() {} return step.name; }
class Node { static self = Node; }
console.log(sum + (step() + Node.name === "stepNode" ? 0 : 1));
