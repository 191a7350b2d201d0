//! Reading PGN from memory, at three depths.

use std::{
    fs,
    ops::ControlFlow::{self, Break, Continue},
};

use pgn_reader::{RawComment, RawTag, SanPlus, Visitor};
use shakmaty::{Chess, Position as _};
use tabiya::pgn::{RawGame, Reader, Token};

use crate::{
    race::{Table, Unit},
    samples::data,
};

pub fn run(table: &Table) {
    for (name, file) in [("Lichess", "lichess-2025-05.pgn"), ("TWIC", "twic1599.pgn")] {
        let text = fs::read(data("pgn/games").join(file)).unwrap();
        let race = |job: &str, ours: &dyn Fn() -> u64, theirs: &dyn Fn() -> u64| {
            let unit = Unit::Rate(text.len() as f64, "MB");
            table.race(
                &format!("PGN {job}, {name}"),
                unit,
                &[("tabiya", ours), ("pgn-reader", theirs)],
            );
        };
        race("tags", &|| ours(&text, tag_bytes), &|| theirs(&text, Counter::<false>));
        race("tokens", &|| ours(&text, |game| tag_bytes(game) + tokens(game)), &|| {
            theirs(&text, Counter::<true>)
        });
        let last_board =
            |game: &RawGame<'_>| game.mainline().finish().unwrap().board().occupied().bits();
        race("with every move checked", &|| ours(&text, last_board), &|| theirs(&text, Checker));
    }
}

fn ours(text: &[u8], job: impl Fn(&RawGame<'_>) -> u64) -> u64 {
    let (mut reader, mut sum) = (Reader::new(text), 0_u64);
    while let Some(game) = reader.next_game().unwrap() {
        sum = sum.wrapping_add(job(&game));
    }
    sum
}

fn theirs(text: &[u8], mut visitor: impl Visitor<Output = u64>) -> u64 {
    pgn_reader::Reader::new(text)
        .read_games(&mut visitor)
        .fold(0, |sum, game| sum.wrapping_add(game.unwrap()))
}

fn tag_bytes(game: &RawGame<'_>) -> u64 {
    game.tags()
        .map(|tag| (tag.name().as_bytes().len() + tag.raw_value().as_bytes().len()) as u64)
        .sum()
}

fn tokens(game: &RawGame<'_>) -> u64 {
    let weight = |token| match token {
        Token::Move(text) => u64::from(!std::hint::black_box(text).as_bytes().is_empty()),
        Token::Comment(text) => text.as_bytes().len() as u64,
        _ => 0,
    };
    game.tokens().map(weight).sum()
}

/// Adds up the bytes of the tags, and if `MOVES`, the moves and the bytes of the comments.
struct Counter<const MOVES: bool>;

impl<const MOVES: bool> Visitor for Counter<MOVES> {
    type Tags = u64;
    type Movetext = u64;
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64, u64> {
        Continue(0)
    }

    fn tag(&mut self, sum: &mut u64, name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
        *sum += (name.len() + value.as_bytes().len()) as u64;
        Continue(())
    }

    fn begin_movetext(&mut self, sum: u64) -> ControlFlow<u64, u64> {
        if MOVES { Continue(sum) } else { Break(sum) }
    }

    fn san(&mut self, sum: &mut u64, _: SanPlus) -> ControlFlow<u64> {
        *sum += 1;
        Continue(())
    }

    fn comment(&mut self, sum: &mut u64, comment: RawComment<'_>) -> ControlFlow<u64> {
        *sum += comment.as_bytes().len() as u64;
        Continue(())
    }

    fn end_game(&mut self, sum: u64) -> u64 {
        sum
    }
}

/// Plays the main line with shakmaty. No game in the samples has a FEN tag.
struct Checker;

impl Visitor for Checker {
    type Tags = ();
    type Movetext = Chess;
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<u64, Chess> {
        Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<u64> {
        position.play_unchecked(san.san.to_move(position).unwrap());
        Continue(())
    }

    fn end_game(&mut self, position: Chess) -> u64 {
        position.board().occupied().0
    }
}
