def main():
    counts, seed = {}, 1
    for _ in range(200_000):
        word = ""
        for _ in range(4):
            seed = seed * 48271 % 2147483647
            word += chr(97 + seed % 12)
        if word < "k" and not word.endswith("ab"):
            counts[word] = counts.get(word, 0) + 1
    words = sorted(counts, key=lambda word: (-counts[word], word))
    print(len(words), "".join(word[::-1] for word in words)[:20])


main()
