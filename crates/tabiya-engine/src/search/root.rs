//! The root of the tree: one depth for every line, each inside an aspiration window.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use tabiya_internal::sort_few_by_key;
use tabiya_movegen::Move;
use tabiya_search::{Bound, Score};

use super::{
    Depth, Value, Worker,
    history::QuietPlace,
    margins,
    root_move::RootMove,
    value::{DRAW, INFINITY, NodeKind, Window, is_decisive},
};
use crate::Line;

impl Worker {
    /// Searches every line to `depth`. The first moves of the list are then the best, in order.
    pub(super) async fn search_root(&mut self, depth: Depth) {
        self.root_depth = depth;
        for line in 0..self.line_count {
            self.deepest_ply = 0;
            self.aspirate(line, depth).await;
            if self.is_stopped {
                return;
            }
            let moves = &mut self.root_moves[..=line];
            let is_worse = |other: &RootMove| {
                other.tier == moves[line].tier && other.value() < moves[line].value()
            };
            let place = moves.iter().position(is_worse);
            moves[place.unwrap_or(line)..].rotate_right(1);
        }
    }

    /// Bets that the score is near the last one: a narrow window cuts off more, and is widened if
    /// the bet is lost.
    async fn aspirate(&mut self, line: usize, depth: Depth) {
        let mut width = margins::aspiration();
        let mut window = Window::FULL;
        if let Some(last) =
            self.root_moves[line].value().filter(|&last| depth >= 4 && !is_decisive(last))
        {
            width += last.abs() / 24;
            window = Window { alpha: last - width, beta: last + width };
        }
        // A move that has failed high is confirmed by a shallower search.
        let mut relief = 0;
        loop {
            let value = self.search_root_moves(line, window, (depth - relief).max(1)).await;
            match window.bound(value) {
                _ if self.is_stopped => return,
                Bound::Exact => return,
                Bound::Upper => {
                    window.beta = window.alpha.midpoint(window.beta).max(value + 1);
                    window.alpha = (value - width).max(-INFINITY);
                    relief = 0;
                }
                Bound::Lower => {
                    window.beta = (value + width).min(INFINITY);
                    relief = if is_decisive(value) { 0 } else { (relief + 1).min(3) };
                }
            }
            width += width / 2;
        }
    }

    /// The places of the moves that compete for the place `first`.
    pub(super) fn rivals(&self, first: usize) -> Range<usize> {
        let moves = &self.root_moves[first..];
        first..first + moves.iter().take_while(|root| root.tier == moves[0].tier).count()
    }

    /// Searches the moves from `first` on, and brings the best of them to that place.
    async fn search_root_moves(&mut self, first: usize, mut window: Window, depth: Depth) -> Value {
        let position = self.root.clone();
        let entry = self.probe(&position);
        let node = self.assess(&position, window, depth, NodeKind::Pv, entry);
        let context = self.context(&position);
        let rivals = self.rivals(first);
        // After the move that was best, captures come first, and then the best records.
        sort_few_by_key(&mut self.root_moves[first + 1..rivals.end], |root| {
            let history = if position.is_noisy(root.mv) && position.exchange_at_least(root.mv, 0) {
                INFINITY + position.exchange_value(root.mv)
            } else {
                self.histories.quiet(&context).of(&position, root.mv)
            };
            let depth = root.line.as_ref().map_or(0, |line| line.depth);
            let was_best_lately = depth > 0 && depth + 1 >= self.root_depth as u32;
            (!was_best_lately, -history, root.mv)
        });

        let (mut best, mut best_move) = (-INFINITY, None);
        for index in rivals {
            if self.must_pause() {
                self.pause().await;
            }
            if self.is_stopped {
                return DRAW;
            }
            let (mv, nodes_before) = (self.root_moves[index].mv, self.nodes);
            let candidate = self.candidate(&position, &context, mv, (index - first + 1) as u32);
            self.frame().played_number = candidate.number;
            self.frame().played_place = QuietPlace::of(&position, &context, mv);
            let next = self.descend(&position, mv);
            let value = self.search_move(&next, &node, window, depth - 1, candidate, best).await;
            self.ascend();
            self.root_moves[index].nodes += self.nodes - nodes_before;
            if self.is_stopped {
                return DRAW;
            }

            best = best.max(value);
            if value > window.alpha {
                self.record_line(index, value, window.bound(value));
                self.root_moves[first..=index].rotate_right(1);
                (window.alpha, best_move) = (value, Some(mv));
                if value >= window.beta {
                    break;
                }
            }
        }
        if first == 0 && self.searches_all_moves {
            self.remember(&position, &node, best, best_move);
        }
        best
    }

    fn record_line(&mut self, index: usize, value: Value, bound: Bound) {
        let root = &mut self.root_moves[index];
        let moves = match (root.line.take(), &self.frames[1].pv[..]) {
            // A move that fails high brings no line of its own. Its last one is the best guess.
            (Some(last), []) if bound == Bound::Lower && !is_decisive(value) => last.moves,
            (_, rest) => [&[root.mv], rest].concat(),
        };
        root.line = Some(Line {
            moves,
            score: Score::from_raw(value),
            bound,
            depth: self.root_depth as u32,
            selective_depth: self.deepest_ply as u32,
        });
    }

    /// The best lines so far, and always at least one.
    pub(crate) fn lines(&self) -> Vec<Line> {
        let searched = self.root_moves.iter().take(self.line_count);
        let lines: Vec<Line> =
            searched.map_while(|root| Some(root.shown(root.line.clone()?))).collect();
        if !lines.is_empty() {
            return lines;
        }
        let moves: Vec<Move> = self.root_moves.iter().take(1).map(|root| root.mv).collect();
        let score = match moves[..] {
            [] if self.root.is_check() => Score::loss_in(0),
            [] => Score::ZERO,
            _ => Score::from_raw(self.root_eval),
        };
        let line = Line { moves, score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
        match self.root_moves.first() {
            Some(root) => vec![root.shown(line)],
            None => vec![line],
        }
    }

    /// The share of all nodes that went into the best move.
    pub(crate) fn best_move_effort(&self) -> f64 {
        self.root_moves.first().map_or(1.0, |root| root.nodes as f64 / self.nodes.max(1) as f64)
    }

    pub(crate) fn has_one_move(&self) -> bool {
        self.rivals(0).len() == 1
    }
}
