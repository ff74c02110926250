const offset = 1;
module.exports = eval("offset") - 1;
