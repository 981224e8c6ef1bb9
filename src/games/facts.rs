//! The facts of each game. A puzzle says which of these it has, and shared code asks only them.

use crate::base::limits;
use crate::board::Piece;
use crate::solver::game::Game;

pub static CHASE: Game = Game {
    key: "chase",
    noun: "chase",
    sides: &["mouse", "cat"],
    is_solitaire: false,
    move_noun: "move",
    pieces: &Piece::ALL,
    only_shortest_wins: false,
    is_plain_walk: false,
    mouse_starts_anywhere: false,
    side_limit: Some(limits::CHASE_SIDE),
    hardness_map_cells: 1024,
    how_to_play: "Chase. The mouse moves first, then the cat, in turn. A move is to stay, or to go up to its jump straight up, \
        down, left or right, never diagonally. Walls block, but a piece can be jumped over. The mouse wins by landing on \
        the cheese. The cat wins by sharing the mouse's cell, by landing on the cheese if it is a clever cat, or by holding out: keeping the \
        mouse from the cheese for ever, or until the move limit.",
    turn: "In your turn, go up, down, left or right as far as the mouse jumps, or wait. Then every cat moves.",
    question: "Who wins, and with which first move?",
};

/// A chase in which no cat is clever.
pub static CLOCKWORK: Game = Game {
    is_solitaire: true,
    how_to_play: "Clockwork chase. The mouse moves first: it waits, or goes up to its jump straight up, down, left or \
        right, never diagonally. Then each cat takes its steps by its own rule. The mouse wins by landing on the cheese, \
        and loses if it shares a cell with a cat. A cat on the cheese has won nothing.",
    question: "Can it be solved, and in how few moves?",
    ..CHASE
};

/// A maze of walls alone, in which the mouse takes single steps to any cheese.
pub static MAZE: Game = Game {
    key: "maze",
    noun: "maze",
    sides: &["mouse"],
    is_solitaire: true,
    move_noun: "move",
    pieces: &[Piece::Mouse, Piece::Cheese],
    only_shortest_wins: true,
    is_plain_walk: true,
    mouse_starts_anywhere: true,
    side_limit: Some(limits::MAZE_SIDE),
    hardness_map_cells: 1024,
    how_to_play: "Maze. The mouse goes up, down, left or right, never diagonally, and must find its way to a cheese.",
    turn: "The mouse steps up, down, left or right.",
    question: "Can it reach a cheese, and in how few moves?",
};

/// Any other maze.
pub static MAZE_WITH_PARTS: Game = Game {
    is_plain_walk: false,
    side_limit: Some(limits::SIDE_WITH_PARTS),
    turn: "The mouse goes up, down, left or right, as far as it jumps.",
    question: "Can it be solved, and in how few moves?",
    ..MAZE
};

pub static NUMBERS: Game = Game {
    key: "numbers",
    noun: "number game",
    sides: &["first player", "second player"],
    is_solitaire: false,
    move_noun: "pick",
    pieces: &[],
    only_shortest_wins: false,
    is_plain_walk: false,
    mouse_starts_anywhere: false,
    side_limit: None,
    hardness_map_cells: 0,
    how_to_play: "Numbers. Two players take turns to pick a number and add it to one total. Whoever brings the total to the \
        target wins. Each puzzle says whether passing the target wins or loses, and whether a number can be picked again.",
    turn: "You and the other player take turns to pick a number, and add it to one total.",
    question: "Who wins, and with which first pick?",
};
