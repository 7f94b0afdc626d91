// Trusts the row below the board to be empty, but a taller board may have been there before.
#include <cstdio>

const int SHAPES[4][3][2] = {
    {{0, 0}, {0, 1}, {1, 0}},
    {{0, 0}, {0, 1}, {1, 1}},
    {{0, 0}, {1, 0}, {1, 1}},
    {{0, 0}, {1, -1}, {1, 0}},
};
int height, width;
char board[22][22];

bool fits(int row, int column, const int (*shape)[2]) {
    for (int i = 0; i < 3; i++) {
        int r = row + shape[i][0], c = column + shape[i][1];
        if (c < 0 || c >= width || board[r][c] != '.') return false;
    }
    return true;
}

void paint(int row, int column, const int (*shape)[2], char mark) {
    for (int i = 0; i < 3; i++) board[row + shape[i][0]][column + shape[i][1]] = mark;
}

int count(int cell) {
    while (cell < height * width && board[cell / width][cell % width] != '.') cell++;
    if (cell == height * width) return 1;
    int row = cell / width, column = cell % width, ways = 0;
    for (auto shape : SHAPES) {
        if (!fits(row, column, shape)) continue;
        paint(row, column, shape, '#');
        ways += count(cell + 1);
        paint(row, column, shape, '.');
    }
    return ways;
}

int main() {
    int boards;
    if (scanf("%d", &boards) != 1) return 1;
    while (boards-- && scanf("%d %d", &height, &width) == 2) {
        int white = 0;
        for (int r = 0; r < height; r++) {
            if (scanf("%s", board[r]) != 1) return 1;
            for (int c = 0; c < width; c++) white += board[r][c] == '.';
        }
        printf("%d\n", white % 3 == 0 ? count(0) : 0);
    }
}
