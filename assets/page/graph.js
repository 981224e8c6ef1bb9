// Unpacks the positions that Pounce worked out. The page knows no rules: it only walks these.

/** A `Placing` starts with so many pieces, and then has these. */
export const RUNNERS = 7;
export const [EATEN, GATES, CRATES] = [RUNNERS, RUNNERS + 1, RUNNERS + 2];
/** The piece of a crate's hop. */
export const CRATE = RUNNERS;

/** Returns the start. @param {string} packed @returns {Promise<Position>} */
export async function unpack(packed) {
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  /** @type {PackedGraph} */
  const graph = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  let placing = graph.placings.map(() => 0);
  /** @type {Position[]} */
  const positions = graph.sets.map((set, index) => {
    const [moves, steps] = graph.moveSets[set] ?? [[], []];
    placing = placing.map((number, column) => number + graph.placings[column][index]);
    return { win: graph.wins[index], placing, moves, steps, next: [], paths: [], ending: graph.endings[~set] };
  });
  let edge = 0;
  let target = 0;
  for (const position of positions) {
    position.paths = position.moves.map((_, index) => graph.paths[edge + index]);
    position.next = position.moves.map(() => positions[(target += graph.edges[edge++])]);
  }
  return positions[graph.start];
}

/** How the pieces move in one of a position's moves. @param {Position} position @param {number} index @returns {Beat[]} */
export function beatsOf({ placing, paths, next }, index) {
  const after = next[index].placing;
  const hops = after.slice(0, RUNNERS).flatMap((to, piece) => (to === placing[piece] ? [] : [piece, placing[piece], to, to]));
  return paths[index] ?? (hops.length > 0 ? [[...after, ...hops]] : []);
}
