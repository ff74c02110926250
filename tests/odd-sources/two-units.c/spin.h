int spin(int rounds);
