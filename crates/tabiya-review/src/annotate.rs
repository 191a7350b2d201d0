//! Writes a review into a game tree.

use tabiya_movegen::{Color, Position};
use tabiya_pgn::{EditError, Eval, GameTree, NodeId};

use crate::{MoveReview, Review};

/// The plies of a better line that are shown.
const LINE_LEN: usize = 8;
/// A win that endgame tables prove is written as this.
const MOST_CENTIPAWNS: i32 = 10_000;

impl Review {
    /// Adds to the main line an `%eval` for each move; a glyph, a comment and the better line for
    /// each bad one; and the tags `WhiteAccuracy` and `BlackAccuracy`.
    ///
    /// What the tree has already is kept, its own evaluations and glyphs too, and so are the verdicts of
    /// an earlier review. Returns how many moves were annotated: none if the review is not
    /// [complete](Self::is_complete), and fewer than were reviewed if the tree is of another game.
    pub fn annotate(&self, tree: &mut GameTree) -> usize {
        if !self.is_complete || *tree.start_position() != self.start {
            return 0;
        }
        let line = tree.mainline().zip(&self.moves);
        let same = line.take_while(|(node, review)| node.chess_move() == Some(review.chess_move()));
        let nodes: Vec<_> = same.map(|(node, _)| node.id()).collect();

        let (mut parent, mut position) = (NodeId::ROOT, self.start.clone());
        for (&node, review) in nodes.iter().zip(&self.moves) {
            // The nodes are this tree's, the moves legal and the texts plain, so nothing is refused.
            let _ = annotate_move(tree, [parent, node], &position, review);
            position.play_unchecked(review.chess_move());
            parent = node;
        }
        let is_whole = nodes.len() == self.moves.len() && nodes.len() == tree.mainline().count();
        for color in Color::ALL.into_iter().filter(|_| is_whole) {
            let name = format!("{color}Accuracy");
            if let Some(accuracy) =
                self.accuracy(color).filter(|_| tree.tags().get(&name).is_none())
            {
                let _ = tree.tags_mut().set(&name, &format!("{accuracy:.1}"));
            }
        }
        nodes.len()
    }
}

fn annotate_move(
    tree: &mut GameTree,
    [parent, node]: [NodeId; 2],
    before: &Position,
    review: &MoveReview,
) -> Result<(), EditError> {
    let notes = tree.notes_mut(node)?;
    let score = review.white_score();
    let eval = match score.mate_in_moves() {
        Some(0) => None,
        Some(moves) => Some(Eval::Mate(moves)),
        None => Some(Eval::Centipawns(score.to_raw().clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS))),
    };
    if notes.eval().is_none() {
        notes.set_eval(eval);
    }

    let Some((judgement, &better)) = review.judgement().zip(review.best_line().first()) else {
        return Ok(());
    };
    if notes.comments().iter().any(|comment| is_verdict(comment)) {
        return Ok(());
    }
    if !notes.nags().iter().any(|nag| (1..=6).contains(&nag.number())) {
        notes.add_nag(judgement.nag());
    }
    notes.add_comment(&format!("{judgement}. {} was better.", before.san(better)))?;
    review
        .best_line()
        .iter()
        .take(LINE_LEN)
        .try_fold(parent, |at, &mv| tree.add_move(at, mv))
        .map(drop)
}

fn is_verdict(comment: &str) -> bool {
    let first_word = comment.split_once(". ").map(|(word, _)| word);
    matches!(first_word, Some("Inaccuracy" | "Mistake" | "Blunder"))
        && comment.ends_with(" was better.")
}
