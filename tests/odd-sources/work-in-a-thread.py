import sys, threading

def main():
    n = int(input())
    while n > 0: n -= 1
    print(n)

threading.Thread(target=main).start()
sys.exit()
