//! The rules written a second time, as plainly as possible, to check the fast ones against.

use tabiya::{Color, File, Piece, PieceKind, Rank, Setup, Square};

type Squares = [Option<Piece>; 64];

/// Every legal move, with castling as king-takes-rook, and the pieces after it.
pub(crate) fn moves(setup: &Setup) -> Vec<(String, Squares)> {
    let (board, us) = (Square::ALL.map(|square| setup.board.piece_at(square)), setup.turn);
    let mut found = Vec::new();
    for (from, piece) in pieces(&board, us) {
        for to in Square::ALL {
            let mut after = board;
            (after[from.index()], after[to.index()]) = (None, Some(piece));
            let target = board[to.index()];
            if piece.kind() != PieceKind::Pawn {
                if attacks(&board, from, to) && target.is_none_or(|target| target.color() != us) {
                    found.push((format!("{from}{to}"), after));
                }
                continue;
            }
            let up = if us == Color::White { 1 } else { -1 };
            let is_push = target.is_none()
                && (from.offset(0, up) == Some(to)
                    || from.rank() == Rank::Second.relative_to(us)
                        && from.offset(0, 2 * up) == Some(to)
                        && board[from.offset(0, up).unwrap().index()].is_none());
            let is_capture =
                attacks(&board, from, to) && target.is_some_and(|target| target.color() != us);
            let is_en_passant = attacks(&board, from, to) && setup.en_passant == Some(to);
            if is_en_passant {
                after[to.offset(0, -up).unwrap().index()] = None;
            }
            if (is_push || is_capture) && to.rank() == (!us).back_rank() {
                for kind in PieceKind::PROMOTIONS {
                    after[to.index()] = Some(Piece::new(us, kind));
                    found.push((
                        format!("{from}{to}{}", kind.to_char().to_ascii_lowercase()),
                        after,
                    ));
                }
            } else if is_push || is_capture || is_en_passant {
                found.push((format!("{from}{to}"), after));
            }
        }
    }
    found.extend(
        (setup.castling_rooks & us.back_rank()).iter().filter_map(|rook| castle(&board, us, rook)),
    );
    found.retain(|(_, after)| attackers(after, king(after, us), !us).is_empty());
    found.sort();
    found
}

fn castle(board: &Squares, us: Color, rook: Square) -> Option<(String, Squares)> {
    let king = king(board, us);
    let files = if rook > king { [File::G, File::F] } else { [File::C, File::D] };
    let [king_to, rook_to] = files.map(|file| Square::new(file, us.back_rank()));
    let span = |a: Square, b: Square| Square::ALL[a.min(b).index()..=a.max(b).index()].to_vec();
    let mut after = *board;
    (after[king.index()], after[rook.index()]) = (None, None);
    let is_clear = [span(king, king_to), span(rook, rook_to)]
        .concat()
        .iter()
        .all(|square| after[square.index()].is_none());
    let is_safe =
        span(king, king_to).iter().all(|&square| attackers(board, square, !us).is_empty());
    (after[king_to.index()], after[rook_to.index()]) = (board[king.index()], board[rook.index()]);
    (is_clear && is_safe).then(|| (format!("{king}{rook}"), after))
}

fn pieces(board: &Squares, color: Color) -> Vec<(Square, Piece)> {
    let all = Square::ALL.into_iter().filter_map(|square| Some((square, board[square.index()]?)));
    all.filter(|(_, piece)| piece.color() == color).collect()
}

pub(crate) fn king(board: &Squares, color: Color) -> Square {
    pieces(board, color).into_iter().find(|(_, piece)| piece.kind() == PieceKind::King).unwrap().0
}

pub(crate) fn attackers(board: &Squares, target: Square, by: Color) -> Vec<Square> {
    pieces(board, by)
        .into_iter()
        .map(|(from, _)| from)
        .filter(|&from| attacks(board, from, target))
        .collect()
}

fn attacks(board: &Squares, from: Square, to: Square) -> bool {
    let piece = board[from.index()].unwrap();
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let steps = files.abs().max(ranks.abs());
    let is_clear = || {
        (1..steps).all(|step| {
            board[from.offset(step * files.signum(), step * ranks.signum()).unwrap().index()]
                .is_none()
        })
    };
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
    steps > 0
        && match piece.kind() {
            PieceKind::Pawn => {
                files.abs() == 1 && ranks == if piece.color() == Color::White { 1 } else { -1 }
            }
            PieceKind::Knight => (files * ranks).abs() == 2,
            PieceKind::Bishop => is_diagonal && is_clear(),
            PieceKind::Rook => is_straight && is_clear(),
            PieceKind::Queen => (is_straight || is_diagonal) && is_clear(),
            PieceKind::King => steps == 1,
        }
}
