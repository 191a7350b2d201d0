//! The trait that an engine implements.

use std::{boxed::Box, error::Error, format, string::String, vec::Vec};

use tabiya_game::Game;
use tabiya_movegen::Move;
use tabiya_variant::{Variant, VariantGame, VariantMove};

use super::interface::Interface;
use crate::{Go, OptionSpec, OptionValue};

/// Success, or an error that the interface is told in an `info string`.
pub type PlayerResult = Result<(), Box<dyn Error + Send + Sync>>;

/// The chess in an engine. [`serve`](crate::serve) adds the protocol. Only `name` and `search` are needed.
#[allow(unused_variables, reason = "the names are for the documentation")]
pub trait Player: Send {
    /// The engine's name and version.
    fn name(&self) -> String;

    /// Chooses a move, or `None` if there is none. Keep to [`Go::limits`], which also tell of `stop`,
    /// and to [`Go::root_moves`] if there are any.
    ///
    /// The move to ponder on is taken from the last best line that was sent to the interface.
    fn search(&mut self, game: &Game, go: &Go, interface: &Interface) -> Option<Move>;

    /// Who wrote the engine.
    fn author(&self) -> String {
        "unknown".into()
    }

    /// Forgets the last game.
    fn new_game(&mut self) {}

    /// The options to offer. It is asked once. `UCI_Chess960` is added to them.
    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    /// Takes a value that suits one of the options. The name is spelt as in the list.
    ///
    /// # Errors
    /// If the value cannot be used after all, like the name of a missing file.
    fn set_option(
        &mut self,
        name: &str,
        value: OptionValue,
        interface: &Interface,
    ) -> PlayerResult {
        Ok(())
    }

    /// The variants to offer in the option `UCI_Variant`, beside standard chess. It is asked once.
    fn variants(&self) -> &'static [Variant] {
        &[]
    }

    /// As [`search`](Self::search), while one of those is chosen.
    fn search_variant(
        &mut self,
        game: &VariantGame,
        go: &Go,
        interface: &Interface,
    ) -> Option<VariantMove> {
        None
    }

    /// The first words of the engine's own commands, such as `bench`.
    fn commands(&self) -> &'static [&'static str] {
        &[]
    }

    /// Carries out one of those. `go perft 5` comes here too, as the command `perft` with `5`. There is
    /// no game after a `position` that failed, and that of a variant is [`Interface::variant_game`].
    ///
    /// A long command should end when [`Interface::stop_signal`] is raised. `stop` raises it at once.
    /// `quit` gives it three seconds, since scripts send that right behind the command.
    ///
    /// # Errors
    /// If the command fails.
    fn run_command(
        &mut self,
        command: &str,
        arguments: &str,
        game: Option<&Game>,
        interface: &Interface,
    ) -> PlayerResult {
        Err(format!("unknown command: {command}").into())
    }
}
