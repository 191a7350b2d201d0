//! A game for three. X, O and V take turns on a board of 5 by 5, and the first with three in a row wins. You
//! are X; O thinks that everyone is against it, and V that each plays to win. Type a cell from 1 to 25.

use std::fmt;

use tabiya::search::{Limits, Lookahead, OpenTabletop, Tabletop, Turn};

/// A row takes six bits: five cells, and a gap that keeps lines from wrapping round.
const CELLS: u32 = 0b011111_011111_011111_011111_011111;
const DIRECTIONS: [u32; 4] = [1, 5, 6, 7];
const MARKS: [char; 3] = ['X', 'O', 'V'];

#[derive(Clone, Default)]
pub(crate) struct ThreeInARow {
    marks: [u32; 3],
    player: usize,
}

fn bit(cell: u32) -> u32 {
    1 << (cell - 1 + (cell - 1) / 5)
}

impl ThreeInARow {
    fn empty(&self) -> u32 {
        CELLS & !(self.marks[0] | self.marks[1] | self.marks[2])
    }

    fn winner(&self) -> Option<usize> {
        self.marks
            .iter()
            .position(|&it| DIRECTIONS.iter().any(|step| it & it >> step & it >> (2 * step) != 0))
    }
}

impl Tabletop for ThreeInARow {
    /// A cell, from 1.
    type Move = u32;

    fn players(&self) -> usize {
        3
    }

    fn turn(&self) -> Turn {
        if self.winner().is_some() || self.empty() == 0 {
            Turn::Over
        } else {
            Turn::Player(self.player)
        }
    }

    fn moves(&self, _: usize, moves: &mut Vec<u32>) {
        moves.extend((1..=25).filter(|&cell| self.empty() & bit(cell) != 0));
    }

    fn play(&mut self, cell: u32) {
        self.marks[self.player] |= bit(cell);
        self.player = (self.player + 1) % 3;
    }

    fn payoff(&self, player: usize) -> f64 {
        self.winner().map_or(1.0 / 3.0, |winner| if winner == player { 1.0 } else { 0.0 })
    }
}

impl OpenTabletop for ThreeInARow {}

/// A player's share of the lines that someone has begun and can still complete.
pub(crate) fn evaluate(state: &ThreeInARow, player: usize) -> f64 {
    let lines = state.marks.map(|marks| {
        let room = marks | state.empty();
        let count = |step: &u32| {
            let open = room & room >> step & room >> (2 * step);
            (open & (marks | marks >> step | marks >> (2 * step))).count_ones()
        };
        f64::from(1 + DIRECTIONS.iter().map(count).sum::<u32>())
    });
    lines[player] / lines.iter().sum::<f64>()
}

impl fmt::Display for ThreeInARow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 1..=25 {
            match self.marks.iter().position(|marks| marks & bit(cell) != 0) {
                Some(player) => write!(f, "{:>3}", MARKS[player])?,
                None => write!(f, "{cell:>3}")?,
            }
            f.write_str(if cell % 5 == 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

fn main() {
    let mut state = ThreeInARow::default();
    let mut computers = [Lookahead::paranoid(evaluate), Lookahead::max_n(evaluate)];
    println!("{state}");
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let is_empty = |&cell: &u32| (1..=25).contains(&cell) && state.empty() & bit(cell) != 0;
        let Some(cell) = line.trim().parse().ok().filter(is_empty) else {
            println!("Type the number of an empty cell.");
            continue;
        };
        state.play(cell);
        for computer in &mut computers {
            if let Some(cell) = computer.search(&state, Limits::nodes(500_000)).best_move() {
                state.play(cell);
            }
        }
        println!("{state}");
        if state.turn() == Turn::Over {
            return println!(
                "{}",
                state.winner().map_or("A draw.".to_owned(), |it| format!("{} won.", MARKS[it]))
            );
        }
    }
}
