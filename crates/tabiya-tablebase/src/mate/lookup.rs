//! Finds a position's distance to mate, in a file or in a built-in table.

use tabiya_movegen::{Color, Position};

use super::{Dtm, Layout, Placement, Solution, zeroed};
use crate::{
    Ending, TablebaseError, catalog::Catalog, error::Cause, generate::solve_alone, kind::Kind,
};

type Result<T> = std::result::Result<T, TablebaseError>;

impl Catalog {
    /// For a position of at most five pieces.
    pub(crate) fn dtm(&self, position: &Position) -> Result<Dtm> {
        with_en_passant(position, |placement, turn| self.stored_dtm(placement, turn))
    }

    fn stored_dtm(&self, placement: &Placement, turn: Color) -> Result<Dtm> {
        let orientation = placement.orientation(turn);
        match self.tables(orientation.ending).and_then(|tables| tables.dtm.as_ref()) {
            _ if orientation.ending == Ending::BARE_KINGS => Ok(Dtm::Draw),
            Some(table) => table
                .read(|file| file.code(file.layout.stored_index(placement, orientation)))
                .map(Dtm::from_code),
            None => Ok(self.built_in(orientation.ending)?.get(placement, orientation)),
        }
    }

    /// All the distances of an ending.
    pub(crate) fn solution(&self, ending: Ending) -> Result<Solution> {
        let Some(table) = self.tables(ending).and_then(|tables| tables.dtm.as_ref()) else {
            return self.built_in(ending).cloned();
        };
        let layout = Layout::new(ending);
        let mut codes = zeroed(layout.stored_len(), ending)?;
        table.read(|file| file.decompress_all(&mut codes))?;
        Ok(Solution { layout, codes })
    }

    pub(crate) fn built_in(&self, ending: Ending) -> Result<&Solution> {
        let cell = self.tables(ending).and_then(|tables| tables.built_in.as_ref());
        let solution = cell.ok_or(Cause::Missing(ending, Kind::Dtm))?.get_or_init(|| {
            let successors = ending.successors().into_iter().map(|it| self.built_in(it).cloned());
            solve_alone(ending, &successors.collect::<Result<Vec<_>>>()?)
        });
        solution.as_ref().map_err(Clone::clone)
    }
}

/// A table has the position without its en passant captures, so they are tried here.
pub(crate) fn with_en_passant(
    position: &Position,
    stored: impl Fn(&Placement, Color) -> Result<Dtm>,
) -> Result<Dtm> {
    let mut best = stored(&Placement::of(position), position.turn())?;
    if position.en_passant().is_some() {
        let moves = position.legal_moves();
        if moves.iter().all(|mv| mv.is_en_passant()) {
            best = Dtm::Loss { plies: 0 };
        }
        for mv in moves.into_iter().filter(|mv| mv.is_en_passant()) {
            let next = position.after_unchecked(mv);
            best = best.max(stored(&Placement::of(&next), next.turn())?.before_move());
        }
    }
    Ok(best)
}
