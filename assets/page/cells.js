// Where a cell is, and what it is called.

/** The side of a cell in the export's pictures. */
export const CELL = 60;

/** @param {Board} board @param {Move} cell */
export const place = (board, cell) => ({ row: Math.floor(cell / board.cols), col: cell % board.cols });

/** @param {number} col @returns {string} */
const letters = (col) => (col < 26 ? "" : letters(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));

/** @param {Board | null} board @param {Move} move */
export const nameOf = (board, move) => (board ? letters(place(board, move).col) + (place(board, move).row + 1) : String(move));

/** The cells of the board that a text names. @param {Board} board @param {string} text */
export function cellsNamed(board, text) {
  const cells = [...text.matchAll(/\b([a-z]{1,2})([1-9]\d{0,2})\b/g)].flatMap(([, column, row]) => {
    const col = [...column].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 96, 0) - 1;
    return col < board.cols && Number(row) <= board.rows ? [(Number(row) - 1) * board.cols + col] : [];
  });
  return [...new Set(cells)];
}
