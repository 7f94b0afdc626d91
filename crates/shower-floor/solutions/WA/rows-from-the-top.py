# Counts the drain's row from the top.
from itertools import count

side = 2 ** int(input())
x, y = map(int, input().split())
floor = [[-1] * side for _ in range(side)]
numbers = count(1)


def fill(top: int, left: int, size: int, row: int, column: int) -> None:
    if size == 1:
        return
    number, half = next(numbers), size // 2
    for down in (0, 1):
        for right in (0, 1):
            r, c = top + down * half, left + right * half
            taken = (row, column)
            if not (r <= row < r + half and c <= column < c + half):
                taken = (top + half - 1 + down, left + half - 1 + right)
                floor[taken[0]][taken[1]] = number
            fill(r, c, half, *taken)


fill(0, 0, side, y - 1, x - 1)
for line in floor:
    print(*line)
