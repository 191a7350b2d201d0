//! The flags of `tabiya play`.

use std::path::PathBuf;

use tabiya::{Color, TimeControl, human::Style};

use crate::{position::PositionArgument, rules::VariantFlag, thinker::OutsideEngine};

/// Plays a game against the computer in the terminal, and reviews it at the end
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(super) position: PositionArgument,
    #[command(flatten)]
    pub(super) variant: VariantFlag,
    /// The engine's strength, from 1 to 20
    #[arg(long, default_value_t = 6, conflicts_with = "engine", value_parser = clap::value_parser!(u32).range(1..=20))]
    pub(super) level: u32,
    /// In place of the engine, an opponent that plays like a person of this rating, from 400 to 2400
    #[arg(long, conflicts_with_all = ["engine", "level"], value_parser = clap::value_parser!(u32).range(400..=2400))]
    pub(super) rating: Option<u32>,
    /// That opponent's style: balanced, attacking, solid or trading
    #[arg(long, requires = "rating")]
    pub(super) style: Option<Style>,
    /// The time control in seconds: 300, 180+2 (increment), 300d5 (delay), 300b5 (Bronstein) or 40/5400:1800
    #[arg(long, value_name = "CONTROL")]
    pub(super) clock: Option<TimeControl>,
    /// Your colour
    #[arg(long, alias = "colour", default_value = "white")]
    pub(super) color: Color,
    /// Makes the computer's play repeatable
    #[arg(long, conflicts_with = "engine")]
    pub(super) seed: Option<u64>,
    /// Saves the game to this PGN file after every move
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    /// Draws the pieces as chess symbols
    #[arg(long)]
    pub(super) unicode: bool,
    #[command(flatten)]
    pub(super) outside: OutsideEngine,
}
