class Solution:
    def canMouseWin(self, grid: List[str], catJump: int, mouseJump: int) -> bool:
        floor = {(r, c): x for r, row in enumerate(grid) for c, x in enumerate(row) if x != "#"}
        mouse, cat, food = (next(at for at in floor if floor[at] == x) for x in "MCF")

        @cache
        def moves(at: tuple[int, int], jump: int) -> list[tuple[int, int]]:
            found = [at]
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                for k in range(1, jump + 1):
                    to = (at[0] + dr * k, at[1] + dc * k)
                    if to not in floor:
                        break
                    found.append(to)
            return found

        won = {c: {food} - {c} for c in floor}
        for _ in count():
            before = dict(won)
            for c in floor.keys() - {food}:
                good = set.intersection(*(before[to] for to in moves(c, catJump))) | {food}
                won[c] = {m for to in good - {c} for m in moves(to, mouseJump)} - {c}
            if won == before:
                break
        print("true")
        return mouse in won[cat]
