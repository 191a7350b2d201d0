//! Many games as one tree, and where another game leaves it.

use std::collections::HashMap;

use tabiya_game::{Game, Rules};
use tabiya_movegen::Position;

use super::{EditError, GameTree, Node, NodeId, error::Cause};

impl<P: Rules> GameTree<P> {
    /// Adds every line of `other`, with the comments and glyphs that this tree lacks. A new move becomes the
    /// last variation. The tags stay as they are.
    ///
    /// ```
    /// use tabiya_pgn::GameTree;
    ///
    /// let mut tree: GameTree = "1. e4 e5 2. Nf3 *".parse()?;
    /// tree.merge(&"1. e4 c5 {Sicilian} *".parse()?)?;
    /// assert!(tree.to_string().ends_with("1. e4 e5 (1... c5 { Sicilian }) 2. Nf3 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two start from different positions.
    pub fn merge(&mut self, other: &GameTree<P>) -> Result<(), EditError> {
        if self.start != other.start {
            return Err(EditError(Cause::Start));
        }
        self.notes_of(NodeId::ROOT).add_missing(other.root().notes());
        let mut pairs = vec![(NodeId::ROOT, other.root())];
        while let Some((parent, theirs)) = pairs.pop() {
            for child in theirs.children() {
                let same = Node { tree: self, id: parent }
                    .children()
                    .find(|ours| ours.chess_move() == child.chess_move());
                let id =
                    same.map(Node::id).unwrap_or_else(|| self.append(parent, child.chess_move()));
                if !child.notes().is_empty() {
                    self.notes_of(id).add_missing(child.notes());
                    self.settle_leading_comments(parent);
                }
                pairs.push((id, child));
            }
        }
        Ok(())
    }
}

/// The positions of one or more trees, with the moves that they give in each. It tells where a game left the
/// prepared lines, by whatever order of moves it came.
///
/// ```
/// use tabiya_pgn::{GameTree, Repertoire};
///
/// let mut repertoire = Repertoire::new();
/// repertoire.add(&"1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 *".parse::<GameTree>()?);
/// let game = "1. c4 e6 2. d4 Nf6 3. Nc3 d5 *".parse::<GameTree>()?.to_game();
///
/// let departure = repertoire.departure(&game).unwrap();
/// let position = &game.positions()[departure.ply()];
/// assert_eq!(position.san(departure.played()), "d5");
/// assert_eq!(position.san(departure.expected()[0]), "Bb4");
/// # Ok::<(), tabiya_pgn::PgnError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repertoire<P: Rules = Position> {
    moves: HashMap<P, Vec<P::Move>>,
}

/// The move with which a game left a [`Repertoire`] for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure<'a, P: Rules = Position> {
    ply: usize,
    played: P::Move,
    expected: &'a [P::Move],
}

impl<P: Rules> Repertoire<P> {
    /// A repertoire with no position.
    pub fn new() -> Repertoire<P> {
        Repertoire { moves: HashMap::new() }
    }

    /// Adds all the lines of a tree.
    pub fn add(&mut self, tree: &GameTree<P>) {
        let mut waiting = vec![(tree.root(), tree.start_position().clone())];
        while let Some((node, position)) = waiting.pop() {
            let moves = self.moves.entry(position.clone()).or_default();
            for child in node.children() {
                let mut next = position.clone();
                child.apply_unchecked(&mut next);
                waiting.push((child, next));
                moves.extend(child.chess_move().filter(|mv| !moves.contains(mv)));
            }
        }
    }

    /// The move after the last position of the game that the repertoire has. There is none if the game ends
    /// inside the repertoire, or was never in it.
    pub fn departure(&self, game: &Game<P>) -> Option<Departure<'_, P>> {
        let mut positions = game.positions().iter().enumerate().rev();
        let (ply, expected) =
            positions.find_map(|(ply, position)| Some((ply, self.moves.get(position)?)))?;
        Some(Departure { ply, played: *game.moves().get(ply)?, expected })
    }
}

impl<'a, P: Rules> Departure<'a, P> {
    /// How many moves of the game came before.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move.
    pub fn played(&self) -> P::Move {
        self.played
    }

    /// The repertoire's moves there. There are none if its line has ended.
    pub fn expected(&self) -> &'a [P::Move] {
        self.expected
    }
}
