class Solution {
    private final Map<Integer, Boolean> known = new HashMap<>();

    public boolean canIWin(int highest, int target) {
        if (highest * (highest + 1) / 2 < target) return false;
        return wins(highest, target, 0);
    }

    private boolean wins(int highest, int left, int taken) {
        if (known.containsKey(taken)) return known.get(taken);
        boolean found = false;
        for (int card = highest; card >= 1 && !found; card--) {
            if ((taken >> card & 1) == 1) continue;
            found = card >= left || !wins(highest, left - card, taken | 1 << card);
        }
        known.put(taken, found);
        return found;
    }
}
