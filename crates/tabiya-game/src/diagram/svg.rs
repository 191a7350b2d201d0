//! A board as an SVG image that needs no font for its pieces and no other file.

use alloc::string::String;
use core::fmt::{self, Write};

use tabiya_internal::Escaped;
use tabiya_movegen::{Color, Piece, Square};

use super::{Diagram, shapes};

const LIGHT: &str = "#ece4d0";
const DARK: &str = "#7f9c8b";
const POCKET: &str = "#cfcabd";
const LAST_MOVE: &str = "#f2c84b";
const CHECK: &str = "#e0402f";
const ARROW: &str = "#1f5fa8";
const TARGET: &str = "#14551e";
const IVORY: &str = "#fffdf7";
const EBONY: &str = "#26262b";

impl Diagram {
    /// The board as an SVG document. It is 400 pixels wide unless a style sheet says otherwise.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        // Writing to a string cannot fail.
        let _ = self.write_svg(&mut svg);
        svg
    }

    /// One piece as an SVG document of 100 pixels each way with a clear background, for a game that
    /// draws its own board.
    pub fn piece_svg(piece: Piece) -> String {
        let mut svg =
            String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" "#);
        svg.push_str(r#"width="100" height="100" stroke-linejoin="round">"#);
        let _ = write_piece(&mut svg, (0, 0), piece);
        svg + "</svg>\n"
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        svg.push_str(r#"<svg xmlns="http://www.w3.org/2000/svg" "#);
        svg.push_str(match self.pockets {
            None => r#"viewBox="0 0 800 800" width="400" height="400" "#,
            Some(_) => r#"viewBox="0 -100 800 1000" width="400" height="500" "#,
        });
        svg.push_str(r#"role="img" stroke-linejoin="round">"#);
        if let Some(title) = &self.title {
            write!(svg, "<title>{}</title>", Escaped(title))?;
        }
        writeln!(
            svg,
            r#"<desc>{}</desc><path d="M0 0h800v800h-800z" fill="{LIGHT}"/>"#,
            self.board
        )?;
        for square in Square::ALL {
            self.write_square(svg, square)?;
        }
        for (square, piece) in self.board.iter() {
            write_piece(svg, self.corner(square), piece)?;
        }
        if self.pockets.is_some() {
            self.write_pocket(svg, !self.bottom, -100)?;
            self.write_pocket(svg, self.bottom, 800)?;
        }
        for square in self.targets {
            self.write_target(svg, square)?;
        }
        for &(from, to) in &self.arrows {
            self.write_arrow(svg, from, to)?;
        }
        svg.write_str("</svg>\n")
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (i32, i32) {
        let place = self.turned(square).index() as i32;
        (place % 8 * 100, place / 8 * 100)
    }

    fn write_square(&self, svg: &mut String, square: Square) -> fmt::Result {
        let (x, y) = self.corner(square);
        let layers = [
            (!square.is_light(), DARK, "1"),
            (self.last_move.contains(square), LAST_MOVE, ".55"),
            (self.check == Some(square), CHECK, ".7"),
        ];
        for (_, fill, opacity) in layers.into_iter().filter(|layer| layer.0) {
            writeln!(
                svg,
                r#"<path d="M{x} {y}h100v100h-100z" fill="{fill}" opacity="{opacity}"/>"#
            )?;
        }
        let ink = if square.is_light() { DARK } else { LIGHT };
        let labels =
            [(x == 0, square.rank().to_char(), 4, 20), (y == 700, square.file().to_char(), 85, 95)];
        for (_, label, right, down) in labels.into_iter().filter(|label| label.0) {
            write!(svg, r#"<text x="{}" y="{}" fill="{ink}" "#, x + right, y + down)?;
            writeln!(
                svg,
                r#"font-family="sans-serif" font-size="19" font-weight="bold">{label}</text>"#
            )?;
        }
        Ok(())
    }

    fn write_pocket(&self, svg: &mut String, color: Color, y: i32) -> fmt::Result {
        writeln!(svg, r#"<path d="M0 {y}h800v100h-800z" fill="{POCKET}"/>"#)?;
        for (x, (piece, count)) in (0..).step_by(130).zip(self.pocket(color)) {
            write_piece(svg, (x, y), piece)?;
            write!(svg, r#"<text x="{}" y="{}" fill="{EBONY}" "#, x + 84, y + 88)?;
            writeln!(svg, r#"font-family="sans-serif" font-size="34">{count}</text>"#)?;
        }
        Ok(())
    }

    fn write_target(&self, svg: &mut String, square: Square) -> fmt::Result {
        let (x, y) = self.corner(square);
        write!(svg, r#"<circle cx="{}" cy="{}" opacity=".5" "#, x + 50, y + 50)?;
        match self.board.piece_at(square) {
            Some(_) => writeln!(svg, r#"r="45" fill="none" stroke="{TARGET}" stroke-width="9"/>"#),
            None => writeln!(svg, r#"r="15" fill="{TARGET}"/>"#),
        }
    }

    fn write_arrow(&self, svg: &mut String, from: Square, to: Square) -> fmt::Result {
        let ((x, y), (to_x, to_y)) = (self.corner(from), self.corner(to));
        let (right, down, x, y) = (to_x - x, to_y - y, x + 50, y + 50);
        if from == to {
            write!(svg, r#"<circle cx="{x}" cy="{y}" r="44" fill="none" stroke="{ARROW}" "#)?;
            return writeln!(svg, r#"stroke-width="8" opacity=".75"/>"#);
        }
        // The arrow is drawn pointing right, and then turned.
        let length = (right * right + down * down).isqrt();
        let (cos, sin) = (right * 1_000 / length, down * 1_000 / length);
        write!(
            svg,
            r#"<path transform="matrix({cos}e-3 {sin}e-3 {}e-3 {cos}e-3 {x} {y})" "#,
            -sin
        )?;
        write!(svg, r#"d="M22-8H{0}V-24L{length} 0 {0} 24V8H22z" "#, length - 42)?;
        writeln!(svg, r#"fill="{ARROW}" opacity=".75"/>"#)
    }
}

fn write_piece(svg: &mut String, (x, y): (i32, i32), piece: Piece) -> fmt::Result {
    let (body, details) = shapes::paths(piece.kind());
    let (fill, ink) = if piece.color() == Color::White { (IVORY, EBONY) } else { (EBONY, IVORY) };
    write!(svg, r#"<g transform="translate({x} {y})" stroke-width="3" stroke-linecap="round">"#)?;
    write!(svg, r#"<path d="{body}{}" fill="{fill}" stroke="{EBONY}"/>"#, shapes::BASE)?;
    if !details.is_empty() {
        write!(svg, r#"<path d="{details}" fill="none" stroke="{ink}"/>"#)?;
    }
    svg.write_str("</g>\n")
}
