/* A solution to the exact-steps problem, with the mistake that docs/tutorial.md finds. */
#include <stdio.h>
#include <stdlib.h>

static char maze[8][9];
static int rows, columns, goal_row, goal_column, found;

static void search(int row, int column, int left) {
    if (found || row < 0 || row >= rows || column < 0 || column >= columns || maze[row][column] == 'X') return;
    int distance = abs(row - goal_row) + abs(column - goal_column);
    if (distance == 0) {
        found = left == 0;
        return;
    }
    if (distance > left) return;            /* the distance pruning */
    if ((left - distance) % 2 != 0) return; /* the parity pruning */
    maze[row][column] = 'X';
    search(row - 1, column, left - 1);
    search(row + 1, column, left - 1);
    search(row, column - 1, left - 1);
    search(row, column + 1, left - 1);
    maze[row][column] = '.';
}

int main(void) {
    int steps, start_row = 0, start_column = 0;
    while (scanf("%d %d %d", &rows, &columns, &steps) == 3 && rows > 0) {
        for (int row = 0; row < rows && scanf("%8s", maze[row]) == 1; row++) {
            for (int column = 0; column < columns; column++) {
                if (maze[row][column] == 'S') start_row = row, start_column = column;
                if (maze[row][column] == 'D') goal_row = row, goal_column = column;
            }
        }
        search(start_row, start_column, steps);
        puts(found ? "YES" : "NO");
    }
    return 0;
}
