import { readFileSync } from "node:fs";

const [task, text] = readFileSync(0, "utf8").trim().split(" ");
if (task === "send") console.log(Number(text).toString(2).replaceAll("0", "a").replaceAll("1", "b"));
else console.log(parseInt(text.replaceAll("a", "0").replaceAll("b", "1"), 2));
