// The usual solution to the exact-steps problem: backtracking, pruned by distance and parity.
//
// As commonly published, it looks for the goal only when the steps are used up, and so searches on through it.
// With -DTURN_BACK it turns back there.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PITCH = 16 };

// The maze lies in a frame of walls.
static char cells[PITCH][PITCH];
static int goal_row, goal_column;

static bool has_route(int row, int column, int left) {
    int distance = abs(row - goal_row) + abs(column - goal_column);
    if (cells[row][column] == 'X' || distance > left || (left - distance) % 2 != 0) return false;
    if (left == 0) return true;
#ifdef TURN_BACK
    if (distance == 0) return false;
#endif
    cells[row][column] = 'X';
    bool found = has_route(row - 1, column, left - 1) || has_route(row + 1, column, left - 1) ||
                 has_route(row, column + 1, left - 1) || has_route(row, column - 1, left - 1);
    cells[row][column] = '.';
    return found;
}

int main(void) {
    int rows, columns, steps;
    while (scanf("%d %d %d", &rows, &columns, &steps) == 3 && rows != 0) {
        if (rows > 8 || columns > 8) return 2;
        memset(cells, 'X', sizeof cells);
        int start_row = 0, start_column = 0;
        for (int row = 1; row <= rows; row++) {
            if (scanf("%8s", &cells[row][1]) != 1) return 2;
            cells[row][columns + 1] = 'X';
            for (int column = 1; column <= columns; column++) {
                if (cells[row][column] == 'S') start_row = row, start_column = column;
                if (cells[row][column] == 'D') goal_row = row, goal_column = column;
            }
        }
        puts(has_route(start_row, start_column, steps) ? "YES" : "NO");
    }
    return 0;
}
