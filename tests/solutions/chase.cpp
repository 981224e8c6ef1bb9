class Solution {
    bool won[64][64];

public:
    bool canMouseWin(vector<string> &grid, int catJump, int mouseJump) {
        int rows = grid.size(), cols = grid[0].size();
        string cells = accumulate(grid.begin(), grid.end(), string());
        int food = cells.find('F');
        auto moves = [&](int at, int jump) {
            vector<int> found{at};
            for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}})
                for (int k = 1; k <= jump; k++) {
                    int r = at / cols + dr * k, c = at % cols + dc * k;
                    if (r < 0 || c < 0 || r >= rows || c >= cols) break;
                    if (grid[r][c] == '#') break;
                    found.push_back(r * cols + c);
                }
            return found;
        };
        for (bool changed = true; exchange(changed, false);)
            for (int c = 0; c < rows * cols; c++) {
                auto replies = moves(c, catJump);
                for (int to = 0; to < rows * cols; to++) {
                    if (to == c || c == food || cells[to] == '#' || cells[c] == '#') continue;
                    if (to != food && !ranges::all_of(replies, [&](int reply) { return won[to][reply]; })) continue;
                    for (int m : moves(to, mouseJump))
                        if (m != c && !won[m][c]) won[m][c] = changed = true;
                }
            }
        return won[cells.find('M')][cells.find('C')];
    }
};
