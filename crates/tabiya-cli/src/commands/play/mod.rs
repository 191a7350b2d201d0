//! `tabiya play`

mod advice;
mod options;
mod rival;
mod table;

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
pub(crate) use options::Options;
use rival::Rival;
use tabiya::{
    Engine, Game, Level,
    book::{Book, Choice},
    human::Human,
    uci::{ClientError, ClientErrorKind},
    variant::VariantOpponent,
};
use table::{HELP, Table};

use crate::{
    output::{self, print},
    rules::AnyPosition,
    thinker::Thinker,
    variant_thinker::NO_OUTSIDE_ENGINE,
};

pub(crate) fn run(options: &Options) -> Result<()> {
    if let Some(variant) = options.variant.get() {
        ensure!(!options.outside.is_chosen(), NO_OUTSIDE_ENGINE);
        ensure!(options.rating.is_none(), "--rating works only in standard chess; use --level");
        let opponent = options
            .seed
            .into_iter()
            .fold(VariantOpponent::new(tabiya::Limits::infinite()), VariantOpponent::with_seed);
        return play(
            options,
            options.position.single_in(variant)?,
            opponent.with_level(options.level),
        );
    }
    let game = options.position.single()?;
    if let Some(rating) = options.rating {
        let human = Human::new(rating).with_style(options.style.unwrap_or_default());
        return play(options, game, options.seed.into_iter().fold(human, Human::with_seed));
    }
    if let Some(client) = options.outside.start()? {
        return play(options, game, Thinker::Outside(Box::new(client)));
    }
    let builder = Engine::builder()
        .with_level(Level::new(options.level))
        .with_book(Book::built_in(), Choice::Weighted);
    let engine =
        options.seed.into_iter().fold(builder, |builder, seed| builder.with_seed(seed)).build()?;
    play(options, game, Thinker::Own(Box::new(engine)))
}

fn play<P: AnyPosition>(options: &Options, game: Game<P>, rival: impl Rival<P>) -> Result<()> {
    if let Some(path) = options.pgn.as_ref().filter(|path| path.exists()) {
        bail!("{} exists already; choose another name", path.display());
    }
    let mut table = Table::new(options, game, rival);
    print(HELP)?;
    table.reply_and_show()?;

    // Another thread waits for the keyboard, so that a flag can fall meanwhile.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        tabiya_internal::text::lines(io::stdin().lock()).try_for_each(|line| sender.send(line))
    });
    loop {
        write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        let result = match lines.recv_timeout(table.time_to_flag().unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return print(""),
            Err(RecvTimeoutError::Timeout) => table.reply_and_show(),
            Ok(line) => {
                let line = line?;
                match line.trim().split_once(' ').unwrap_or((line.trim(), "")) {
                    ("quit" | "exit", _) => return Ok(()),
                    (word, rest) => table.obey(word, rest.trim()),
                }
            }
        };
        match result {
            Err(error) if !is_fatal(&error) => print(format_args!("{error:#}"))?,
            other => other?,
        }
    }
}

/// Whether the game cannot go on. An engine that gives no score for a hint can still play.
fn is_fatal(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(ClientError::kind);
    output::is_closed_pipe(error) || kind.is_some_and(|kind| kind != ClientErrorKind::NoScore)
}
