//! Random won endgames, as openings for a match that tests whether they are converted.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tabiya::{
    Color, Piece, PieceKind, Position, Setup, Square,
    tablebase::{Ending, Tablebase, Wdl},
};
use tabiya_internal::Random;

/// Prints random positions that the side to move wins, with no capture at hand, as EPD
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Such as `KQvKR`
    #[arg(required = true)]
    endings: Vec<Ending>,
    /// Positions of each ending
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Folders of endgame tables
    #[arg(long)]
    tables: Vec<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (mut tables, mut random) = (Tablebase::new(), Random::new(1));
    options.tables.iter().try_for_each(|folder| tables.add_folder(folder).map(drop))?;
    for &ending in &options.endings {
        for _ in 0..options.count {
            let candidates = (0..100_000).filter_map(|_| scatter(ending, &mut random));
            let mut candidates =
                candidates.filter(|it| !it.legal_moves().iter().any(|&mv| it.is_capture(mv)));
            let won = candidates.find(|it| !tables.wdl(it).is_ok_and(|wdl| wdl != Wdl::Win));
            let won = won.with_context(|| format!("{ending} has too few wins"))?;
            tables.wdl(&won)?;
            println!("{}", won.to_string().trim_end_matches(" 0 1"));
        }
    }
    Ok(())
}

fn scatter(ending: Ending, random: &mut Random) -> Option<Position> {
    let mut setup = Setup::empty();
    for (army, color) in ending.to_string().split('v').zip(Color::ALL) {
        for kind in army.chars().filter_map(PieceKind::from_char) {
            let square = random.choose(&Square::ALL)?;
            setup.board.set_piece(square, Some(Piece::new(color, kind))).is_none().then_some(())?;
        }
    }
    Position::from_setup(&setup).ok()
}
