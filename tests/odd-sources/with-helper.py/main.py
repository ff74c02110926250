"""The module's own words: é."""
from __future__ import annotations
import os, sys, threading
from spin import spin

def say(value):
    "Prints, and hands on."
    print("say", value)
    return value

class Odd:
    squares = [i * i for i in range(5) if 0 < i <= 3 if i != 2]
    def __lt__(self, other): return [other]
    def __gt__(self, other): return []

def depth(n): return n < 1 or 0 <= n > depth(n - 1) - 1
def rounds():
    print((yield 1) < (yield 2) < (yield 3))
    yield 4

print(__doc__, say.__doc__, __name__, Odd.squares, sys._getframe().f_lineno)
print(say(1) < say(0) < say(2), say(1) < say(2) == say(2), 1 < 2 in [2], Odd() < 1, 1 < Odd() < 2)
print(say(0) or say("") or say([]), say(1) and say(None), "a" if say(0) else "b", depth(3))
print(10 ** 400 > 1.5, float("nan") == float("nan"), float("inf") >= float("inf"), "ab" < "b", {1} <= {1, 2})
print([last := i for i in range(3) if i > 0], last, f"{last > 1=}", (lambda x=1 < 2: x)())
steps = rounds()
print(next(steps), steps.send(1), steps.send(2), steps.send(3))
try: 1 < "2"
except TypeError as error: print(error)
for i in []: pass
else: print("else")

def finish(sum=int(input())):
    print(spin(sum), flush=True)
    os._exit(0)
threading.Thread(target=finish).start()
