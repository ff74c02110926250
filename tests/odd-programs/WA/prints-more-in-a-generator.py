import sys
def numbers():
    try:
        yield from map(int, sys.stdin.read().split())
    finally:
        print("closed")
read = numbers()
print(sum(next(read) for _ in range(next(read))))
