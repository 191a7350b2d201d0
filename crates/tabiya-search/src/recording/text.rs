//! A recording as an indented list.

use core::fmt;

use super::Recording;

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.is_some() {
                write!(f, "{:1$}{2}: ", "", 2 * node.ply, node.label)?;
            }
            match node.visit {
                Some(visit) => {
                    let player = match visit.is_max {
                        _ if self.is_negamax => "",
                        true => "max ",
                        false => "min ",
                    };
                    writeln!(f, "{player}{} {}", self.score_text(index), visit.window_text())?;
                }
                None => writeln!(f, "cut off")?,
            }
        }
        if self.left_out > 0 { writeln!(f, "and {} more", self.left_out) } else { Ok(()) }
    }
}
