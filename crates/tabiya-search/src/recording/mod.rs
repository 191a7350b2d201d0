//! Records the tree that a search visits, and draws it.

mod dot;
mod svg;
mod text;

use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

use crate::{Arrival, Observer, Score};

/// An [`Observer`] that keeps the last pass of a search: each state's window and score, and the
/// moves that were cut off. It prints as an indented list.
///
/// As in textbooks, everything is shown from the side of the player to move at the root, who
/// maximises. A score that is only a bound has `≤` or `≥` before it. [`negamax`](Self::negamax) shows
/// each state from its own side, as the code has it.
///
/// ```
/// use tabiya_search::{Algorithm, Limits, Recording, Searcher, TextbookTree};
///
/// let (tree, mut recording) = ("[[2, 8], [1, 9]]".parse()?, Recording::new());
/// Searcher::plain(Algorithm::AlphaBetaFailSoft, TextbookTree::value)
///     .search_observed(&tree, Limits::depth(2), &mut recording);
/// assert_eq!(recording.to_string(), "\
/// max 2 [-∞, ∞]
///   0: min 2 [-∞, ∞]
///     0: max 2 [-∞, ∞]
///     1: max 8 [-∞, 2]
///   1: min ≤1 [2, ∞]
///     0: max 1 [2, ∞]
///     1: cut off
/// ");
/// # Ok::<(), tabiya_search::TextbookTreeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// Each before its children.
    nodes: Vec<Node>,
    /// The present line; `None` for a state that there was no room for.
    line: Vec<Option<usize>>,
    left_out: u64,
    is_negamax: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    parent: Option<usize>,
    ply: usize,
    label: String,
    /// `None` if the move was cut off.
    visit: Option<Visit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Visit {
    is_max: bool,
    window: [Score; 2],
    /// `None` if the search was stopped in this state.
    score: Option<Score>,
}

impl Recording {
    /// The most states that are kept.
    pub const MAX_NODES: usize = 10_000;

    /// An empty recording. Moves are labelled with their `Debug` text.
    pub fn new() -> Recording {
        Recording::default()
    }

    /// An empty recording in which each window and score is from the side of the player to move in that state.
    pub fn negamax() -> Recording {
        Recording { is_negamax: true, ..Recording::new() }
    }

    /// How many states there was no room for.
    pub fn left_out(&self) -> u64 {
        self.left_out
    }

    fn add(&mut self, mv: Option<&dyn Debug>, visit: Option<Visit>) -> Option<usize> {
        if self.nodes.len() == Recording::MAX_NODES {
            self.left_out += 1;
            return None;
        }
        let label =
            mv.map(|mv| format!("{mv:?}").replace(char::is_control, " ")).unwrap_or_default();
        self.nodes.push(Node {
            parent: self.line.last().copied().flatten(),
            ply: self.line.len(),
            label,
            visit,
        });
        Some(self.nodes.len() - 1)
    }

    /// The score, as a bound if the state has moves and its score is outside its window.
    fn score_text(&self, index: usize) -> String {
        let Some(Visit { window: [alpha, beta], score: Some(score), .. }) = self.nodes[index].visit
        else {
            return "?".into();
        };
        let has_moves = self.nodes.get(index + 1).is_some_and(|next| next.parent == Some(index));
        let bound = match has_moves {
            true if score <= alpha => "≤",
            true if score >= beta => "≥",
            _ => "",
        };
        format!("{bound}{}", number(score))
    }
}

impl Visit {
    fn window_text(&self) -> String {
        format!("[{}, {}]", number(self.window[0]), number(self.window[1]))
    }
}

fn number(score: Score) -> String {
    match score.to_centipawns() {
        _ if score == Score::INFINITY => "∞".into(),
        _ if score == -Score::INFINITY => "-∞".into(),
        Some(value) => format!("{value}"),
        None => format!("{score}"),
    }
}

impl<Move: Debug> Observer<Move> for Recording {
    fn begin(&mut self, Arrival { alpha, beta, .. }: Arrival) {
        *self = Recording { is_negamax: self.is_negamax, ..Recording::new() };
        let root = self.add(None, Some(Visit { is_max: true, window: [alpha, beta], score: None }));
        self.line.push(root);
    }

    fn enter(&mut self, mv: Move, Arrival { alpha, beta, is_root_player: is_max }: Arrival) {
        let window = if is_max || self.is_negamax { [alpha, beta] } else { [-beta, -alpha] };
        let node = self.add(Some(&mv), Some(Visit { is_max, window, score: None }));
        self.line.push(node);
    }

    fn skip(&mut self, mv: Move) {
        self.add(Some(&mv), None);
    }

    fn leave(&mut self, score: Score) {
        if let Some(visit) =
            self.line.pop().flatten().and_then(|node| self.nodes[node].visit.as_mut())
        {
            visit.score = Some(if visit.is_max || self.is_negamax { score } else { -score });
        }
    }
}
