static signed char known[1 << 20];

static bool wins(int highest, int left, int taken) {
    for (int card = 1; card <= highest && !known[taken]; card++) {
        int bit = 1 << (card - 1);
        if (!(taken & bit) && (card >= left || !wins(highest, left - card, taken | bit))) known[taken] = 1;
    }
    if (!known[taken]) known[taken] = -1;
    return known[taken] > 0;
}

bool canIWin(int highest, int target) {
    memset(known, 0, (size_t)1 << highest);
    return highest * (highest + 1) / 2 >= target && wins(highest, target, 0);
}
