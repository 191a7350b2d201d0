//! Writes a tree in the export format of the PGN standard.

use std::fmt::{self, Write};

use tabiya_game::{GameResult, Rules};
use tabiya_movegen::Color;

use super::{GameTree, Node};
use crate::text::{Quoted, printable};

/// The longest line, unless a comment is longer: comments are never broken, so that they keep
/// their own line breaks and no others.
const WIDTH: usize = 79;

/// The game in PGN, ending in a line break. Put an empty line between games.
impl<P: Rules> fmt::Display for GameTree<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags.exported() {
            writeln!(f, "[{name} {}]", Quoted(&value))?;
        }
        writeln!(f)?;
        let mut writer = Writer { out: f, column: 0, word: String::new(), needs_number: true };
        writer.notes(self.root(), usize::MAX)?;
        writer.moves(self)?;
        writer.start_word()?.push_str(self.tags.result().map_or("*", GameResult::as_str));
        writer.start_word()?;
        writeln!(f)
    }
}

/// What is left to write, as a stack in place of recursion.
enum Task<'a, P: Rules> {
    /// The continuations of a node, in its position.
    After(Node<'a, P>, P),
    /// A variation and those after it, in the position of their parent.
    Variations(Variation<'a, P>, P),
    Close(Variation<'a, P>),
}

#[derive(Clone)]
struct Variation<'a, P: Rules> {
    first_move: Node<'a, P>,
    /// The move of the main line that it is an alternative to.
    main: Node<'a, P>,
    /// Its place among that move's variations, from 1.
    number: usize,
}

impl<P: Rules> Copy for Variation<'_, P> {}

impl<'a, P: Rules> Variation<'a, P> {
    fn next(self) -> Option<Variation<'a, P>> {
        Some(Variation {
            first_move: self.first_move.next_sibling()?,
            number: self.number + 1,
            ..self
        })
    }

    /// The comments on the main move that follow this variation.
    fn comments_after(self) -> &'a [String] {
        let last = if self.next().is_some() { self.number } else { usize::MAX };
        self.main.notes().comments_after(self.number..=last)
    }
}

struct Writer<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    column: usize,
    /// What will be written next with no break in it.
    word: String,
    /// Whether Black's next move must show its number.
    needs_number: bool,
}

impl Writer<'_, '_> {
    fn moves<P: Rules>(&mut self, tree: &GameTree<P>) -> fmt::Result {
        let mut tasks = vec![Task::After(tree.root(), tree.start.clone())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(parent, before) => {
                    let Some(main) = parent.next() else { continue };
                    let first = Variation { first_move: main, main, number: 0 }.next();
                    let last_place = if first.is_some() { 0 } else { usize::MAX };
                    tasks.push(Task::After(main, self.ply(main, &before, last_place)?));
                    tasks.extend(first.map(|first| Task::Variations(first, before)));
                }
                Task::Variations(variation, before) => {
                    self.start_word()?.push('(');
                    self.needs_number = true;
                    let after = self.ply(variation.first_move, &before, usize::MAX)?;
                    tasks.extend(variation.next().map(|next| Task::Variations(next, before)));
                    tasks
                        .extend([Task::Close(variation), Task::After(variation.first_move, after)]);
                }
                Task::Close(variation) => {
                    if self.word.ends_with('\n') || self.word.len() >= WIDTH {
                        self.start_word()?;
                    }
                    self.word.push(')');
                    self.needs_number = true;
                    self.comments(variation.comments_after())?;
                }
            }
        }
        Ok(())
    }

    /// Writes one move with its notes, and returns the position after it.
    fn ply<P: Rules>(
        &mut self,
        node: Node<'_, P>,
        before: &P,
        last_place: usize,
    ) -> Result<P, fmt::Error> {
        self.comments(node.notes().leading_comments())?;
        let (is_white, number) = (before.turn() == Color::White, before.fullmove_number());
        if is_white || self.needs_number {
            write!(self.start_word()?, "{number}{}", if is_white { "." } else { "..." })?;
        }
        self.needs_number = false;
        let san = node.chess_move().map(|mv| before.san(mv));
        self.start_word()?.push_str(san.as_deref().unwrap_or("--"));
        self.notes(node, last_place)?;
        let mut after = before.clone();
        node.apply_unchecked(&mut after);
        Ok(after)
    }

    /// Writes the glyphs, and the comments that follow no more than `last_place` variations.
    fn notes<P: Rules>(&mut self, node: Node<'_, P>, last_place: usize) -> fmt::Result {
        for nag in node.notes().nags() {
            write!(self.start_word()?, "{nag}")?;
        }
        self.comments(node.notes().comments_after(0..=last_place))
    }

    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        comments.iter().try_for_each(|comment| self.comment(&printable(comment)))
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        self.needs_number = true;
        if text.contains('}') {
            return writeln!(self.start_word()?, "; {text}");
        }
        // At the start of a line, these two would be taken for a tag and an escape.
        write!(self.start_word()?, "{{ {} }}", text.replace("\n[", "\n [").replace("\n%", "\n %"))
    }

    /// Writes the waiting word, on a new line if need be, and gives the buffer for the next.
    fn start_word(&mut self) -> Result<&mut String, fmt::Error> {
        if !self.word.is_empty() && self.word != "(" {
            let first_line = self.word.find('\n').unwrap_or(self.word.len());
            if self.column > 0 {
                let fits = self.column + 1 + first_line <= WIDTH;
                self.out.write_char(if fits { ' ' } else { '\n' })?;
                self.column = if fits { self.column + 1 } else { 0 };
            }
            self.out.write_str(&self.word)?;
            self.column = match self.word.rfind('\n') {
                Some(last_break) => self.word.len() - last_break - 1,
                None => self.column + self.word.len(),
            };
            self.word.clear();
        }
        Ok(&mut self.word)
    }
}
