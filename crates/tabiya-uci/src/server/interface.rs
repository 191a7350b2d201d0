//! A player's way to the interface.

use std::{
    cell::RefCell,
    fmt::{self, Display},
    format,
    io::{self, Write},
    string::{String, ToString},
    sync::{Mutex, MutexGuard, PoisonError},
    vec::Vec,
};

use tabiya_movegen::{CastlingNotation, Move};
use tabiya_search::{Score, Signal};
use tabiya_variant::VariantGame;

use super::interrupts::Interrupts;
use crate::Info;

/// The writer that both threads share, or the error that has ended it.
pub(super) struct Output<'a>(Mutex<io::Result<&'a mut (dyn Write + Send)>>);

impl<'a> Output<'a> {
    pub(super) fn new(writer: &'a mut (dyn Write + Send)) -> Output<'a> {
        Output(Mutex::new(Ok(writer)))
    }

    /// Whether the line was written.
    pub(super) fn print(&self, line: &dyn Display) -> bool {
        let (line, mut state) = (format!("{line}\n"), self.lock());
        if let Ok(writer) = &mut *state
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *state = Err(error);
        }
        state.is_ok()
    }

    pub(super) fn result(&self) -> io::Result<()> {
        self.lock()
            .as_ref()
            .map(drop)
            .map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<&'a mut (dyn Write + Send)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Text for people, as an `info string`.
pub(super) fn note(text: impl Display) -> Info {
    Info { text: Some(text.to_string()), ..Info::default() }
}

/// The program at the other end, as a [`Player`](crate::Player) sees it during one command. If it has
/// gone away, writing raises the stop signal.
pub struct Interface<'a> {
    pub(super) print: &'a dyn Fn(&dyn Display) -> bool,
    pub(super) castling: CastlingNotation,
    pub(super) interrupts: &'a Interrupts,
    pub(super) variant_game: Option<&'a VariantGame>,
    /// The start of the last best line.
    pub(super) expected: RefCell<Vec<String>>,
}

impl Interface<'_> {
    /// Tells the best line so far, with its depth and its score for the side to move.
    pub fn send_line(&self, depth: u32, score: Score, moves: &[Move]) {
        let pv = moves.iter().map(|mv| mv.uci(self.castling).to_string()).collect();
        self.send(&Info { depth: Some(depth), score: Some(score), pv, ..Info::default() });
    }

    /// Tells anything else about the search.
    pub fn send(&self, info: &Info) {
        if info.multipv.unwrap_or(1) == 1 && !info.pv.is_empty() {
            self.expected.replace(info.pv.iter().take(2).cloned().collect());
        }
        self.print(info);
    }

    /// Sends text for people, as one `info string`.
    pub fn note(&self, text: impl Display) {
        self.print(note(text));
    }

    /// Prints text as it is, for the answer to one of the engine's own commands.
    pub fn print(&self, text: impl Display) {
        if !(self.print)(&text) {
            self.interrupts.stop();
        }
    }

    /// How the interface wants castling to be written.
    pub fn castling(&self) -> CastlingNotation {
        self.castling
    }

    /// The game, while `UCI_Variant` is not `chess`.
    pub fn variant_game(&self) -> Option<&VariantGame> {
        self.variant_game
    }

    /// Raised when the search or command must end.
    pub fn stop_signal(&self) -> &Signal {
        &self.interrupts.stop
    }

    /// Raised by `ponderhit`: from then on the engine's own clock runs.
    pub fn ponder_hit_signal(&self) -> &Signal {
        &self.interrupts.ponder_hit
    }
}

impl fmt::Debug for Interface<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interface").field("castling", &self.castling).finish_non_exhaustive()
    }
}
