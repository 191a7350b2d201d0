//! Draws the course of a game.

use std::fmt::{self, Write};

use tabiya_internal::Escaped;
use tabiya_movegen::Color;

use crate::{Judgement, Review, judgement::winning_chance};

const WIDTH: f32 = 800.0;
const TOP: f32 = 30.0;
const HEIGHT: f32 = 200.0;

impl Review {
    /// White's winning chance move by move, as an SVG document, with the bad moves marked. Any text
    /// is safe as the title.
    pub fn to_svg(&self, title: &str) -> String {
        let mut svg = String::new();
        // Writing to a string cannot fail.
        let _ = self.write_svg(&mut svg, Escaped(title));
        svg
    }

    fn write_svg(&self, svg: &mut String, title: Escaped<'_>) -> fmt::Result {
        let x = |ply: usize| WIDTH * ply as f32 / self.moves.len().max(1) as f32;
        let y = |score| TOP + HEIGHT * (1.0 - winning_chance(score));
        let (middle, bottom) = (TOP + HEIGHT / 2.0, TOP + HEIGHT);
        write!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 0 820 255" width="820" "#
        )?;
        writeln!(
            svg,
            r#"font-family="sans-serif" font-size="13" role="img"><title>{title}</title>"#
        )?;
        writeln!(
            svg,
            r##"<path d="M-10 0h820v255h-820z" fill="#fff"/><text y="19">{title}</text>"##
        )?;
        writeln!(svg, r##"<path d="M0 {TOP}h{WIDTH}v{HEIGHT}H0z" fill="#3a3a40"/>"##)?;

        let start = self.moves.first().map_or(middle, |first| {
            y(if first.mover() == Color::White { first.best_score() } else { -first.best_score() })
        });
        write!(svg, r##"<path fill="#ece4d0" d="M0 {bottom}V{start:.1}"##)?;
        for (ply, review) in (1..).zip(&self.moves) {
            write!(svg, "L{:.1} {:.1}", x(ply), y(review.white_score()))?;
        }
        writeln!(svg, r##"H{WIDTH}V{bottom}z"/><path d="M0 {middle}h{WIDTH}" stroke="#888"/>"##)?;

        let (mut position, label_every) =
            (self.start.clone(), 5 * (self.moves.len() as u32 / 120 + 1));
        for (ply, review) in (1..).zip(&self.moves) {
            let (x, y, number) = (x(ply), y(review.white_score()), position.fullmove_number());
            if review.mover() == Color::White && number % label_every == 0 {
                writeln!(svg, r#"<text x="{x:.1}" y="247" text-anchor="middle">{number}</text>"#)?;
            }
            if let Some(judgement) = review.judgement() {
                let fill = match judgement {
                    Judgement::Inaccuracy => "#4f9fe0",
                    Judgement::Mistake => "#f0a020",
                    Judgement::Blunder => "#e0402f",
                };
                let (san, dots) =
                    (position.san(review.chess_move()), [".", "..."][review.mover().index()]);
                write!(
                    svg,
                    r##"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{fill}" stroke="#fff">"##
                )?;
                writeln!(svg, "<title>{number}{dots} {san}: {judgement}</title></circle>")?;
            }
            position.play_unchecked(review.chess_move());
        }
        svg.write_str("</svg>\n")
    }
}
