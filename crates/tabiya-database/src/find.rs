//! Narrows a segment's games down to those of a query: by the index, then by tags, and last by replaying them.

use rayon::prelude::*;
use tabiya_movegen::Position;

use crate::{
    Database, GameId, Pattern, Query,
    error::Result,
    query::Test,
    record::{Code, Play},
    segment::{Blocks, Column, Lookup, Segment, Slot, tag_value},
    store::{Transaction, decode},
};

/// For up to so many games, their own tags are quicker to read than a whole column.
const FEW_GAMES: usize = 16;

impl Database {
    /// The numbers of the games that meet the query, in rising order. [`games`](Self::games) reads them.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is damaged.
    pub fn find(&self, query: &Query) -> Result<Vec<GameId>> {
        self.read(|parts, catalogue| {
            let mut ids = Vec::new();
            for segment in &catalogue.segments {
                let slots = Finder { parts, segment }.select(query, None)?;
                ids.extend(slots.into_iter().map(|slot| segment.id(slot)));
            }
            Ok(ids)
        })
    }
}

pub(crate) struct Finder<'a> {
    pub(crate) parts: &'a Transaction<'a>,
    pub(crate) segment: &'a Segment,
}

impl Finder<'_> {
    /// The games that meet the query, among these or among all.
    pub(crate) fn select(&self, query: &Query, mut among: Option<Vec<Slot>>) -> Result<Vec<Slot>> {
        for position in &query.positions {
            let mut slots = self.games_with(position)?;
            slots.retain(|slot| {
                among.as_ref().is_none_or(|among| among.binary_search(slot).is_ok())
            });
            among = Some(slots);
        }
        let mut slots = among.map_or_else(|| self.all_games(), Ok)?;
        for test in &query.tests {
            slots = self.passing(test, slots)?;
        }
        if query.patterns.is_empty() {
            Ok(slots)
        } else {
            self.replaying(slots, |play| has_patterns(play, &query.patterns))
        }
    }

    fn all_games(&self) -> Result<Vec<Slot>> {
        let slots: Vec<_> = self.segment.slots().collect();
        if slots.len() == usize::from(self.segment.games) {
            Ok(slots)
        } else {
            self.replaying(slots, |_| Ok(true))
        }
    }

    fn games_with(&self, position: &Position) -> Result<Vec<Slot>> {
        match self.segment.look_up(self.parts, &position.to_packed())? {
            Lookup::Popular(_, list) => list.read(self.parts),
            Lookup::Candidates(slots) => {
                self.replaying(slots, |play| Ok(move_in(play, position)?.is_some()))
            }
        }
    }

    fn passing(&self, test: &Test, slots: Vec<Slot>) -> Result<Vec<Slot>> {
        let (tags, mut holds) = (test.tags(), vec![false; slots.len()]);
        let columns = tags.iter().map(|tag| Column::named(tag)).collect::<Option<Vec<_>>>();
        if let Some(columns) = columns.filter(|_| slots.len() > FEW_GAMES) {
            for column in columns {
                let verdicts = column
                    .test(self.parts, self.segment, &slots, |tag, value| test.holds(tag, value))?;
                holds.iter_mut().zip(verdicts).for_each(|(holds, verdict)| *holds |= verdict);
            }
        } else {
            let mut blocks = Blocks::new(self.parts, self.segment);
            for (holds, &slot) in holds.iter_mut().zip(&slots) {
                let record = blocks.record(slot)?;
                let (play, text) = (record.play()?, record.text()?);
                *holds = tags.iter().any(|tag| test.holds(tag, tag_value(&play, &text, tag)));
            }
        }
        Ok(slots
            .into_iter()
            .zip(holds)
            .filter(|&(_, holds)| holds != test.is_negated())
            .map(|(slot, _)| slot)
            .collect())
    }

    /// The games that have not been deleted and pass a test, which runs on all cores.
    fn replaying(
        &self,
        slots: Vec<Slot>,
        passes: impl Fn(&Play<'_>) -> Result<bool> + Sync,
    ) -> Result<Vec<Slot>> {
        let mut blocks = Blocks::new(self.parts, self.segment);
        let games = slots
            .into_iter()
            .map(|slot| Ok((slot, blocks.play(slot)?.to_vec())))
            .collect::<Result<Vec<_>>>()?;
        let judge = |(slot, play): &(Slot, Vec<u8>)| {
            let verdict = if play.is_empty() {
                Ok(false)
            } else {
                decode(play).and_then(|play| passes(&play))
            };
            verdict.map(|passes| passes.then_some(*slot)).transpose()
        };
        if games.len() > FEW_GAMES {
            games.par_iter().filter_map(judge).collect()
        } else {
            games.iter().filter_map(judge).collect()
        }
    }
}

/// If the game has the position, the move that followed it the first time, or `None` if the game ended there.
pub(crate) fn move_in(play: &Play<'_>, wanted: &Position) -> Result<Option<Option<Code>>> {
    let pieces = wanted.board().occupied().len();
    let found = play.replay(|position, next| match position == wanted {
        true => Some(Some(next)),
        false => (position.board().occupied().len() < pieces).then_some(None),
    });
    Ok(found?.flatten())
}

fn has_patterns(play: &Play<'_>, patterns: &[Pattern]) -> Result<bool> {
    let pieces = patterns.iter().map(Pattern::fewest_pieces).max().unwrap_or(0);
    let found = play.replay(|position, _| {
        match patterns.iter().all(|pattern| pattern.matches(position.board())) {
            true => Some(true),
            false => (position.board().occupied().len() < pieces).then_some(false),
        }
    });
    Ok(found? == Some(true))
}
