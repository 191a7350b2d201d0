//! Plays one game between two engines, and keeps their clocks.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use tabiya::{
    Bound, Color, Game, GameResult, Limits, Move, Score,
    pgn::GameTree,
    uci::{Client, ClientError, ClientErrorKind, Go},
};
use tabiya_internal::{Random, contest::adjudicate};

use super::player::{Limit, Player};
use crate::thinker::start_engine;

/// In the place of a program: a player that picks any legal move.
const RANDOM_MOVER: &str = "random";
/// How long the referee waits for an engine whose flag has fallen, before it starts a new one.
const OVERTIME: Duration = Duration::from_secs(1);

/// The values of the `Termination` tag for a game that an engine lost by failing.
pub(super) const FAULTS: [&str; 3] = [CRASH, ILLEGAL_MOVE, TIME_LOSS];
const CRASH: &str = "abandoned";
const ILLEGAL_MOVE: &str = "rules infraction";
const TIME_LOSS: &str = "time forfeit";

/// A player at one board. Its process lasts from game to game, unless it fails.
pub(super) struct Seat<'a> {
    player: &'a Player,
    limit: Limit,
    client: Option<Client>,
}

/// A move, with the exact score and the depth of the engine's best line.
type Reply = (Option<Move>, Option<(Score, u32)>);

impl Seat<'_> {
    pub(super) fn new(player: &Player, limit: Limit) -> Seat<'_> {
        Seat { player, limit: player.limit.unwrap_or(limit), client: None }
    }

    fn new_game(&mut self) -> Result<()> {
        let is_ready = self.client.as_mut().is_some_and(|client| client.new_game().is_ok());
        if !is_ready && self.player.program != Path::new(RANDOM_MOVER) {
            self.client
                .insert(start_engine(&self.player.program, &self.player.options)?)
                .new_game()?;
        }
        Ok(())
    }

    fn reply(
        &mut self,
        game: &Game,
        clocks: &Go,
        random: &mut Random,
    ) -> Result<Reply, ClientError> {
        let Some(client) = &mut self.client else {
            return Ok((random.choose(&game.legal_moves()), None));
        };
        let (go, patience) = match self.limit {
            Limit::Clock { .. } => (clocks.clone(), OVERTIME),
            Limit::Nodes(nodes) => (Limits::nodes(nodes).into(), Client::DEFAULT_PATIENCE),
            Limit::Depth(depth) => (Limits::depth(depth).into(), Client::DEFAULT_PATIENCE),
            Limit::MoveTime(time) => (Limits::time(time).into(), Client::DEFAULT_PATIENCE),
        };
        client.set_patience(patience);
        let answer = client.search(game, go);
        client.set_patience(Client::DEFAULT_PATIENCE);
        let answer = answer?;
        let line = answer
            .lines()
            .first()
            .filter(|line| line.number() == 1 && line.bound() == Bound::Exact);
        Ok((answer.best_move(), line.map(|line| (line.score(), line.depth()))))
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
    // An opening from a file of whole games comes with that game's result.
    game.resume();
    seats.iter_mut().try_for_each(|seat| seat.new_game())?;
    let mut clocks = Go::default();
    for (side, seat) in seats.iter().enumerate() {
        if let Limit::Clock { base, increment } = seat.limit {
            (clocks.time[side], clocks.increment[side]) = (Some(base), Some(increment));
        }
    }
    let (mut white_scores, mut remarks) = (Vec::new(), vec![String::new(); game.moves().len()]);
    let mut complaint = String::new();

    let (winner, termination) = loop {
        if let Some(outcome) = game.outcome().or_else(|| game.claim_draw().ok()) {
            break (outcome.winner(), "normal");
        }
        if let Some(sign) = adjudicate(&white_scores).filter(|_| adjudicates) {
            break (
                [Some(Color::Black), None, Some(Color::White)][(sign as i8 + 1) as usize],
                "adjudication",
            );
        }
        let (us, start) = (game.turn(), Instant::now());
        let reply = seats[us.index()].reply(&game, &clocks, &mut random);
        let spent = start.elapsed();
        let (mv, line) = match reply {
            Ok(reply) => reply,
            Err(error) => {
                complaint = error.to_string().replace(['{', '}'], " ");
                break match error.kind() {
                    ClientErrorKind::IllegalMove => (Some(!us), ILLEGAL_MOVE),
                    ClientErrorKind::TimedOut => (game.flag(us)?.winner(), TIME_LOSS),
                    ClientErrorKind::BadOption => return Err(error.into()),
                    _ => (Some(!us), CRASH),
                };
            }
        };
        if let Some(time) = &mut clocks.time[us.index()] {
            let Some(left) = time.checked_sub(spent) else {
                break (game.flag(us)?.winner(), TIME_LOSS);
            };
            *time = left + clocks.increment[us.index()].unwrap_or_default();
        }
        mv.map_or(Ok(()), |mv| game.play(mv))?;
        let seconds = spent.as_secs_f64();
        if let Some((score, depth)) = line {
            let decisive =
                if score > Score::ZERO { Score::MAX_CENTIPAWNS } else { -Score::MAX_CENTIPAWNS };
            let centipawns = score.to_centipawns().unwrap_or(decisive);
            white_scores.push(if us == Color::White { centipawns } else { -centipawns });
            remarks.push(format!("{score}/{depth} {seconds:.3}s"));
        } else {
            white_scores.clear();
            remarks.push(format!("{seconds:.3}s"));
        }
    };

    let mut tree = GameTree::from(&game);
    for (node, remark) in tree.mainline_ids().into_iter().zip(remarks) {
        tree.notes_mut(node)?.add_comment(&remark)?;
    }
    tree.notes_mut(tree.end().id())?.add_comment(&complaint)?;
    let tags = tree.tags_mut();
    tags.set_result(Some(winner.map_or(GameResult::Draw, GameResult::win_for)));
    tags.set("White", &seats[0].player.name)?;
    tags.set("Black", &seats[1].player.name)?;
    tags.set("Termination", termination)?;
    Ok(tree)
}
