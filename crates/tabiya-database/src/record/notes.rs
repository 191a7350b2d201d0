//! A game's comments, glyphs and variations, as steps between the moves of its main line.

use std::{fmt::Write, mem};

use serde::{Deserialize, Serialize};
use tabiya_movegen::{Color, Position};
use tabiya_pgn::{PgnError, RawGame, Token};

use super::{Army, Code, Play, codes};
use crate::{DatabaseError, error::Result};

/// The moves of the main line that are left after the last step need none.
#[derive(Serialize, Deserialize)]
enum Step<'a> {
    /// So many moves of the main line.
    Moves(u32),
    Comment(&'a str),
    Glyph(u8),
    StartVariation,
    EndVariation,
    /// A move of a variation.
    Move(Code),
}

/// The position now, as variations begin and end.
struct Cursor {
    now: Position,
    /// Where a variation would begin.
    before: Position,
    outer: Vec<[Position; 2]>,
}

impl Cursor {
    fn new(start: &Position) -> Cursor {
        Cursor { now: start.clone(), before: start.clone(), outer: Vec::new() }
    }

    fn enter(&mut self) {
        self.outer.push([mem::replace(&mut self.now, self.before.clone()), self.before.clone()]);
    }

    fn leave(&mut self) {
        if let Some(positions) = self.outer.pop() {
            [self.now, self.before] = positions;
        }
    }

    /// Plays a move that has been checked; `None` is a null move.
    fn play_text(&mut self, text: Option<&[u8]>) -> Code {
        self.before = self.now.clone();
        let code = Army::of(&self.now).code(text.and_then(|text| self.now.resolve_san(text).ok()));
        let _ = codes::play(&mut self.now, code);
        code
    }

    fn write_move(&mut self, code: Code, text: &mut String) -> Result<()> {
        self.before = self.now.clone();
        let san = codes::play(&mut self.now, code)?.map(|mv| self.before.san(mv));
        if self.before.turn() == Color::White {
            let _ = write!(text, "{}. ", self.before.fullmove_number());
        }
        text.extend([san.as_deref().unwrap_or("--"), " "]);
        Ok(())
    }
}

/// The steps of a game whose main line has been checked.
pub(super) fn encode(
    game: &RawGame<'_>,
    start: &Position,
    has_notes: bool,
) -> std::result::Result<Vec<u8>, PgnError> {
    // Most games have no variation, and need no positions here.
    let mut cursor = None;
    if game.text().as_bytes().contains(&b'(') {
        game.check()?;
        cursor = Some(Cursor::new(start));
    } else if !has_notes {
        return Ok(Vec::new());
    }
    let (mut bytes, mut moves) = (Vec::new(), 0);
    for token in game.tokens() {
        let comment;
        let step = match token {
            Token::Move(_) | Token::NullMove => {
                let text = if let Token::Move(text) = token { Some(text.as_bytes()) } else { None };
                match cursor.as_mut().map(|cursor| (cursor.play_text(text), cursor.outer.len())) {
                    Some((code, 1..)) => Step::Move(code),
                    _ => {
                        moves += 1;
                        continue;
                    }
                }
            }
            Token::Comment(text) => {
                comment = text.decode();
                Step::Comment(comment.trim())
            }
            Token::Nag(nag) => Step::Glyph(nag.number()),
            Token::StartVariation => {
                cursor.iter_mut().for_each(Cursor::enter);
                Step::StartVariation
            }
            Token::EndVariation => {
                cursor.iter_mut().for_each(Cursor::leave);
                Step::EndVariation
            }
            _ => continue,
        };
        for step in
            (moves > 0).then_some(Step::Moves(mem::take(&mut moves))).into_iter().chain([step])
        {
            bytes = postcard::to_extend(&step, bytes).unwrap_or_default();
        }
    }
    Ok(bytes)
}

/// The moves and notes as text that the PGN reader takes.
pub(crate) fn movetext(play: &Play<'_>, mut notes: &[u8]) -> Result<String> {
    let (mut cursor, mut main, mut text) =
        (Cursor::new(&play.start_position()?), play.codes(), String::new());
    while !notes.is_empty() {
        let step;
        (step, notes) = postcard::take_from_bytes(notes).map_err(DatabaseError::damaged)?;
        match step {
            Step::Moves(count) => main
                .by_ref()
                .take(count as usize)
                .try_for_each(|code| cursor.write_move(code, &mut text))?,
            Step::Move(code) => cursor.write_move(code, &mut text)?,
            Step::Comment(comment) if comment.contains('}') => text.extend([";", comment, "\n"]),
            // At the start of a line, a bracket would be taken for a tag.
            Step::Comment(comment) => {
                text.extend(["{", &comment.replace("\n[", "\n [").replace("\r[", "\r ["), "} "])
            }
            Step::Glyph(number) => text += &format!("${number} "),
            Step::StartVariation if cursor.outer.len() > tabiya_pgn::MAX_VARIATION_DEPTH => {
                return Err(DatabaseError::damaged("variations are nested too deep"));
            }
            Step::StartVariation => {
                cursor.enter();
                text += "( ";
            }
            Step::EndVariation => {
                cursor.leave();
                text += ") ";
            }
        }
    }
    main.try_for_each(|code| cursor.write_move(code, &mut text))?;
    Ok(text)
}
