//! Plays one game between two engines, and keeps their clocks.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use anyhow::Result;
use tabiya::{CastlingNotation, Color, Game, GameResult, Score, pgn::GameTree};
use tabiya_internal::Random;

use super::player::{Limit, PATIENCE, Player, Process, Silence, number_after};
use crate::adjudication::adjudicate;

/// In the place of a program: a player that picks any legal move.
const RANDOM_MOVER: &str = "random";

/// The values of the `Termination` tag for a game that an engine lost by failing.
pub(super) const FAULTS: [&str; 3] = [CRASH, ILLEGAL_MOVE, TIME_LOSS];
const CRASH: &str = "abandoned";
const ILLEGAL_MOVE: &str = "rules infraction";
const TIME_LOSS: &str = "time forfeit";

/// A player at one board. Its process lasts from game to game, unless it fails.
pub(super) struct Seat<'a> {
    pub(super) player: &'a Player,
    pub(super) limit: Limit,
    pub(super) process: Option<Process>,
}

struct Reply {
    text: String,
    score: Option<i32>,
    depth: u32,
}

impl Seat<'_> {
    fn new_game(&mut self, is_chess960: bool) -> Result<()> {
        if self.process.is_none() && self.player.program != RANDOM_MOVER {
            self.process = Some(Process::start(self.player)?);
        }
        Ok(self.process.as_mut().map_or(Ok(()), |process| process.new_game(is_chess960))?)
    }

    fn reply(
        &mut self,
        game: &Game,
        position: &str,
        clocks: [Duration; 2],
        random: &mut Random,
    ) -> Result<Reply, Silence> {
        let Some(process) = &mut self.process else {
            let text =
                random.choose(&game.legal_moves()).map(|mv| mv.to_string()).unwrap_or_default();
            return Ok(Reply { text, score: None, depth: 0 });
        };
        let [white, black] = clocks.map(|clock| clock.as_millis());
        let (limit, patience) = match self.limit {
            Limit::Clock { increment, .. } => {
                let increment = increment.as_millis();
                let go = format!("wtime {white} btime {black} winc {increment} binc {increment}");
                (go, clocks[game.turn().index()] + Duration::from_secs(1))
            }
            Limit::Nodes(nodes) => (format!("nodes {nodes}"), PATIENCE),
            Limit::Depth(depth) => (format!("depth {depth}"), PATIENCE),
            Limit::MoveTime(millis) => {
                (format!("movetime {millis}"), Duration::from_millis(millis) + PATIENCE)
            }
        };

        let mut info = String::new();
        let keep_score = |line: &str| {
            if line.contains(" score ") {
                line.clone_into(&mut info);
            }
        };
        let answer =
            process.ask(&format!("{position}\ngo {limit}"), "bestmove", patience, keep_score)?;
        let after = |key| number_after::<i32>(&info, key);
        let mate =
            after("mate").map(|moves| if moves > 0 { 1 } else { -1 } * Score::MAX_CENTIPAWNS);
        let text = answer.split_whitespace().next().unwrap_or_default().to_owned();
        Ok(Reply { text, score: after("cp").or(mate), depth: after("depth").unwrap_or(0) as u32 })
    }
}

/// Plays on from `opening`, with White's seat first. Draws are claimed at once.
pub(super) fn play(
    mut seats: [&mut Seat<'_>; 2],
    opening: &Game,
    adjudicates: bool,
    seed: u64,
) -> Result<GameTree> {
    let (mut game, mut random) = (opening.clone(), Random::new(seed));
    let is_chess960 = game.start_position().has_chess960_castling();
    let castling =
        if is_chess960 { CastlingNotation::Chess960 } else { CastlingNotation::Standard };
    seats.iter_mut().try_for_each(|seat| seat.new_game(is_chess960))?;
    let mut clocks = [0, 1].map(|side| match seats[side].limit {
        Limit::Clock { base, .. } => base,
        _ => Duration::ZERO,
    });
    let (mut white_scores, mut remarks) = (Vec::new(), vec![String::new(); game.moves().len()]);

    let (winner, termination) = loop {
        if let Some(outcome) = game.outcome().or_else(|| game.claim_draw().ok()) {
            break (outcome.winner(), "normal");
        }
        if let Some(result) = adjudicate(&white_scores).filter(|_| adjudicates) {
            break (result.winner(), "adjudication");
        }
        let us = game.turn();
        let mut position = format!("position fen {}", game.start_position());
        for (index, mv) in game.moves().iter().enumerate() {
            write!(position, "{} {}", if index == 0 { " moves" } else { "" }, mv.uci(castling))?;
        }

        let (seat, start) = (&mut *seats[us.index()], Instant::now());
        let reply = seat.reply(&game, &position, clocks, &mut random);
        let spent = start.elapsed();
        let reply = match reply {
            Ok(reply) => reply,
            Err(silence) => {
                seat.process = None;
                break (Some(!us), if silence == Silence::Crashed { CRASH } else { TIME_LOSS });
            }
        };
        if let Limit::Clock { increment, .. } = seat.limit {
            let Some(left) = clocks[us.index()].checked_sub(spent) else {
                break (Some(!us), TIME_LOSS);
            };
            clocks[us.index()] = left + increment;
        }
        if game.play_uci(&reply.text).is_err() {
            break (Some(!us), ILLEGAL_MOVE);
        }
        match reply.score {
            Some(score) => white_scores.push(if us == Color::White { score } else { -score }),
            None => white_scores.clear(),
        }
        let score = Score::centipawns(reply.score.unwrap_or(0));
        remarks.push(format!("{score}/{} {:.3}s", reply.depth, spent.as_secs_f64()));
    };

    let mut tree = GameTree::from(&game);
    for (node, remark) in tree.mainline_ids().into_iter().zip(remarks) {
        tree.notes_mut(node)?.add_comment(&remark)?;
    }
    let tags = tree.tags_mut();
    tags.set_result(Some(winner.map_or(GameResult::Draw, GameResult::win_for)));
    tags.set("White", &seats[0].player.name)?;
    tags.set("Black", &seats[1].player.name)?;
    tags.set("Termination", termination)?;
    Ok(tree)
}
