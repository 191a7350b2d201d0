//! Finds out why a move is bad.

use tabiya_game::Game;
use tabiya_movegen::Move;
use tabiya_search::Score;

use crate::{
    Judgement, MoveReview, Tactic, Why,
    haul::Ledger,
    inquiry::{Answer, Asker, Question, continued},
    judgement::winning_chance,
};

/// The share of a move's loss that further searches must confirm.
const CONFIRMED: f32 = 0.65;
/// With such a lead after either move, the game is decided. One defence is then as good as another, so a line is not
/// forced, and only a short one is named.
const DECIDED: Score = Score::centipawns(250);
const LONGEST_WHEN_DECIDED: usize = 4;

/// `before` is the game up to the move.
pub(crate) fn explain(
    asker: &mut Asker<'_>,
    before: &Game,
    review: &MoveReview,
) -> Result<Why, Question> {
    let after = continued(before, &[review.mv]);
    let answer =
        |score, line: &[Move]| Answer { line: line.to_vec(), ..Answer::without_line(score) };
    let (best, reply) =
        (answer(review.best_score, &review.best_line), answer(-review.score, &review.refutation));
    let worsens = Why::Worsens { from: best.score, to: review.score };

    // 1. A mate that is missed.
    if let Some(mate) = Tactic::mate(before, &best) {
        return Ok(Why::Misses(mate));
    }

    // 2. Both moves are searched again, further on. The better one must stay better by the least kind opinion.
    if best.line.is_empty() {
        return Ok(worsens);
    }
    let second = asker.further(before, &best, 1)?;
    if let Some(mate) = Tactic::mate(&after, &reply)
        .filter(|_| !second.score.is_decisive() || second.score > Score::ZERO)
    {
        return Ok(Why::Allows(mate));
    }
    let (best, reply) = (asker.further(before, &second, 2)?, asker.further(&after, &reply, 1)?);
    let loss = winning_chance(best.score.min(second.score))
        - winning_chance(review.score.max(-reply.score));
    if Judgement::of(loss).is_none() || loss < CONFIRMED * review.loss() {
        return Ok(worsens);
    }

    // 3. Material, if the two lines differ in it. The greater of what is lost and what is not won.
    let (start, us) = (before.position(), before.turn());
    let played = [&[review.mv], &reply.line[..]].concat();
    let pawns = |color, line: &[Move]| Ledger::new(start, color, start, line).pawns();
    let lost = Tactic::material(asker, &after, &reply, 1)?
        .map(|(tactic, haul)| (haul.pawns - pawns(!us, &best.line), Why::Allows(tactic)));
    let missed = Tactic::material(asker, before, &best, 0)?
        .map(|(tactic, haul)| (haul.pawns - pawns(us, &played), Why::Misses(tactic)));
    let greater = missed.into_iter().chain(lost).max_by_key(|found| found.0);
    let is_decided = review.best_score <= -DECIDED || review.score >= DECIDED;
    let is_short =
        |why: &Why| why.tactic().is_some_and(|it| it.line().len() <= LONGEST_WHEN_DECIDED);
    let material = greater.filter(|(pawns, why)| *pawns > 0 && (!is_decided || is_short(why)));

    // 4. A draw that is allowed or missed.
    let allowed_draw = Tactic::draw(&after, &reply).map(Why::Allows);
    let missed_draw = || Tactic::draw(before, &best).map(Why::Misses);
    Ok(allowed_draw.or(material.map(|found| found.1)).or_else(missed_draw).unwrap_or(worsens))
}
