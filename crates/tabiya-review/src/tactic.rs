//! A line that wins something, and the searches that confirm it.

use std::cmp::Reverse;

use tabiya_game::Game;
use tabiya_internal::sort_few_by_key;
use tabiya_motif::{Motif, MotifKind, worth};
use tabiya_movegen::{Bitboard, Color, Move, PieceKind, Position};

use crate::{
    haul::{Haul, Ledger},
    inquiry::{Answer, Asker, Question, continued},
    judgement::winning_chance,
};

/// A search at the end of a line may find it this much worse than it seemed, as a share of a point.
const LEEWAY: f32 = 0.05;
/// So many plies of a line are taken from one search.
const TRUSTED_PLIES: usize = 2;
/// A draw that takes more plies than this is not named.
const LONGEST_DRAW: usize = 10;

/// A line of play by which the side to move gets something. It prints in English, as in
/// `12. Nc7+ Kd8 13. Nxa8 wins a rook`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    start: Position,
    line: Vec<Move>,
    gain: Gain,
    motifs: Vec<Motif>,
}

/// What a [`Tactic`] gets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Gain {
    /// Checkmate. The line of a long one may stop short of it.
    #[non_exhaustive]
    Mate {
        /// At most so many moves.
        moves: u32,
    },
    /// Material, with even trades left out. The most valuable pieces come first.
    #[non_exhaustive]
    Material {
        /// What the opponent loses.
        won: Vec<PieceKind>,
        /// What is given for it.
        given: Vec<PieceKind>,
        /// Whether it makes more promotions than the opponent.
        promotes: bool,
    },
    /// A draw by stalemate.
    Stalemate,
    /// A draw by repetition, as with perpetual check.
    Repetition,
}

impl Tactic {
    /// The position before the line.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The moves that prove it, with the best defence.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// What it gets.
    pub fn gain(&self) -> &Gain {
        &self.gain
    }

    /// The motifs that it uses, the most telling first. A plain capture or exchange has none.
    pub fn motifs(&self) -> &[Motif] {
        &self.motifs
    }

    /// The line must be legal. `lead_in` is the position before the opponent's last move, with that move.
    pub(crate) fn new(
        lead_in: Option<(Position, Move)>,
        start: &Position,
        line: &[Move],
        gain: Gain,
    ) -> Tactic {
        let mut motifs = match &lead_in {
            Some((before, last)) => {
                Motif::in_line(before, &[&[*last], line].concat(), start.turn())
            }
            None => Motif::in_line(start, line, start.turn()),
        };
        if lead_in.is_some() {
            motifs = motifs.into_iter().map(Motif::earlier).collect();
        }
        motifs.retain(|motif| bears_on(motif, &gain));
        sort_few_by_key(&mut motifs, |motif| {
            (!motif.kind().is_mate(), motif.kind() == MotifKind::Sacrifice)
        });
        Tactic { start: start.clone(), line: line.to_vec(), gain, motifs }
    }

    fn in_game(game: &Game, line: &[Move], gain: Gain) -> Tactic {
        let before = game.positions().iter().nth_back(1).cloned();
        Tactic::new(before.zip(game.last_move()), game.position(), line, gain)
    }

    /// What a line that is known to be best gets, with no search.
    pub(crate) fn shown_by(game: &Game, line: &[Move]) -> Option<Tactic> {
        let gain = if continued(game, line).position().is_checkmate() {
            Gain::Mate { moves: line.len().div_ceil(2) as u32 }
        } else {
            material(game.turn(), game.position(), line)?
        };
        Some(Tactic::in_game(game, line, gain))
    }

    /// A mate score is a proof, and needs no more searches.
    pub(crate) fn mate(game: &Game, best: &Answer) -> Option<Tactic> {
        let moves =
            best.score.mate_in_moves().filter(|&moves| moves > 0 && !best.line.is_empty())?;
        Some(Tactic::in_game(game, &best.line, Gain::Mate { moves: moves.unsigned_abs() }))
    }

    /// A best line that ends in stalemate, or that comes back to a position with the score of a draw.
    pub(crate) fn draw(game: &Game, best: &Answer) -> Option<Tactic> {
        let mut ahead = continued(game, &[]);
        let is_level = best.score.to_raw().abs() <= 2;
        (0..=best.line.len().min(LONGEST_DRAW)).filter(|_| is_level).find_map(|plies| {
            let gain = if ahead.position().is_stalemate() {
                Gain::Stalemate
            } else if ahead.repetitions() > if plies < 4 { 2 } else { 1 } {
                Gain::Repetition
            } else {
                let _ = ahead.play(*best.line.get(plies)?);
                return None;
            };
            Some(Tactic::in_game(game, &best.line[..plies], gain))
        })
    }

    /// The material that the best line wins, if a search at its end agrees with both the score and the material.
    /// With `since` 1, what the opponent's last move took is set against it.
    pub(crate) fn material(
        asker: &mut Asker<'_>,
        game: &Game,
        best: &Answer,
        since: usize,
    ) -> Result<Option<(Tactic, Haul)>, Question> {
        let first = game.moves().len() - since;
        let (base, us) = (&game.positions()[first], game.turn());
        let ledger = |line: &[Move]| Ledger::new(base, us, game.position(), line);
        // The late moves of a line had little search. So a long one is searched again as it goes.
        let (mut checked, mut start) = (best.clone(), 0);
        let haul = loop {
            let Some(haul) = ledger(&checked.line).best() else { return Ok(None) };
            start += TRUSTED_PLIES;
            if haul.plies <= start + 1 {
                break haul;
            }
            checked = asker.further(game, &checked, start)?;
        };
        let line = &checked.line[..haul.plies];

        let Answer { score, line: longer, .. } = asker.further(game, &checked, haul.plies)?;
        let holds = winning_chance(score) >= winning_chance(best.score) - LEEWAY
            && (score.is_decisive() || ledger(&longer).keeps(haul));
        let gain = material(us, base, &[&game.moves()[first..], line].concat()).filter(|_| holds);
        Ok(gain.map(|gain| (Tactic::in_game(game, line, gain), haul)))
    }
}

/// The pieces that change hands in a line, if `us` comes out ahead.
fn material(us: Color, start: &Position, line: &[Move]) -> Option<Gain> {
    let (mut position, mut won, mut given) = (start.clone(), Vec::new(), Vec::new());
    let mut new_pieces = Bitboard::EMPTY;
    for &mv in line {
        // A new piece that is taken again was only a pawn.
        let taken = position
            .captured_kind(mv)
            .map(|kind| if new_pieces.contains(mv.to()) { PieceKind::Pawn } else { kind });
        if position.turn() == us { &mut won } else { &mut given }.extend(taken);
        let is_new = mv.promotion().is_some() || new_pieces.contains(mv.from());
        new_pieces = new_pieces - mv.from() - mv.to();
        if is_new {
            new_pieces |= mv.to();
        }
        position.play_unchecked(mv);
    }
    let count = |color| (new_pieces & position.board().by_color(color)).len() as i32;
    let promotions = count(us) - count(!us);
    won.retain(|&kind| {
        given
            .iter()
            .position(|&other| worth(other) == worth(kind))
            .map(|at| given.remove(at))
            .is_none()
    });
    for takings in [&mut won, &mut given] {
        sort_few_by_key(takings, |&kind| Reverse(kind));
    }
    let total = |kinds: &[PieceKind]| kinds.iter().copied().map(worth).sum::<i32>();
    (total(&won) + 8 * promotions > total(&given)).then_some(Gain::Material {
        won,
        given,
        promotes: promotions > 0,
    })
}

/// Whether a motif has to do with what is gained. A fork of two pieces that both get away does not.
fn bears_on(motif: &Motif, gain: &Gain) -> bool {
    use MotifKind::*;
    match (gain, motif.kind()) {
        (_, DiscoveredCheck | DoubleCheck | Attraction | Deflection | Promotion | Sacrifice) => {
            true
        }
        (Gain::Material { won, .. }, _) => motif
            .targets()
            .iter()
            .any(|target| won.iter().any(|&kind| worth(kind) == worth(target.1.kind()))),
        (_, kind) => kind.is_mate(),
    }
}
