const entry = require.main;
if (entry === module || !module.parent) console.log("the tool");
