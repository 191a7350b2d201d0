//! A match so far.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde_json::{Value, json};
use tabiya::{Color, pgn::GameTree};
use tabiya_internal::contest::{SPRT_BOUND, Tally};

use super::referee::FAULTS;

pub(super) struct Standing {
    pub(super) names: [String; 2],
    /// The games from one opening.
    per_round: usize,
    /// The first player's half points in each game that has been played, by its number from 0.
    half_points: BTreeMap<usize, usize>,
    /// For each player, its games that ended by each of [`FAULTS`].
    faults: [[u32; FAULTS.len()]; 2],
    /// The games that have been played or begun, and a number below which all have.
    taken: BTreeSet<usize>,
    next: usize,
    sprt: Option<(f64, f64)>,
    pub(super) has_failed: bool,
}

impl Standing {
    pub(super) fn new(names: [String; 2], per_round: usize, sprt: Option<(f64, f64)>) -> Standing {
        let (half_points, faults, taken) = Default::default();
        Standing { names, per_round, half_points, faults, taken, next: 0, sprt, has_failed: false }
    }

    pub(super) fn add(&mut self, number: usize, game: &GameTree) {
        let tags = game.tags();
        let first =
            if tags.get("White") == Some(&self.names[0]) { Color::White } else { Color::Black };
        let winner = tags.result().and_then(|result| result.winner());
        self.taken.insert(number);
        self.half_points
            .insert(number, winner.map_or(1, |winner| 2 * usize::from(winner == first)));
        if let Some(fault) = FAULTS.iter().position(|&fault| tags.get("Termination") == Some(fault))
        {
            self.faults[usize::from(game.end().position().turn() != first)][fault] += 1;
        }
    }

    pub(super) fn games(&self) -> usize {
        self.half_points.len()
    }

    /// The number of a game that is still to be played.
    pub(super) fn take_game(&mut self, games: usize) -> Option<usize> {
        while self.taken.contains(&self.next) {
            self.next += 1;
        }
        // A round that has begun is finished, so that neither side has had an opening to itself.
        let is_decided = self.next.is_multiple_of(self.per_round) && self.verdict().is_some();
        (self.next < games && !is_decided && !self.has_failed && self.taken.insert(self.next))
            .then_some(self.next)
    }

    pub(super) fn tally(&self) -> Tally {
        let (games, mut tally): (Vec<_>, _) = (self.half_points.iter().collect(), Tally::default());
        for round in games.chunk_by(|one, other| one.0 / self.per_round == other.0 / self.per_round)
        {
            tally.add(&round.iter().map(|game| *game.1).collect::<Vec<_>>());
        }
        tally
    }

    fn log_likelihood_ratio(&self) -> Option<f64> {
        self.sprt.map(|(low, high)| self.tally().log_likelihood_ratio(low, high))
    }

    /// The bound that the sequential test has accepted.
    fn verdict(&self) -> Option<&'static str> {
        let ratio = self.log_likelihood_ratio().filter(|ratio| ratio.abs() >= SPRT_BOUND)?;
        Some(if ratio > 0.0 { "higher" } else { "lower" })
    }

    pub(super) fn to_json(&self) -> Value {
        let tally = self.tally();
        let ([losses, draws, wins], elo) = (tally.games(), tally.has_spread().then(|| tally.elo()));
        let faults = self.faults.map(|[crashes, illegal, late]| {
            json!({ "crashes": crashes, "illegal_moves": illegal, "flag_falls": late })
        });
        json!({
            "names": self.names,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "elo": elo.map(|elo| elo.0),
            "elo_error": elo.map(|elo| elo.1),
            "faults": faults,
            "sprt": self.log_likelihood_ratio().map(|ratio| json!({ "llr": ratio, "accepted": self.verdict() })),
        })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}: {}", self.names[0], self.names[1], self.tally())?;
        for (name, [crashes, illegal, late]) in self.names.iter().zip(self.faults) {
            write!(f, "\n{name}: {crashes} crashes, {illegal} illegal moves, {late} flag falls")?;
        }
        self.log_likelihood_ratio().map_or(Ok(()), |ratio| {
            let verdict = self
                .verdict()
                .map_or("undecided".into(), |it| format!("the {it} bound is accepted"));
            write!(f, "\nSPRT: log-likelihood ratio {ratio:.2} of ±{SPRT_BOUND:.2}; {verdict}")
        })
    }
}
