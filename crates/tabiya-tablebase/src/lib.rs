//! Perfect play in endgames, from Syzygy tables or from distance-to-mate tables that this crate
//! generates.
//!
//! A [`Tablebase`] holds both kinds. It knows the endings of three pieces with no files at all:
//!
//! ```
//! use tabiya_movegen::Position;
//! use tabiya_tablebase::{Dtm, Tablebase, Wdl};
//!
//! let tables = Tablebase::new();
//! let position = Position::from_fen("4k3/8/4K3/4P3/8/8/8/8 b - - 0 1")?;
//! assert_eq!(tables.wdl(&position)?, Wdl::Loss);
//! assert_eq!(tables.dtm(&position)?, Dtm::Loss { plies: 24 });
//! assert_eq!(tables.best_line(&position)?.len(), 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Kind | Files | Pieces | Gives | Fifty-move rule |
//! |---|---|---|---|---|
//! | Syzygy | `.rtbw`, `.rtbz`, downloaded | up to 7 | [`Wdl`], [`Dtz`] | kept |
//! | Distance to mate | `.dtm`, from a [`Generator`] | up to 5 | [`Dtm`] | ignored |
//!
//! The Syzygy reader is tested on real files of up to five pieces. No real file of six or seven was
//! at hand; they are read by the same code.
//!
//! A file whose structure is damaged gives an error, and no damage causes a panic or a hang. Syzygy
//! files have no checksum for each block, so damage inside one can give a wrong value: compare
//! downloads with their published digests. Every byte of a `.dtm` file is under a checksum.

mod catalog;
mod combinations;
mod ending;
mod error;
mod generate;
mod kind;
mod kings;
mod lazy;
mod mate;
mod names;
mod open_files;
mod probe;
mod ranking;
mod source;
mod symmetry;
mod syzygy;
mod tablebase;

pub use ending::Ending;
pub use error::{TablebaseError, TablebaseErrorKind};
pub use generate::{Criticality, Generator, Progress};
pub use mate::Dtm;
pub use probe::{Outlook, Probe};
pub use syzygy::{Dtz, Wdl};
pub use tablebase::Tablebase;
