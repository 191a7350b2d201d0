//! Plays the turns of a game, for random games, matches and checks.

use alloc::vec::Vec;

use super::{Dice, Tabletop, Turn};

/// Moves a game on at random, and keeps the lists that this needs.
pub(super) struct RandomMover<Move> {
    pub(super) dice: Dice,
    pub(super) moves: Vec<Move>,
    chances: Vec<(Move, f64)>,
    /// The moves of the last turn.
    pub(super) played: Vec<Move>,
}

impl<Move: Copy> RandomMover<Move> {
    pub(super) fn new(dice: Dice) -> RandomMover<Move> {
        RandomMover { dice, moves: Vec::new(), chances: Vec::new(), played: Vec::new() }
    }

    pub(super) fn list<G: Tabletop<Move = Move>>(&mut self, state: &G, player: usize) {
        self.moves.clear();
        state.moves(player, &mut self.moves);
    }

    /// Plays one turn, in which chance rolls and `choose` picks each player's move from `self.moves`. `None` if
    /// the game is over, or someone has no move.
    pub(super) fn play_turn_by<G: Tabletop<Move = Move>>(
        &mut self,
        state: &mut G,
        mut choose: impl FnMut(&mut Self, &G, usize) -> Option<Move>,
    ) -> Option<()> {
        self.played.clear();
        let players = match state.turn() {
            Turn::Over => return None,
            Turn::Player(player) => player..player + 1,
            Turn::Everyone => 0..state.players(),
            Turn::Chance => {
                self.chances.clear();
                state.chances(&mut self.chances);
                self.played.push(self.dice.pick(&self.chances)?);
                0..0
            }
        };
        for player in players {
            self.list(state, player);
            let mv = choose(self, state, player)?;
            self.played.push(mv);
        }
        self.played.iter().for_each(|&mv| state.play(mv));
        Some(())
    }

    pub(super) fn play_turn<G: Tabletop<Move = Move>>(&mut self, state: &mut G) -> Option<()> {
        self.play_turn_by(state, |mover, _, _| mover.dice.0.choose(&mover.moves))
    }
}
