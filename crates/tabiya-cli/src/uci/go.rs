//! The `go` command: its words, and the ways to interrupt it.

use std::{
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::Duration,
};

use tabiya::{Color, Game, Request, Signal, TimeLeft};

use crate::search_options::limits_of;

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

#[derive(Default)]
pub(super) struct Go {
    time: [Option<u64>; 2],
    increment: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    mate: Option<u64>,
    move_time: Option<u64>,
    pub(super) perft: Option<u64>,
    moves: Vec<String>,
    /// What was not understood.
    pub(super) complaints: Vec<String>,
    interrupts: Interrupts,
}

/// Reaches a search from the thread that reads commands.
#[derive(Clone, Default)]
pub(super) struct Interrupts {
    pub(super) stop: Signal,
    ponder_hit: Signal,
    is_infinite: bool,
    is_pondering: bool,
    bell: Arc<(Mutex<()>, Condvar)>,
}

impl Go {
    pub(super) fn parse(text: &str) -> Go {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| !KEYWORDS.contains(word));
            let slot = match word {
                "wtime" => &mut go.time[0],
                "btime" => &mut go.time[1],
                "winc" => &mut go.increment[0],
                "binc" => &mut go.increment[1],
                "movestogo" => &mut go.moves_to_go,
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "mate" => &mut go.mate,
                "movetime" => &mut go.move_time,
                "perft" => &mut go.perft,
                _ => {
                    match word {
                        "infinite" => go.interrupts.is_infinite = true,
                        "ponder" => go.interrupts.is_pondering = true,
                        "searchmoves" => {
                            go.moves.extend(std::iter::from_fn(argument).map(str::to_owned))
                        }
                        _ => go.complaints.push(format!("go: unknown word {word:.40}")),
                    }
                    continue;
                }
            };
            // Interfaces send negative times, and some send fractions.
            *slot =
                argument().and_then(|text| text.parse::<f64>().ok()).map(|number| number as u64);
            if slot.is_none() {
                go.complaints.push(format!("go: {word} needs a number"));
            }
        }

        let limits = [go.time[0], go.time[1], go.depth, go.nodes, go.mate, go.move_time, go.perft];
        if limits == [None; 7] && !go.interrupts.is_infinite {
            if go.complaints.is_empty() {
                go.interrupts.is_infinite = !go.interrupts.is_pondering;
            } else {
                // A limit was meant, so the sender will not think of stopping the search.
                go.move_time = Some(1_000);
            }
        }
        go
    }

    pub(super) fn interrupts(&self) -> Interrupts {
        self.interrupts.clone()
    }

    pub(super) fn request(&mut self, game: &Game, overhead: Duration) -> Request {
        let small = |number: u64| number.try_into().unwrap_or(u32::MAX);
        let move_time = self.move_time.map(Duration::from_millis);
        let limits = limits_of(self.depth.map(small), self.nodes, move_time)
            .with_stop(self.interrupts.stop.clone());

        let mut moves = Vec::new();
        for text in &self.moves {
            match game.position().parse_uci(text) {
                Ok(mv) => moves.push(mv),
                Err(error) => self.complaints.push(format!("searchmoves: {error}")),
            }
        }
        let mut request = Request::new(limits).with_root_moves(moves);
        if let Some(time_left) = self.time_left(game.turn()) {
            let moves_to_go = self.moves_to_go.map_or(0, small);
            request = request
                .with_time_left(time_left.with_moves_to_go(moves_to_go).with_overhead(overhead));
        }
        if self.interrupts.is_infinite {
            request = request.for_analysis();
        }
        if self.interrupts.is_pondering {
            request = request.with_ponder(self.interrupts.ponder_hit.clone());
        }
        if let Some(moves) = self.mate {
            request = request.with_mate_in(small(moves));
        }
        request
    }

    /// If only the opponent's clock is given, and no other limit, it is the best guess at ours.
    fn time_left(&self, us: Color) -> Option<TimeLeft> {
        let has_no_limit = [self.depth, self.nodes, self.move_time] == [None; 3];
        let time = self.time[us.index()].or(self.time[(!us).index()].filter(|_| has_no_limit))?;
        let increment = Duration::from_millis(self.increment[us.index()].unwrap_or(0));
        (!self.interrupts.is_infinite)
            .then(|| TimeLeft::new(Duration::from_millis(time)).with_increment(increment))
    }
}

impl Interrupts {
    pub(super) fn stop(&self) {
        self.raise(&self.stop);
    }

    pub(super) fn ponder_hit(&self) {
        self.raise(&self.ponder_hit);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// Whether `bestmove` must wait for a word from the interface.
    pub(super) fn is_endless(&self) -> bool {
        !self.is_stopped()
            && (self.is_infinite || self.is_pondering && !self.ponder_hit.is_raised())
    }

    pub(super) fn wait_until_released(&self) {
        let (lock, bell) = &*self.bell;
        let guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(bell.wait_while(guard, |()| self.is_endless()));
    }

    fn raise(&self, signal: &Signal) {
        let (lock, bell) = &*self.bell;
        let _guard = lock.lock();
        signal.raise();
        bell.notify_all();
    }
}
