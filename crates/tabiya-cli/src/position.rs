//! The POSITION argument, which UCI's `position` command shares.

use std::{fmt::Display, io};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tabiya::{Color, File, Game, Position};

use crate::{
    input,
    output::{self, Style},
};

#[derive(clap::Args)]
pub(crate) struct PositionArgument {
    /// A FEN or `startpos`, optionally followed by `moves` and moves in UCI or SAN; `-` reads one
    /// position a line
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionArgument {
    /// Calls `handle` with the position, or with each one on standard input. There a bad line is
    /// reported and reading goes on.
    pub(crate) fn for_each(
        &self,
        style: Style,
        mut handle: impl FnMut(&Game) -> Result<()>,
    ) -> Result<()> {
        if self.words != ["-"] {
            return handle(&self.single()?);
        }
        let mut failures = 0;
        for (number, line) in (1_u64..).zip(input::lines(io::stdin().lock())) {
            let game = match line {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => parse_and_warn(&line),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
                Err(error) => {
                    return Err(error).context(format!("line {number} of standard input"));
                }
            };
            match game.and_then(|game| handle(&game)) {
                Ok(()) => continue,
                Err(error) if output::is_closed_pipe(&error) => return Err(error),
                Err(error) if style.json => {
                    output::print(json!({ "error": format!("{error:#}"), "line": number }))?;
                }
                Err(error) => output::note(format_args!("error: line {number}: {error:#}")),
            }
            failures += 1;
        }
        ensure!(failures == 0, "{failures} of the lines failed");
        Ok(())
    }

    pub(crate) fn single(&self) -> Result<Game> {
        if self.words.is_empty() { Ok(Game::new()) } else { parse_and_warn(&self.words.join(" ")) }
    }
}

fn parse_and_warn(text: &str) -> Result<Game> {
    let (game, warning) = parse(text, Castling::Any)?;
    if let Some(warning) = warning {
        output::warn(warning);
    }
    Ok(game)
}

pub(crate) fn dropped_rights(dropped: impl Display) -> String {
    format!("ignoring what the board does not allow: {dropped}")
}

/// What a castling right of `KQkq` may stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Castling {
    /// The outermost rook, wherever it and the king are on the back rank.
    Any,
    /// Only a king on the e-file and a rook in the corner. Board editors leave `KQkq` in every FEN.
    Standard,
}

/// A FEN, and a warning about any rights that it has lost.
fn read_fen(fen: &str, castling: Castling) -> Result<(Position, Option<String>)> {
    let (position, dropped) = Position::from_fen_lenient(fen)?;
    let mut dropped: Vec<_> =
        (!dropped.is_empty()).then(|| dropped.to_string()).into_iter().collect();
    let mut setup = position.to_setup();
    // Whoever names a rook by its file means Chess960.
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    if castling == Castling::Standard && rights.chars().all(|letter| "KQkq-".contains(letter)) {
        for color in Color::ALL {
            for rook in position.castling_rooks() & color.back_rank() {
                if position.king(color).file() != File::E
                    || !matches!(rook.file(), File::A | File::H)
                {
                    setup.castling_rooks -= rook;
                    dropped
                        .push(format!("castling with a rook on {rook}, unless UCI_Chess960 is on"));
                }
            }
        }
    }
    let is_changed = setup.castling_rooks != position.castling_rooks();
    let position = if is_changed { Position::from_setup(&setup)? } else { position };
    Ok((position, (!dropped.is_empty()).then(|| dropped_rights(dropped.join(", ")))))
}

/// The game, and a warning about any rights that its FEN has lost.
pub(crate) fn parse(text: &str, castling: Castling) -> Result<(Game, Option<String>)> {
    let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
    let start = start.trim().trim_matches('"');
    let (position, warning) = match start.strip_prefix("fen").unwrap_or(start).trim() {
        "startpos" => Default::default(),
        "" if !moves.is_empty() => Default::default(),
        text if text.starts_with("startpos") => bail!("expected `moves` after `startpos`"),
        text if text.ends_with(".pgn") || text.ends_with(".epd") => {
            bail!("expected a FEN or `startpos`, and {text:.60} is the name of a file")
        }
        fen => read_fen(fen, castling)?,
    };

    let mut game = Game::from_position(position);
    let words = moves.split_whitespace().map(without_move_number).filter(|word| !word.is_empty());
    for (number, word) in (1..).zip(words) {
        if matches!(word, "0000" | "--") {
            let Some(passed) = game.position().after_null_move() else {
                bail!("move {number}: a side in check cannot pass");
            };
            game = Game::from_position(passed);
        } else {
            game.play_san(word).with_context(|| format!("move {number}"))?;
        }
    }
    Ok((game, warning))
}

/// `12.Nf3` without its `12.`
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
