const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
print(sumOf(`${readline()} ${readline()}`));
