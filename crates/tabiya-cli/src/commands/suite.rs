//! `tabiya suite`

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::{
    Game, Limits, Move,
    pgn::{Epd, EpdErrorKind, EpdReader},
};

use crate::{
    input,
    output::{self, Style, print},
    position,
    search_options::SearchOptions,
    thinker::{Findings, Think, Thinker},
};

/// Runs an EPD test suite: best moves (bm), moves to avoid (am), mates (dm, or bm #N), and the
/// points of the Strategic Test Suite. With no limit it thinks for a second on each
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The suite; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Default)]
struct Totals {
    positions: u64,
    solved: u64,
    /// Won and possible.
    points: (u64, u64),
    errors: u64,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let mut thinker = options.search.thinker()?;
    let limits = options.search.limits(Limits::time(Duration::from_secs(1)));
    let mut reader = EpdReader::new(input::open(&options.file)?.0);
    let mut totals = Totals::default();
    while let Some(epd) = reader.next() {
        if epd.as_ref().is_err_and(|error| error.kind() == EpdErrorKind::NoPosition) {
            break;
        }
        let line = reader.line();
        let attempt = |epd| {
            attempt(&mut thinker, &epd, &limits, line, style, &mut totals)
                .context(format!("line {line}"))
        };
        match epd.map_err(Into::into).and_then(attempt) {
            Ok(()) => continue,
            Err(error) if output::is_closed_pipe(&error) => return Err(error),
            Err(error) if style.json => {
                print(json!({ "error": format!("{error:#}"), "line": line }))?
            }
            Err(error) => output::note(format_args!("error: {error:#}")),
        }
        totals.errors += 1;
    }

    let Totals { positions, solved, points: (points, possible), errors } = totals;
    ensure!(positions + errors > 0, "{} holds no positions", options.file.display());
    if style.json {
        print(
            json!({ "solved": solved, "positions": positions, "points": points, "possible_points": possible }),
        )?;
    } else if possible > 0 {
        print(format_args!("Solved {solved} of {positions}, with {points} of {possible} points"))?;
    } else {
        print(format_args!("Solved {solved} of {positions}"))?;
    }
    ensure!(errors == 0, "{errors} of the lines failed");
    Ok(())
}

fn attempt(
    thinker: &mut Thinker,
    epd: &Epd,
    limits: &Limits,
    line: u64,
    style: Style,
    totals: &mut Totals,
) -> Result<()> {
    if !epd.dropped_rights().is_empty() {
        output::warn(format_args!(
            "line {line}: {}",
            position::dropped_rights(epd.dropped_rights())
        ));
    }
    let mate = epd.mate_in();
    let names_mate = epd.operand("bm").is_some_and(|best| best.starts_with('#'));
    let (best, avoid) = (if names_mate { Vec::new() } else { epd.moves("bm")? }, epd.moves("am")?);
    ensure!(
        mate.is_some() || !best.is_empty() || !avoid.is_empty(),
        "there is no bm, am or dm to test"
    );

    thinker.new_game()?;
    let game = Game::from_position(epd.position().clone());
    let report = thinker.think(&game, limits.clone(), 1, mate.map(i32::unsigned_abs), |_| {})?;
    let is_wanted = |mv: Move| (best.is_empty() || best.contains(&mv)) && !avoid.contains(&mv);
    let is_solved = report.best_move().is_none_or(is_wanted)
        && mate.is_none_or(|moves| has_mate(&report, moves));
    totals.positions += 1;
    totals.solved += u64::from(is_solved);
    let (won, possible) = points(epd, report.best_move());
    totals.points = (totals.points.0 + won, totals.points.1 + possible);

    let id = epd.operand("id").map_or_else(|| format!("line {line}"), str::to_owned);
    if style.json {
        let mut object =
            json!({ "id": id, "fen": epd.position().to_string(), "solved": is_solved });
        report.add_to(&mut object, style);
        return print(object);
    }
    let played =
        report.best_move().map(|mv| epd.position().san(mv).to_string()).unwrap_or_default();
    let wanted = epd.operations().filter(|(code, _)| ["bm", "am", "dm"].contains(code));
    let wanted: Vec<_> =
        wanted.map(|(code, operands)| format!("{code} {}", operands.join(" "))).collect();
    let verdict = if is_solved { "ok".to_owned() } else { format!("MISSED {}", wanted.join(", ")) };
    print(format_args!(
        "{:<12} {played:<7} {:>7}  {verdict}",
        id.replace(char::is_control, " "),
        report.score().map(|score| score.to_string()).unwrap_or_default()
    ))
}

/// Whether the search proved a mate for the same side that is as quick.
fn has_mate(report: &Findings, moves: i32) -> bool {
    let found = report.score().and_then(|score| score.mate_in_moves());
    found.is_some_and(|found| {
        (found > 0) == (moves > 0) && found.unsigned_abs() <= moves.unsigned_abs()
    })
}

/// The points for a move and the most to be had, from a comment such as `f5=10, Be5+=2`.
fn points(epd: &Epd, played: Option<Move>) -> (u64, u64) {
    let offers = epd.operand("c0").unwrap_or_default().split(',').filter_map(|offer| {
        let (san, points) = offer.trim().rsplit_once('=')?;
        Some((epd.position().parse_san(san).ok()?, u64::from(points.parse::<u16>().ok()?)))
    });
    offers.fold((0, 0), |(won, most), (mv, points)| {
        (if Some(mv) == played { points } else { won }, most.max(points))
    })
}
