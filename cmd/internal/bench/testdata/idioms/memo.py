import sys


def main():
    sys.setrecursionlimit(10000)
    mod = 1_000_000_007
    memo = {}

    def ways(left, largest):
        if left == 0:
            return 1
        if left < 0 or largest == 0:
            return 0
        key = (left, largest)
        if key in memo:
            return memo[key]
        memo[key] = count = (ways(left - largest, largest) + ways(left, largest - 1)) % mod
        return count

    print(ways(1000, 1000), len(memo))


main()
