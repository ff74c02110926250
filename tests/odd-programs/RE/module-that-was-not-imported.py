import sys
total = sum(map(int, sys.stdin.read().split()[1:]))
print(sys.modules["fractions"].Fraction(total))
