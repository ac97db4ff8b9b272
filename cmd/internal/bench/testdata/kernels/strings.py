def palindrome(s):
    for i in range(len(s) // 2):
        if s[i] != s[len(s) - 1 - i]:
            return False
    return True


def main():
    parts = []
    for i in range(200000):
        parts.append(str(i * 7) + " ")
    palindromes = sevens = 0
    for word in "".join(parts).split():
        if palindrome(word):
            palindromes += 1
        for c in word:
            if c == "7":
                sevens += 1
    print(palindromes, sevens)


main()
