type Place = [row: number, col: number];

function canReachCheese(grid: number[][]): boolean {
  const open: Place[] = [[0, 0]];
  for (const [row, col] of open) {
    if (!grid[row]?.[col]) continue;
    if (grid[row][col] === 9) return true;
    grid[row][col] = 0;
    open.push([row + 1, col], [row, col + 1], [row - 1, col], [row, col - 1]);
  }
  return false;
}
