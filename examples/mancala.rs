//! Mancala (Kalah), where a move can earn another. The search needs no help with that: it only
//! asks whose turn it is. Here a deep search plays a match against a shallow one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use tabiya::{
    Limits, Score,
    search::{AlphaBeta, GameState, Match, Verdict},
};

/// Each player has six pits and then a store. Seeds are sown towards higher indices.
#[derive(Clone, Hash)]
pub(crate) struct Mancala {
    seeds: [u8; 14],
    player: usize,
}

impl Mancala {
    pub(crate) const START: Mancala =
        Mancala { seeds: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], player: 0 };

    fn pits(&self, player: usize) -> &[u8] {
        &self.seeds[7 * player..][..6]
    }
}

fn store(player: usize) -> usize {
    7 * player + 6
}

impl GameState for Mancala {
    type Move = usize;
    type Player = usize;

    fn player(&self) -> usize {
        self.player
    }

    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend((0..6).rev().filter(|&pit| self.pits(self.player)[pit] > 0));
    }

    fn play(&mut self, pit: usize) {
        let (us, mut at) = (self.player, 7 * self.player + pit);
        for _ in 0..std::mem::take(&mut self.seeds[at]) {
            at = (at + if (at + 1) % 14 == store(1 - us) { 2 } else { 1 }) % 14;
            self.seeds[at] += 1;
        }
        // A last seed in our store earns another move. One in an empty pit of ours captures.
        if at != store(us) {
            if at / 7 == us && self.seeds[at] == 1 && self.seeds[12 - at] > 0 {
                self.seeds[store(us)] +=
                    std::mem::take(&mut self.seeds[at]) + std::mem::take(&mut self.seeds[12 - at]);
            }
            self.player = 1 - us;
        }
    }

    fn outcome(&self) -> Option<Verdict<usize>> {
        let is_over = (0..2).any(|player| self.pits(player) == [0; 6]);
        let seeds = |player: usize| i32::from(self.seeds[7 * player..][..7].iter().sum::<u8>());
        is_over.then(|| Verdict::Lead(0, 100 * (seeds(0) - seeds(1))))
    }

    fn key(&self) -> Option<u64> {
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(self))
    }
}

pub(crate) fn evaluate(state: &Mancala) -> Score {
    let stored = |player| i32::from(state.seeds[store(player)]);
    Score::centipawns(100 * (stored(state.player) - stored(1 - state.player)))
}

fn main() {
    let player = |depth| {
        let mut player = AlphaBeta::new(evaluate);
        move |state: &Mancala| player.search(state, Limits::depth(depth)).best_move()
    };
    println!(
        "Depth 7 against depth 2: {}",
        Match::new(Mancala::START).with_games(40).play(player(7), player(2))
    );
}
