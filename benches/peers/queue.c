// The usual solution to the reachability problem: scanf for every cell, then a breadth-first search.
#include <stdbool.h>
#include <stdio.h>

enum { MOST = 30 };

struct position {
    int row, column;
};

static int unvisited[MOST][MOST];
static struct position pending[MOST * MOST];
static int side, added;

static void visit(int row, int column) {
    if (row < 0 || column < 0 || row >= side || column >= side || !unvisited[row][column]) return;
    unvisited[row][column] = 0;
    pending[added++] = (struct position){row, column};
}

static bool crosses(void) {
    added = 0;
    visit(0, 0);
    for (int taken = 0; taken < added; taken++) {
        struct position at = pending[taken];
        if (at.row == side - 1 && at.column == side - 1) return true;
        visit(at.row + 1, at.column);
        visit(at.row, at.column + 1);
        visit(at.row - 1, at.column);
        visit(at.row, at.column - 1);
    }
    return false;
}

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 2;
    for (int maze = 0; maze < count; maze++) {
        if (scanf("%d", &side) != 1 || side > MOST) return 2;
        for (int cell = 0; cell < side * side; cell++)
            if (scanf("%d", &unvisited[cell / side][cell % side]) != 1) return 2;
        puts(crosses() ? "YES" : "NO");
    }
    return 0;
}
