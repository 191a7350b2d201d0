//! Connect Four against the alpha-beta player. Type a column from 1 to 7.

use std::{fmt, time::Duration};

use tabiya::{
    Limits, Score,
    search::{AlphaBeta, GameState, Verdict},
};

/// A column takes seven bits: six cells, and a gap that keeps lines from wrapping round.
const BOTTOM: u64 = 0x0408_1020_4081;
const CELLS: u64 = BOTTOM * 0x3f;
/// The steps up, along both diagonals, and sideways.
const DIRECTIONS: [u32; 4] = [1, 6, 8, 7];

#[derive(Clone, Default)]
pub(crate) struct ConnectFour {
    /// The discs of the player to move, and of the other.
    ours: u64,
    theirs: u64,
    is_second: bool,
}

impl GameState for ConnectFour {
    /// A column, from 1.
    type Move = u8;
    type Player = bool;

    fn player(&self) -> bool {
        self.is_second
    }

    /// The middle columns are usually best, so they come first.
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(
            [4, 3, 5, 2, 6, 1, 7].into_iter().filter(|&column| self.free_cell(column) != 0),
        );
    }

    fn play(&mut self, column: u8) {
        let ours = self.ours | self.free_cell(column);
        *self = ConnectFour { ours: self.theirs, theirs: ours, is_second: !self.is_second };
    }

    fn outcome(&self) -> Option<Verdict<bool>> {
        let has_four = DIRECTIONS.iter().any(|step| {
            let pairs = self.theirs & self.theirs >> step;
            pairs & pairs >> (2 * step) != 0
        });
        if has_four {
            Some(Verdict::Win(!self.is_second))
        } else {
            (self.ours | self.theirs == CELLS).then_some(Verdict::Draw)
        }
    }

    /// Adding the bottom row marks the top of each column, and our discs tell what is under it.
    fn key(&self) -> Option<u64> {
        Some((self.ours | self.theirs) + BOTTOM + self.ours)
    }
}

impl ConnectFour {
    fn free_cell(&self, column: u8) -> u64 {
        ((self.ours | self.theirs) + BOTTOM) & (0x3f << (7 * (column - 1)))
    }
}

/// Counts discs in the middle column, and empty cells that would complete a line of four.
pub(crate) fn evaluate(state: &ConnectFour) -> Score {
    let empty = CELLS & !(state.ours | state.theirs);
    let worth = |discs: u64| {
        let threats = DIRECTIONS.iter().fold(0, |threats, step| {
            let (below, above) =
                (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
            threats
                | below & (discs << (3 * step) | discs >> step)
                | above & (discs >> (3 * step) | discs << step)
        });
        (40 * (threats & empty).count_ones() + 10 * (discs & 0x3f << 21).count_ones()) as i32
    };
    Score::centipawns(worth(state.ours) - worth(state.theirs))
}

impl fmt::Display for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) =
            if self.is_second { (self.theirs, self.ours) } else { (self.ours, self.theirs) };
        for row in (0..6).rev() {
            for cell in (0..7).map(|column| 7 * column + row) {
                f.write_str(
                    [". ", "X ", "O "][(first >> cell & 1 | (second >> cell & 1) << 1) as usize],
                )?;
            }
            writeln!(f)?;
        }
        f.write_str("1 2 3 4 5 6 7")
    }
}

fn main() {
    let (mut state, mut computer) = (ConnectFour::default(), AlphaBeta::new(evaluate));
    println!("{state}");
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let is_open = |&column: &u8| (1..=7).contains(&column) && state.free_cell(column) != 0;
        let Some(column) = line.trim().parse().ok().filter(is_open) else {
            println!("Type the number of a column that is not full.");
            continue;
        };
        state.play(column);
        let report = computer.search(&state, Limits::time(Duration::from_millis(300)));
        if let Some(reply) = report.best_move() {
            println!("I play {reply}, and score myself {}.", report.score().in_points());
            state.play(reply);
        }
        println!("\n{state}");
        match state.outcome() {
            Some(Verdict::Win(is_second)) => {
                return println!("{} won.", if is_second { "The computer" } else { "You" });
            }
            Some(_) => return println!("A draw."),
            None => {}
        }
    }
}
