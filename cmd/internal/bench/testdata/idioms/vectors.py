import math


class Body:
    def __init__(self, f):
        self.x, self.y, self.z = f, math.sin(f), math.cos(f)
        self.vx = self.vy = self.vz = 0.0
        self.mass = 1 + f / 10


def main():
    bodies = [Body(float(i)) for i in range(20)]
    for _ in range(1000):
        for i, a in enumerate(bodies):
            for b in bodies[:i]:
                dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
                square = dx * dx + dy * dy + dz * dz + 1
                pull = 0.001 / (square * math.sqrt(square))
                k = b.mass * pull
                a.vx -= dx * k
                a.vy -= dy * k
                a.vz -= dz * k
                k = a.mass * pull
                b.vx += dx * k
                b.vy += dy * k
                b.vz += dz * k
        for a in bodies:
            a.x += a.vx * 0.001
            a.y += a.vy * 0.001
            a.z += a.vz * 0.001
    a, b = bodies[0], bodies[7]
    print("%.6f" % (a.x * b.x + a.y * b.y + a.z * b.z))


main()
