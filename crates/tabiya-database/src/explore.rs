//! The opening explorer: what was played in a position, and with what score.

use std::{cmp::Reverse, collections::BTreeMap};

use tabiya_movegen::{Move, Position};

use crate::{
    Database, Query, Tally,
    error::Result,
    find::{Finder, move_in},
    record::{Code, Play, decode_move},
    segment::{Blocks, Lookup, Summary},
    store::decode,
    tally::Counts,
};

/// What was played in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    tally: Tally,
    moves: Vec<ExploredMove>,
}

/// One move of an [`Exploration`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExploredMove {
    mv: Move,
    tally: Tally,
}

impl Exploration {
    /// All the games with the position, also those that ended there.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The moves, the most played first.
    pub fn moves(&self) -> &[ExploredMove] {
        &self.moves
    }
}

impl ExploredMove {
    /// The move.
    pub fn chess_move(&self) -> Move {
        self.mv
    }

    /// The games in which it was played.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

impl Database {
    /// What was played in a position, at any depth of the games' main lines and by any order of moves. A game that
    /// has the position several times counts once, with the move that it made the first time.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is damaged.
    pub fn explore(&self, position: &Position) -> Result<Exploration> {
        self.explore_among(position, &Query::new())
    }

    /// As [`explore`](Self::explore), among the games that meet a query. It replays each of those that has the
    /// position, and so is slower.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn explore_among(&self, position: &Position, query: &Query) -> Result<Exploration> {
        self.read(|parts, catalogue| {
            let mut counts = BTreeMap::new();
            for segment in &catalogue.segments {
                count(&Finder { parts, segment }, position, query, &mut counts)?;
            }
            let (mut all, mut moves) = (Counts::default(), Vec::new());
            for (code, counts) in counts {
                all.add(&counts);
                let mv = code.map(|code| decode_move(position, code)).transpose()?.flatten();
                moves.extend(mv.map(|mv| ExploredMove { mv, tally: Tally(counts) }));
            }
            moves.sort_by_key(|explored| Reverse(explored.tally.games()));
            Ok(Exploration { tally: Tally(all), moves })
        })
    }
}

/// Adds one segment's games to the counts of their moves.
fn count(
    finder: &Finder<'_>,
    position: &Position,
    query: &Query,
    counts: &mut BTreeMap<Option<Code>, Counts>,
) -> Result<()> {
    let Finder { parts, segment } = *finder;
    let slots = match segment.look_up(parts, &position.to_packed())? {
        Lookup::Popular(Summary { moves, .. }, _) if *query == Query::new() => {
            moves.iter().for_each(|(code, summed)| counts.entry(*code).or_default().add(summed));
            return Ok(());
        }
        Lookup::Popular(_, list) => list.read(parts)?,
        Lookup::Candidates(slots) => slots,
    };
    let mut blocks = Blocks::new(parts, segment);
    for slot in finder.select(query, Some(slots))? {
        let play: Play<'_> = decode(blocks.play(slot)?)?;
        if let Some(code) = move_in(&play, position)? {
            counts.entry(code).or_default().add_game(segment.id(slot), &play, position.turn());
        }
    }
    Ok(())
}
