const read = () => ZERO ?? 0;
module.exports = read();
const ZERO = 0;
