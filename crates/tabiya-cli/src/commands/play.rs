//! `tabiya play`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use tabiya::{
    Attempt, Color, Engine, Game, Level, Limits,
    book::{Book, Choice},
    pgn::GameTree,
    uci::{ClientError, ClientErrorKind},
    variant::{self, VariantOpponent},
};

use crate::{
    files,
    output::{self, print, san_line},
    position::PositionArgument,
    rules::{AnyPosition, VariantFlag},
    thinker::{OutsideEngine, Think, Thinker},
    variant_thinker::NO_OUTSIDE_ENGINE,
};

const HELP: &str = "Type a move, such as e4, Nf3, O-O, e7e8q or N@f3. Or: moves, hint, undo, level N, save FILE, draw [MOVE], resign, quit.";
const THINKING_TIME: Duration = Duration::from_secs(2);

/// Plays a game against the engine in the terminal
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    variant: VariantFlag,
    /// The engine's strength, from 1 to 20
    #[arg(long, default_value_t = 6, conflicts_with = "engine", value_parser = clap::value_parser!(u32).range(1..=20))]
    level: u32,
    /// Your colour
    #[arg(long, alias = "colour", default_value = "white")]
    color: Color,
    /// Makes the engine's play repeatable
    #[arg(long, conflicts_with = "engine")]
    seed: Option<u64>,
    /// Saves the game to this PGN file after every move
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Draws the pieces as chess symbols
    #[arg(long)]
    unicode: bool,
    #[command(flatten)]
    outside: OutsideEngine,
}

struct Table<'a, P: AnyPosition, T> {
    options: &'a Options,
    game: Game<P>,
    opponent: T,
    level: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if let Some(variant) = options.variant.get() {
        ensure!(!options.outside.is_chosen(), NO_OUTSIDE_ENGINE);
        let opponent =
            options.seed.into_iter().fold(variant::opponent(), VariantOpponent::with_seed);
        return play(
            options,
            options.position.single_in(variant)?,
            opponent.with_level(options.level),
        );
    }
    let opponent = match options.outside.start()? {
        Some(client) => Thinker::Outside(Box::new(client)),
        None => {
            let builder = Engine::builder()
                .with_level(Level::new(options.level))
                .with_book(Book::built_in(), Choice::Weighted);
            let mut engine = builder.build()?;
            if let Some(seed) = options.seed {
                engine.set_seed(seed);
            }
            Thinker::Own(Box::new(engine))
        }
    };
    play(options, options.position.single()?, opponent)
}

fn play<P: AnyPosition>(options: &Options, game: Game<P>, opponent: impl Think<P>) -> Result<()> {
    let mut table = Table { options, game, opponent, level: options.level };
    if let Some(path) = options.pgn.as_ref().filter(|path| path.exists()) {
        bail!("{} exists already; choose another name", path.display());
    }
    print(HELP)?;
    table.reply_and_show()?;

    let mut lines = tabiya_internal::text::lines(io::stdin().lock());
    loop {
        write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        let Some(line) = lines.next().transpose()? else { return print("") };
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        if matches!(word, "quit" | "exit") {
            return Ok(());
        }
        match table.obey(word, rest.trim()) {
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

impl<P: AnyPosition, T: Think<P>> Table<'_, P, T> {
    fn obey(&mut self, word: &str, rest: &str) -> Result<()> {
        let position = self.game.position().clone();
        match word {
            "" | "help" | "?" => return print(HELP),
            "moves" => {
                let moves: Vec<_> =
                    position.legal_moves().iter().map(|&mv| position.san(mv).to_string()).collect();
                return print(moves.join(" "));
            }
            "hint" => {
                let hint = self.opponent.hint(&self.game, Limits::nodes(300_000))?;
                let Some(mv) = hint.filter(|_| self.game.outcome().is_none()) else {
                    bail!("the game is over")
                };
                return print(format_args!("Try {}.", position.san(mv)));
            }
            "level" => {
                let Ok(number @ 1..=20) = rest.parse() else { bail!("levels go from 1 to 20") };
                self.opponent.set_level(number)?;
                self.level = number;
                return print(format_args!("Level {number}."));
            }
            "save" if rest.is_empty() => bail!("save needs the name of a file"),
            "save"
                if Path::new(rest).exists()
                    && self.options.pgn.as_deref() != Some(rest.as_ref()) =>
            {
                bail!("{rest} exists already; choose another name")
            }
            "save" => {
                return self
                    .save(rest.as_ref())
                    .and_then(|()| print(format_args!("Saved to {rest}.")));
            }
            "undo" if self.game.resume().is_some() => {}
            "undo" => while self.game.undo().is_some() && self.game.turn() != self.options.color {},
            "draw" if rest.is_empty() => drop(self.game.claim_draw()?),
            // A claim by a move. If it is wrong the move stands, as in the Laws.
            "draw" => {
                self.make_move(rest)?;
                self.game.claim_draw().map(drop).or_else(print)?;
            }
            "resign" => drop(self.game.resign(self.options.color)?),
            _ => self.make_move(&format!("{word} {rest}"))?,
        }
        self.reply_and_show()
    }

    fn make_move(&mut self, text: &str) -> Result<()> {
        if let Some(outcome) = self.game.outcome() {
            bail!("the game is over: {outcome}; undo, save or quit");
        }
        let Err(error) = self.game.play_san(text.trim()) else { return Ok(()) };
        // Given two squares, the game can say what is in the way.
        let squares = text
            .trim()
            .split_at_checked(2)
            .and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
        let mut standard = self.game.position().standard().cloned().map(Game::from_position);
        match squares.zip(standard.as_mut()).map(|((from, to), game)| game.try_move(from, to, None))
        {
            Some(Attempt::NeedsPromotion) => {
                bail!("name the new piece too, as in {}q", text.trim())
            }
            Some(Attempt::Illegal(obstacle)) => bail!("{error}: {obstacle}"),
            _ => Err(error.into()),
        }
    }

    fn reply_and_show(&mut self) -> Result<()> {
        if self.game.turn() != self.options.color && self.game.outcome().is_none() {
            let found = self.opponent.search(&self.game, Limits::time(THINKING_TIME), 1, |_| {})?;
            if let Some(mv) = found.best_move() {
                print(format_args!(
                    "{} plays {}",
                    self.opponent.outside_name().as_deref().unwrap_or("Tabiya"),
                    san_line(self.game.position(), &[mv])
                ))?;
                self.game.play(mv)?;
            }
        }
        let diagram = self.game.diagram().with_bottom(self.options.color);
        print(format_args!(
            "\n{}\n",
            if self.options.unicode { diagram.to_unicode() } else { diagram.to_string() }
        ))?;
        match (self.game.outcome(), self.game.claimable_draw()) {
            (Some(outcome), _) => print(format_args!("{outcome}."))?,
            (None, Some(reason)) => {
                print(format_args!("You can claim a draw by {reason}: type draw."))?
            }
            (None, None) if self.game.position().is_check() => print("Check.")?,
            (None, None) => {}
        }
        self.options.pgn.as_deref().map_or(Ok(()), |path| self.save(path))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let (mut tree, color) = (GameTree::from(&self.game), self.options.color);
        tree.tags_mut().set(&color.to_string(), "Player")?;
        let name = self.opponent.outside_name().unwrap_or(format!("Tabiya, level {}", self.level));
        tree.tags_mut().set(&(!color).to_string(), &name)?;
        files::write(path, |file| Ok(writeln!(file, "{tree}")?))
    }
}
