import heapq
print(heapq.total)
