import sys, threading, time
def add(numbers):
    return numbers.pop() + add(numbers) if numbers else 0
def main():
    time.sleep(0.02)
    print(add([int(word) for word in sys.stdin.read().split()[1:]]))
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 26)
threading.Thread(target=main).start()
