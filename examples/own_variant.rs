//! A variant of your own, from a `Board`, the attack tables and the generic player.
//!
//! This is extinction chess. There is no check, and you win by taking the last piece of any one kind, be it
//! the king, the queen or both knights. To stay short, it leaves out castling and en passant.

use tabiya::{
    Bitboard, Board, Color, Diagram, Limits, Piece, PieceKind, Rank, Score, Square, attacks,
    search::{AlphaBeta, GameState, Verdict},
};

#[derive(Clone)]
struct Extinction {
    board: Board,
    turn: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Step {
    from: Square,
    to: Square,
    /// What stands on `to` afterwards. A pawn may promote to anything, even to a king.
    lands_as: PieceKind,
}

impl Extinction {
    fn targets(&self, from: Square, piece: Piece) -> Bitboard {
        let (us, occupied) = (self.turn, self.board.occupied());
        let attacked = attacks::piece(piece, from, occupied);
        if piece.kind() != PieceKind::Pawn {
            return attacked - self.board.by_color(us);
        }
        let step = from.bitboard().forward(us) - occupied;
        let leap = (step & Rank::Third.relative_to(us)).forward(us) - occupied;
        step | leap | attacked & self.board.by_color(!us)
    }

    fn counts(&self, color: Color) -> [usize; 6] {
        PieceKind::ALL.map(|kind| self.board.pieces(color, kind).len())
    }

    /// The fewer there are of a kind, the more each is worth.
    fn evaluate(&self) -> Score {
        let worth =
            |color| self.counts(color).map(|count| -600 / count.max(1) as i32).iter().sum::<i32>();
        let activity = |color| {
            let pieces = self.board.iter().filter(|(_, piece)| piece.color() == color);
            pieces
                .map(|(from, piece)| {
                    attacks::piece(piece, from, self.board.occupied()).len() as i32
                })
                .sum::<i32>()
        };
        let total = |color| worth(color) + activity(color);
        Score::centipawns(total(self.turn) - total(!self.turn))
    }
}

impl GameState for Extinction {
    type Move = Step;
    type Player = Color;

    fn player(&self) -> Color {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<Step>) {
        for (from, piece) in self.board.iter().filter(|(_, piece)| piece.color() == self.turn) {
            for to in self.targets(from, piece) {
                if piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to) {
                    moves.extend(PieceKind::ALL[1..].iter().map(|&lands_as| Step {
                        from,
                        to,
                        lands_as,
                    }));
                } else {
                    moves.push(Step { from, to, lands_as: piece.kind() });
                }
            }
        }
    }

    fn play(&mut self, step: Step) {
        self.board.set_piece(step.from, None);
        self.board.set_piece(step.to, Some(Piece::new(self.turn, step.lands_as)));
        self.turn = !self.turn;
    }

    fn outcome(&self) -> Option<Verdict<Color>> {
        let loser =
            [self.turn, !self.turn].into_iter().find(|&color| self.counts(color).contains(&0));
        loser.map(|loser| Verdict::Win(!loser))
    }

    fn is_noisy(&self, step: Step) -> bool {
        self.board.occupied().contains(step.to)
    }
}

fn main() {
    let mut state = Extinction { board: Board::new(), turn: Color::White };
    let mut players = [20, 4].map(|level| AlphaBeta::new(Extinction::evaluate).with_level(level));
    for _ in 0..200 {
        let report = players[state.turn.index()].search(&state, Limits::nodes(50_000));
        let Some(step) = report.best_move() else { break };
        print!("{}{} ", step.from, step.to);
        state.play(step);
    }
    println!("\n\n{}\n\n{:?}", Diagram::from_board(&state.board), state.outcome());
}
