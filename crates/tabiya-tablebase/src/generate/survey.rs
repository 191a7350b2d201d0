//! The first look at an ending, before any move is taken back.

use std::sync::{Mutex, atomic::Ordering::Relaxed};

use tabiya_internal::cpu;
use tabiya_movegen::{Color, Piece};

use super::{
    Result,
    crew::Crew,
    judge::Judge,
    retrograde::{Retrograde, STRETCH, WORDS, sides},
};
use crate::mate::{Dtm, Solution};

impl Retrograde<'_> {
    /// Notes what the promotions into one more successor give, so that it need not be kept.
    pub(super) fn consider_promotions(
        &mut self,
        successor: Solution,
        crew: &mut Crew<'_>,
    ) -> Result<()> {
        let (layout, successors) = (&self.layout, &[successor]);
        for turn in Color::ALL {
            let judge = Judge { layout, successors, turn };
            let stretches = sides(&mut self.conversions, turn).0.chunks_mut(STRETCH);
            crew.share(stretches.enumerate(), |(stretch, conversions)| {
                for (index, code) in (stretch * STRETCH..).zip(conversions) {
                    let placement = layout.placement(index);
                    if placement.has_pawn_on_seventh(turn) && placement.is_legal(turn) {
                        *code = judge.best_conversion(&placement).max(Dtm::from_code(*code)).code()
                            as u8;
                    }
                }
            })?;
        }
        Ok(())
    }

    /// Finds the legal positions, the mates, and what captures and promotions give.
    pub(super) fn survey(&mut self, crew: &mut Crew<'_>) -> Result<()> {
        Color::ALL.into_iter().try_for_each(|turn| self.survey_side(turn, crew))
    }

    fn survey_side(&mut self, turn: Color, crew: &mut Crew<'_>) -> Result<()> {
        let (layout, horizon) = (&self.layout, &self.horizon);
        let judge = Judge { layout, successors: self.successors, turn };
        let has_en_passant =
            layout.ending.count(Piece::WhitePawn) * layout.ending.count(Piece::BlackPawn) > 0;
        let watched = Mutex::new(Vec::new());
        let (codes, _) = sides(&mut self.codes, turn);
        let conversions = sides(&mut self.conversions, turn).0.chunks_mut(STRETCH);
        let stretches = codes
            .chunks_mut(STRETCH)
            .zip(conversions)
            .zip(self.open[turn.index()].chunks_mut(WORDS));
        crew.share(stretches.enumerate(), |(stretch, ((codes, conversions), open))| {
            let (mut longest, mut found) = (0, Vec::new());
            cpu::dispatch(
                #[inline(always)]
                || {
                    for (at, (code, conversion)) in codes.iter_mut().zip(conversions).enumerate() {
                        let index = stretch * STRETCH + at;
                        let placement = layout.placement(index);
                        if !placement.is_legal(turn) || layout.index(&placement) != index {
                            continue;
                        }
                        open[at / 64] |= 1 << (at % 64);
                        let best =
                            judge.best_conversion(&placement).max(Dtm::from_code(*conversion));
                        let first = judge.first_look(&placement, best).code();
                        (*code, *conversion) = (first as u8, best.code() as u8);
                        longest = longest.max(best.code());
                        if has_en_passant && let Some(reply) = judge.longest_en_passant(&placement)
                        {
                            longest = longest.max(reply);
                            found.push(index);
                        }
                    }
                },
            );
            horizon.fetch_max(longest, Relaxed);
            drop(watched.lock().map(|mut watched| watched.append(&mut found)));
        })?;
        self.watched[turn.index()] = watched.into_inner().unwrap_or_default();
        Ok(())
    }
}
