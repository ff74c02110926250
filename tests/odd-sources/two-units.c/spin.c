int spin(int rounds) {
  int total = 0;
  while (rounds-- > 0) total += rounds;
  return total;
}
