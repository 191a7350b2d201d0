//! Position criticality, after Haworth and Rusz: which winning moves make progress of their own.

use std::{fmt, ops::ControlFlow, str::FromStr};

use tabiya_movegen::{Move, ParseError, Position};

use super::{
    Generator, Progress, Result,
    crew::{Crew, Listener},
    judge::look_up,
    retrograde::Retrograde,
    with_successors,
};
use crate::{
    Dtm, Ending, Tablebase,
    catalog::Catalog,
    kind::Kind,
    mate::{Layout, Placement, Solution, with_en_passant},
    tablebase::admit,
};

/// What a move does for a win. [`Generator::criticality`] finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Criticality {
    /// It wins, and every other winning move wastes time.
    OnlyWin,
    /// It wins by a way of its own, and so does another move.
    OneOfSeveralWins,
    /// It keeps the win, but the defender can force play back to one of the chosen positions.
    TimeWaster,
    /// It does not win.
    NoWin,
}

/// `only win`, `one of several wins`, `time-waster` or `no win`.
impl fmt::Display for Criticality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Criticality::OnlyWin => "only win",
            Criticality::OneOfSeveralWins => "one of several wins",
            Criticality::TimeWaster => "time-waster",
            Criticality::NoWin => "no win",
        })
    }
}

impl Generator {
    /// Tells the real wins in `position` from the moves that only waste time.
    ///
    /// The ending is solved again with `position` and those in `line` scored as draws, and a move
    /// that still wins is a real win. `line` is the main line of a study or the game so far, and
    /// may be empty. If it goes on past `position`, a move that follows it towards mate is a real
    /// win too, and one that can only rejoin it later is not.
    ///
    /// Mirror images count as the same position, and the fifty-move rule is ignored. Tables that
    /// `tablebase` lacks are generated, and not kept.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use tabiya_movegen::Position;
    /// use tabiya_tablebase::{Criticality, Generator, Tablebase};
    ///
    /// let position = Position::from_fen("3k4/8/3K4/3P4/8/8/8/8 w - - 0 1")?;
    /// let moves = Generator::new().criticality(&Tablebase::new(), &position, &[], |_| Continue(()))?;
    /// assert!(moves.contains(&(position.parse_san("Ke6")?, Criticality::OneOfSeveralWins)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`add_to`](Self::add_to), or if a side may castle.
    pub fn criticality(
        &self,
        tablebase: &Tablebase,
        position: &Position,
        line: &[Position],
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<(Move, Criticality)>> {
        self.judge_moves(tablebase.clone(), position, line, &mut on_progress)
    }

    // `inline` leaves it uncompiled in a program that never calls it.
    #[inline]
    fn judge_moves(
        &self,
        mut tablebase: Tablebase,
        position: &Position,
        line: &[Position],
        listener: Listener<'_>,
    ) -> Result<Vec<(Move, Criticality)>> {
        admit(position, Kind::Dtm)?;
        let ending = Ending::of(position).unwrap_or(Ending::BARE_KINGS);
        let drawn = line.iter().chain([position]).filter(|it| admit(it, Kind::Dtm).is_ok());
        let drawn: Vec<_> = drawn.collect();
        let (changed, unchanged) = affected_endings(ending, &drawn)?;
        let others = changed.iter().chain(&unchanged).filter(|&&other| other != ending);
        let kept_bytes: u64 = others.map(|&other| Layout::new(other).stored_len() as u64).sum();
        self.afford(ending, Retrograde::bytes_needed(ending) + kept_bytes)?;

        self.add_to(&mut tablebase, &[ending], &mut *listener)?;
        let catalog = &tablebase.catalog;
        let now = catalog.dtm(position)?;
        let solutions = match now {
            Dtm::Win { .. } => self.solve_again(catalog, &changed, &unchanged, &drawn, listener)?,
            _ => Vec::new(),
        };

        let mut verdicts = Vec::new();
        for mv in position.legal_moves() {
            let next = position.after_unchecked(mv);
            let truth = catalog.dtm(&next)?.before_move();
            let again = with_en_passant(&next, |it, turn| {
                Ok(look_up(&solutions, it, turn).unwrap_or(Dtm::Draw))
            })?;
            let follows_line = truth >= now && line.contains(&next);
            verdicts.push(match truth {
                Dtm::Win { .. } if again < Dtm::Draw || follows_line => (mv, Criticality::OnlyWin),
                Dtm::Win { .. } => (mv, Criticality::TimeWaster),
                _ => (mv, Criticality::NoWin),
            });
        }
        let mut wins: Vec<_> =
            verdicts.iter_mut().filter(|it| it.1 == Criticality::OnlyWin).collect();
        if wins.len() > 1 {
            wins.iter_mut().for_each(|win| win.1 = Criticality::OneOfSeveralWins);
        }
        Ok(verdicts)
    }

    #[inline]
    fn solve_again(
        &self,
        catalog: &Catalog,
        changed: &[Ending],
        unchanged: &[Ending],
        drawn: &[&Position],
        listener: Listener<'_>,
    ) -> Result<Vec<Solution>> {
        let crew = &mut Crew::new(self.threads, changed.len(), listener);
        let solutions = unchanged.iter().map(|&ending| catalog.solution(ending));
        let mut solutions = solutions.collect::<Result<Vec<_>>>()?;
        for &ending in changed {
            let mut analysis = Retrograde::new(ending, &solutions, crew)?;
            analysis.survey(crew)?;
            drawn.iter().for_each(|it| analysis.declare_drawn(Placement::of(it), it.turn()));
            analysis.run(crew)?;
            let solution = analysis.into_solution();
            solutions.push(solution);
            crew.progress.endings_done += 1;
        }
        Ok(solutions)
    }
}

/// Of `ending` and all that it can turn into: those whose results the draws can change, in order,
/// and those others that they need.
#[inline]
fn affected_endings(ending: Ending, drawn: &[&Position]) -> Result<(Vec<Ending>, Vec<Ending>)> {
    let (mut changed, mut unchanged) = (Vec::new(), Vec::new());
    for ending in with_successors(&[ending])? {
        let (stale, fresh): (Vec<_>, Vec<_>) =
            ending.successors().into_iter().partition(|successor| changed.contains(successor));
        if !stale.is_empty() || drawn.iter().any(|position| Ending::of(position) == Some(ending)) {
            changed.push(ending);
            unchanged.extend(fresh);
        }
    }
    unchanged.sort();
    unchanged.dedup();
    Ok((changed, unchanged))
}

/// Reads what it prints, in either case.
impl FromStr for Criticality {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Criticality, ParseError> {
        use Criticality::{NoWin, OneOfSeveralWins, OnlyWin, TimeWaster};
        [OnlyWin, OneOfSeveralWins, TimeWaster, NoWin]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::other(text, "a criticality such as only win"))
    }
}
