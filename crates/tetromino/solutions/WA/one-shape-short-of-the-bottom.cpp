// One shape, and only one, stops short of the last row.
#include <cstdio>

const char *SHAPES[] = {
    "####", "#/#/#/#", "##/##",
    "###/.#.", ".#./###", "#./##/#.", ".#/##/.#",
    "#./#./##", "###/#..", "##/.#/.#", "..#/###", ".##/##.", "#./##/.#",
    ".#/.#/##", "#../###", "##/#./#.", "###/..#", "##./.##", ".#/##/#.",
};
int rows, columns, best, grid[500][500];

void place(const char *shape, int top, int left) {
    if (shape == SHAPES[11] && top + 2 >= rows) return;
    int r = top, c = left, sum = 0;
    for (const char *mark = shape; *mark; mark++) {
        if (*mark == '/') {
            r++, c = left;
            continue;
        }
        if (r >= rows || c >= columns) return;
        if (*mark == '#') sum += grid[r][c];
        c++;
    }
    if (sum > best) best = sum;
}

void start(int row, int column) {
    for (auto shape : SHAPES) place(shape, row, column);
}

int main() {
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (scanf("%d", &grid[r][c]) != 1) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) start(r, c);
    printf("%d\n", best);
}
