import sys


def main() -> None:
    total = sum(map(int, sys.stdin.readline().split()))
    print(total, flush=True)


main()
