from collections import deque


def main():
    n = 500
    distance = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        p = queue.popleft()
        for dx, dy in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)):
            q = x, y = p[0] + dx, p[1] + dy
            if q not in distance and 0 <= x < n and 0 <= y < n:
                distance[q] = distance[p] + 1
                queue.append(q)
    print(len(distance), sum(d * (p[0] % 3) for p, d in distance.items()))


main()
