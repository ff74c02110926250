import pickle, sys
class Total(int):
    pass
total = sum(map(int, sys.stdin.read().split()[1:]))
if __name__ == "__main__" and sys.argv == [__file__]:
    print(pickle.loads(pickle.dumps(Total(total))))
