//! Commands inside comments, such as `[%clk 0:02:59]`.

use std::{fmt, ops::Range, str::FromStr, time::Duration};

use tabiya_movegen::{ParseError, Square};

use super::Notes;

/// An evaluation in a `%eval` command. It is always from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Eval {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Mate in so many moves; negative if Black mates, and 0 if the side to move is mated already.
    Mate(i32),
}

/// An arrow from a `%cal` command, or a square from a `%csl` one, which is an arrow to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    color: MarkColor,
    from: Square,
    to: Square,
}

/// The colour of a [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MarkColor {
    /// `G`
    Green,
    /// `R`
    Red,
    /// `Y`
    Yellow,
    /// `B`
    Blue,
}

const COLORS: [(MarkColor, char); 4] = [
    (MarkColor::Green, 'G'),
    (MarkColor::Red, 'R'),
    (MarkColor::Yellow, 'Y'),
    (MarkColor::Blue, 'B'),
];

impl Mark {
    /// An arrow, or a marked square if `from` and `to` are the same.
    pub const fn new(color: MarkColor, from: Square, to: Square) -> Mark {
        Mark { color, from, to }
    }

    /// The colour.
    pub const fn color(self) -> MarkColor {
        self.color
    }

    /// The arrow's tail, or the square.
    pub const fn from(self) -> Square {
        self.from
    }

    /// The arrow's head, or the square.
    pub const fn to(self) -> Square {
        self.to
    }

    fn parse(text: &str) -> Option<Mark> {
        let (color, squares) =
            COLORS.iter().find_map(|&(color, letter)| Some((color, text.strip_prefix(letter)?)))?;
        let (from, to) = squares.split_at_checked(2)?;
        Some(Mark {
            color,
            from: from.parse().ok()?,
            to: if to.is_empty() { from } else { to }.parse().ok()?,
        })
    }
}

/// As in a command: `Ge2e4`, or `Rd5`.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", COLORS[self.color as usize].1, self.from)?;
        if self.from == self.to { Ok(()) } else { self.to.fmt(f) }
    }
}

impl Eval {
    fn parse(text: &str) -> Option<Eval> {
        let number = text.split([',', '/']).next()?.trim();
        if let Some(moves) = number.strip_prefix('#') {
            return moves.parse().ok().map(Eval::Mate);
        }
        if let Ok(centipawns) = number.parse()
            && text.contains(',')
        {
            return Some(Eval::Centipawns(centipawns));
        }
        let pawns = number.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
        Some(Eval::Centipawns((pawns * 100.0).round() as i32))
    }
}

/// As in a command: `-0.25`, or `#3`.
impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Eval::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

impl Notes {
    /// The mover's time after the move, from `%clk`.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tabiya_pgn::{Eval, GameTree};
    ///
    /// let tree: GameTree = "1. e4 { [%eval 0.3] [%clk 0:02:59.5] } *".parse()?;
    /// assert_eq!(tree.end().notes().clock(), Some(Duration::from_millis(179_500)));
    /// assert_eq!(tree.end().notes().eval(), Some(Eval::Centipawns(30)));
    /// # Ok::<(), tabiya_pgn::PgnError>(())
    /// ```
    pub fn clock(&self) -> Option<Duration> {
        self.duration("clk")
    }

    /// The time that the move took, from `%emt`.
    pub fn time_spent(&self) -> Option<Duration> {
        self.duration("emt")
    }

    fn duration(&self, name: &str) -> Option<Duration> {
        let text = self.arguments(name).next().filter(|text| !text.contains('-'))?;
        let mut parts = text.split(':').map(|part| part.trim().parse::<f64>());
        let seconds = parts.try_fold(0.0, |total, part| Some(60.0 * total + part.ok()?))?;
        Duration::try_from_secs_f64(seconds).ok()?;
        Some(Duration::from_millis((seconds * 1_000.0).round() as u64))
    }

    /// Sets or removes `%clk`, to the millisecond.
    pub fn set_clock(&mut self, time: Option<Duration>) {
        let spell = |time: Duration| {
            let (seconds, fraction) = (time.as_secs(), format!(".{:03}", time.subsec_millis()));
            let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
            format!("{}:{:02}:{:02}{fraction}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
        };
        self.set_command("clk", time.map(spell));
    }

    /// The evaluation after the move, from `%eval`: pawns as in `0.17`, or a mate as in `#-3`. A depth
    /// may follow a slash or a comma, and a whole number before a comma is centipawns, as in `17,23`.
    pub fn eval(&self) -> Option<Eval> {
        Eval::parse(self.arguments("eval").next()?)
    }

    /// Sets or removes `%eval`.
    pub fn set_eval(&mut self, eval: Option<Eval>) {
        self.set_command("eval", eval.map(|eval| eval.to_string()));
    }

    /// The marked squares and the arrows, from `%csl` and `%cal`.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + Clone + '_ {
        let lists = self.arguments("csl").chain(self.arguments("cal"));
        lists.flat_map(|list| list.split(',')).filter_map(|mark| Mark::parse(mark.trim()))
    }

    /// Replaces `%csl` and `%cal`.
    pub fn set_marks(&mut self, marks: impl IntoIterator<Item = Mark>) {
        let (squares, arrows): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|mark| mark.from == mark.to);
        for (name, marks) in [("cal", arrows), ("csl", squares)] {
            let list = marks.iter().map(Mark::to_string).collect::<Vec<_>>().join(",");
            self.set_command(name, (!list.is_empty()).then_some(list));
        }
    }

    /// The argument of any other command, such as `timestamp`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.comments
            .iter()
            .find_map(|comment| Some(argument(comment, name, commands(comment, name).next()?)))
    }

    /// The arguments of every command with this name.
    fn arguments<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.comments.iter().flat_map(move |comment| {
            commands(comment, name).map(move |span| argument(comment, name, span))
        })
    }

    /// Commands share a comment of their own, at the front.
    fn set_command(&mut self, name: &str, argument: Option<String>) {
        self.rewrite_comments(|comment| {
            let (mut kept, mut from) = (String::new(), 0);
            for span in commands(&comment, name) {
                kept.push_str(comment[from..span.start].trim_end_matches(' '));
                from = span.end;
            }
            kept + &comment[from..]
        });
        let Some(argument) = argument else { return };
        match self.comments.first_mut().filter(|first| first.starts_with("[%")) {
            Some(first) => first.insert_str(0, &format!("[%{name} {argument}] ")),
            None => self.insert_first_comment(format!("[%{name} {argument}]")),
        }
    }
}

fn argument<'a>(comment: &'a str, name: &str, command: Range<usize>) -> &'a str {
    comment[command.start + 2 + name.len()..command.end - 1].trim()
}

/// Where the commands with this name lie in a comment, with their brackets.
fn commands<'a>(
    comment: &'a str,
    name: &'a str,
) -> impl Iterator<Item = Range<usize>> + Clone + 'a {
    comment.match_indices("[%").filter_map(move |(start, _)| {
        let argument = comment[start + 2..]
            .strip_prefix(name)
            .filter(|rest| rest.starts_with(char::is_whitespace))?;
        let len = argument.find(['[', ']']).filter(|&len| argument[len..].starts_with(']'))?;
        Some(start..start + 2 + name.len() + len + 1)
    })
}

/// Reads `Ge2e4`, or `Rd5`.
impl FromStr for Mark {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Mark, ParseError> {
        Mark::parse(text.trim())
            .ok_or_else(|| ParseError::other(text, "a mark such as Ge2e4 or Rd5"))
    }
}

/// Reads what [`Notes::eval`] does.
impl FromStr for Eval {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Eval, ParseError> {
        Eval::parse(text)
            .ok_or_else(|| ParseError::other(text, "an evaluation such as -0.25 or #3"))
    }
}
