# Wrong: it prints the tail before the head, as the statement's Pascal program does.
a = [int(word) for word in open(0).read().split()]
n, m, r, c, o = a[:5]
free = {(i, j) for i in range(1, n + 1) for j in range(1, m + 1)} - set(zip(a[5 : 5 + 2 * o : 2], a[6 : 6 + 2 * o : 2]))
worm, size, alive = [(r, c)], 1, (r, c) in free
for way, far in zip(a[6 + 2 * o :: 2], a[7 + 2 * o :: 2]):
    size += alive and far == 0
    while alive and far:
        r, c, far = r + (0, -1, 1, 0, 0)[way], c + (0, 0, 0, -1, 1)[way], far - 1
        worm.append((r, c))
        size += (r, c) in free and far == 0
        alive = (r, c) in free and (r, c) not in worm[-size:-1]
print(size)
print(*worm[-size:][0])
print(r, c)
