//! `tabiya db explore`

use anyhow::Result;
use serde_json::{Value, json};
use tabiya::{
    Position,
    database::{Database, Exploration, GameId, Tally},
};

use super::{find::heading, selection::Selection};
use crate::{
    output::{Style, print},
    position::PositionArgument,
};

const BAR_WIDTH: u64 = 30;

/// Shows what was played in a position, and with what score
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    position: PositionArgument,
}

pub(super) fn run(options: &Options, style: Style) -> Result<()> {
    let (database, query) = options.selection.open()?;
    options.position.for_each(style, |game| {
        let explored = database.explore_among(game.position(), &query)?;
        if style.json {
            print(to_json(game.position(), &explored, style))
        } else {
            draw(&database, game.position(), &explored)
        }
    })
}

fn draw(database: &Database, position: &Position, explored: &Exploration) -> Result<()> {
    if explored.tally().games() == 0 {
        return print("No game has this position.");
    }
    print("Move        Games  Rating  White   Draw  Black  █ White ▒ Draw ░ Black")?;
    for found in explored.moves() {
        print(row(&position.san(found.chess_move()), found.tally()))?;
    }
    print(format_args!("{}\n", row("All", explored.tally())))?;
    database.games(explored.tally().examples()).try_for_each(|game| print(heading(&game?)))
}

fn row(name: &str, tally: &Tally) -> String {
    let (white, draws, black) = (tally.white_wins(), tally.draws(), tally.black_wins());
    let finished = white + draws + black;
    let share = |games: u64, whole: u64| {
        (games * whole + finished / 2).checked_div(finished).unwrap_or(0) as usize
    };
    let ends = [white, white + draws, finished].map(|games| share(games, BAR_WIDTH));
    let bar = ["█".repeat(ends[0]), "▒".repeat(ends[1] - ends[0]), "░".repeat(ends[2] - ends[1])]
        .concat();
    let [white, draws, black] = [white, draws, black].map(|games| share(games, 100));
    let rating = tally.mean_rating().map(|rating| rating.to_string()).unwrap_or_default();
    format!("{name:<8}{:>9}{rating:>8}{white:>6}%{draws:>6}%{black:>6}%  {bar}", tally.games())
}

fn to_json(position: &Position, explored: &Exploration, style: Style) -> Value {
    let with_tally = |mut object: Value, tally: &Tally| {
        object["white"] = tally.white_wins().into();
        object["draws"] = tally.draws().into();
        object["black"] = tally.black_wins().into();
        object["games"] = tally.games().into();
        object["rating"] = tally.mean_rating().into();
        object["examples"] = tally.examples().map(GameId::number).collect();
        object
    };
    let moves = explored.moves().iter().map(|found| {
        let mv = found.chess_move();
        with_tally(json!({ "uci": style.uci(mv), "san": position.san(mv).as_str() }), found.tally())
    });
    let mut object = with_tally(json!({ "fen": position.to_string() }), explored.tally());
    object["moves"] = moves.collect();
    object
}
