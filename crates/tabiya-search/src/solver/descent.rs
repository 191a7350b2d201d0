//! The search below one state. Its recursion is a stack of frames, so that it can pause anywhere.

use alloc::vec::Vec;
use core::cmp::Ordering::{Greater, Less};

use super::{
    numbers::{NEVER, Numbers, beyond},
    table::Table,
};
use crate::{GameState, repetition::Path};

/// Keeps the two players' attempts apart in the table.
const SECOND_ATTACKER: u64 = 0x5851_f42d_4c95_7f2d;

pub(super) struct Descent<G: GameState> {
    pub(super) table: Table,
    path: Path,
    pub(super) nodes: u64,
    /// The player to move at the root of the whole search, and whether that is the attacker.
    attacker: Option<(G::Player, bool)>,
    frames: Vec<Frame>,
    /// The children of all frames, in their order.
    children: Vec<Child<G>>,
    moves: Vec<G::Move>,
}

struct Frame {
    key: Option<u64>,
    is_attacker: bool,
    /// The win must come within so many plies.
    plies: u16,
    /// The frame returns when either of its numbers reaches its limit.
    limits: Numbers,
    first_child: usize,
    /// The child that is being searched.
    chosen: usize,
    nodes_before: u64,
}

struct Child<G: GameState> {
    mv: G::Move,
    state: G,
    key: Option<u64>,
    numbers: Numbers,
}

/// The numbers of the state that a descent began in, and its most promising move.
pub(super) type Finding<Move> = (Numbers, Option<Move>);

impl<G: GameState> Descent<G> {
    pub(super) fn new(table: Table) -> Descent<G> {
        let (frames, children, moves) = (Vec::new(), Vec::new(), Vec::new());
        Descent { table, path: Path::new(&[]), nodes: 0, attacker: None, frames, children, moves }
    }

    /// Drops any descent under way, and all that has been learnt.
    pub(super) fn reset(&mut self, history: &[u64]) {
        self.table.clear();
        self.frames.clear();
        self.children.clear();
        (self.path, self.nodes) = (Path::new(history), 0);
    }

    /// Begins to search `state` until it is settled, or its proof number reaches `limit`. The attacker is
    /// `player` if `attacks`, and else the other.
    pub(super) fn begin(
        &mut self,
        state: G,
        (player, attacks): (G::Player, bool),
        plies: u16,
        limit: u32,
    ) {
        self.attacker = Some((player, attacks));
        let key = state.key();
        self.enter(state, key, plies, Numbers::open(limit, NEVER));
    }

    fn is_attacker(&self, player: G::Player) -> bool {
        self.attacker.is_some_and(|(first, attacks)| (player == first) == attacks)
    }

    fn table_key(&self, key: Option<u64>) -> Option<u64> {
        let is_second = self.attacker.is_some_and(|(_, attacks)| !attacks);
        key.map(|key| if is_second { key ^ SECOND_ATTACKER } else { key })
    }

    /// Searches until `until` nodes have been visited, or the descent is over.
    pub(super) fn advance(&mut self, until: u64) -> Option<Finding<G::Move>> {
        while self.nodes < until {
            let frame = self.frames.last_mut()?;
            let children = &self.children[frame.first_child..];
            let (numbers, best, runner_up) = sum_up(children, frame.is_attacker);
            if numbers.proof < frame.limits.proof && numbers.disproof < frame.limits.disproof {
                // The child may go on until the runner-up is clearly easier, or this frame reaches a limit.
                let (own_limit, other_limit) = frame.limits.by_mover(frame.is_attacker);
                let child = &children[best];
                let slack = other_limit - numbers.by_mover(frame.is_attacker).1;
                let other_limit = slack.saturating_add(child.numbers.by_mover(frame.is_attacker).1);
                let limits = Numbers::open(own_limit.min(beyond(runner_up)), other_limit)
                    .by_mover(frame.is_attacker);
                frame.chosen = frame.first_child + best;
                let plies = frame.plies - 1;
                self.enter(
                    child.state.clone(),
                    child.key,
                    plies,
                    Numbers::open(limits.0, limits.1),
                );
                continue;
            }
            let best_move = children.get(best).map(|child| child.mv);
            self.leave(numbers);
            match self.frames.last() {
                Some(parent) => self.children[parent.chosen].numbers = numbers,
                None => return Some((numbers, best_move)),
            }
        }
        None
    }

    /// Makes a frame, and gives each of its children first numbers.
    fn enter(&mut self, state: G, key: Option<u64>, plies: u16, limits: Numbers) {
        let (first_child, nodes_before) = (self.children.len(), self.nodes);
        self.path.push(key.unwrap_or(0));
        self.moves.clear();
        state.moves(&mut self.moves);
        self.nodes += self.moves.len().max(1) as u64;
        for &mv in &self.moves {
            let mut state = state.clone();
            state.play(mv);
            let key = state.key();
            self.table.prefetch(self.table_key(key).unwrap_or(0));
            self.children.push(Child { mv, state, key, numbers: Numbers::DISPROVEN });
        }
        for child in first_child..self.children.len() {
            self.children[child].numbers = self.first_numbers(child, plies - 1);
        }
        let is_attacker = self.is_attacker(state.player());
        self.frames.push(Frame {
            key,
            is_attacker,
            plies,
            limits,
            first_child,
            chosen: 0,
            nodes_before,
        });
    }

    #[inline(always)]
    fn first_numbers(&mut self, child: usize, plies: u16) -> Numbers {
        let Child { state, key, .. } = &self.children[child];
        if key.is_some_and(|key| self.path.contains(key)) {
            return Numbers::REPEATED;
        }
        // With no plies left the state must be settled here, whatever hope the table has for it.
        let table_key = self.table_key(*key).filter(|_| plies > 0);
        if let Some(known) = table_key.and_then(|key| self.table.probe(key, plies)) {
            return known;
        }
        if let Some(verdict) = state.outcome() {
            let is_won = self.attacker.is_some_and(|(player, attacks)| {
                verdict.for_player(player) == if attacks { Greater } else { Less }
            });
            return if is_won { Numbers::proven(0) } else { Numbers::DISPROVEN };
        }
        if plies == 0 {
            return Numbers::DISPROVEN;
        }
        // The more moves a player has, the harder it is to show that all of them fail.
        self.moves.clear();
        state.moves(&mut self.moves);
        let moves = self.moves.len().max(1) as u32;
        if self.is_attacker(state.player()) {
            Numbers::open(1, moves)
        } else {
            Numbers::open(moves, 1)
        }
    }

    fn leave(&mut self, numbers: Numbers) {
        let Some(frame) = self.frames.pop() else { return };
        if let Some(key) = self.table_key(frame.key).filter(|_| !numbers.is_by_repetition) {
            self.table.store(key, numbers, frame.plies, self.nodes - frame.nodes_before);
        }
        self.children.truncate(frame.first_child);
        self.path.pop();
    }
}

/// A state's numbers from its children's, the place of the child that is easiest for the mover, and the
/// mover's number in the next easiest. In a proven state that child is on the main line.
#[inline(always)]
fn sum_up<G: GameState>(children: &[Child<G>], is_attacker: bool) -> (Numbers, usize, u32) {
    let (mut best, mut least, mut runner_up, mut sum) = (0, NEVER, NEVER, 0_u64);
    for (place, child) in children.iter().enumerate() {
        let (own, other) = child.numbers.by_mover(is_attacker);
        sum += u64::from(other);
        runner_up = runner_up.min(own.max(least));
        if own < least {
            (best, least) = (place, own);
        }
    }
    let sum = if least == 0 { NEVER } else { sum.min(u64::from(NEVER - 1)) as u32 };
    let (proof, disproof) = Numbers::open(least, sum).by_mover(is_attacker);
    let all = children.iter().map(|child| child.numbers).enumerate();
    if proof == 0 {
        // The attacker hurries, and the defender delays.
        let proofs = all.filter(|(_, numbers)| numbers.proof == 0);
        let main =
            proofs.min_by_key(|(_, it)| if is_attacker { it.plies } else { u16::MAX - it.plies });
        return main.map_or((Numbers::DISPROVEN, 0, NEVER), |(place, it)| {
            (Numbers::proven(it.plies + 1), place, NEVER)
        });
    }
    if disproof == 0 {
        let mut disproofs =
            all.filter(|(_, it)| it.disproof == 0).map(|(_, it)| it.is_by_repetition);
        let is_by_repetition =
            if is_attacker { disproofs.any(|it| it) } else { disproofs.all(|it| it) };
        return (Numbers { is_by_repetition, ..Numbers::DISPROVEN }, best, NEVER);
    }
    (Numbers::open(proof, disproof), best, runner_up)
}
