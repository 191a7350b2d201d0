//! What a board on a screen asks of a game.

use std::time::Duration;

use proptest::prelude::*;
use tabiya::{
    Attempt, Bitboard, Clock, Color, Game, MoveEffect, Obstacle, Piece, PieceKind,
    Square::{self, *},
};

use crate::fixtures::{any_game, game, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_effect_leads_from_board_to_board_and_back(game in any_game()) {
        for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
            let (effect, mut board) = (MoveEffect::new(&pair[0], mv).unwrap(), *pair[0].board());
            effect.apply(&mut board);
            prop_assert_eq!(&board, pair[1].board());
            effect.reversed().apply(&mut board);
            prop_assert_eq!(&board, pair[0].board());
        }
    }

    #[test]
    fn a_piece_can_be_put_down_on_its_targets_and_nowhere_else(game in any_game()) {
        for position in game.positions().iter().step_by(16) {
            let mut game = Game::from_position(position.clone());
            let mut played = Vec::new();
            for (from, to) in Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| (from, to))) {
                let is_target = game.targets(from).contains(to);
                let attempt = game.try_move(from, to, Some(PieceKind::Queen));
                prop_assert_eq!(matches!(attempt, Attempt::Played(_)), is_target, "{} {}{}", position, from, to);
                played.extend(game.undo());
            }
            let is_reachable = |mv: &tabiya::Move| played.contains(mv) || mv.promotion().is_some();
            prop_assert!(game.outcome().is_some() || game.legal_moves().iter().all(is_reachable));
        }
    }
}

#[test]
fn an_illegal_gesture_says_why() {
    let fen = "r3k2r/1P6/8/8/1b6/8/3P2p1/RN2K2R w KQ - 0 1";
    for (from, to, obstacle) in [
        (E4, E5, Obstacle::EmptySquare),
        (B4, A5, Obstacle::WrongTurn),
        (B1, B3, Obstacle::WrongPattern(PieceKind::Knight)),
        (D2, E3, Obstacle::WrongPattern(PieceKind::Pawn)),
        (A1, C1, Obstacle::Blocked(B1)),
        (D2, D4, Obstacle::KingInCheck(B4)),
        (E1, F1, Obstacle::KingInCheck(G2)),
        (E1, C1, Obstacle::Blocked(B1)),
        (E1, G1, Obstacle::CastlingAttacked(F1)),
        (E1, H1, Obstacle::CastlingAttacked(F1)),
        (B7, B8, Obstacle::BadPromotion),
    ] {
        assert_eq!(
            game(fen, "").try_move(from, to, Some(PieceKind::King)),
            Attempt::Illegal(obstacle)
        );
    }
    assert_eq!(
        game(fen, "Ra2").try_move(E8, G8, None),
        Attempt::Illegal(Obstacle::NoCastlingRight)
    );
    assert_eq!(game(fen, "").try_move(B7, A8, None), Attempt::NeedsPromotion);
    assert_eq!(
        game("startpos", "f3 e5 g4 Qh4").try_move(A2, A3, None),
        Attempt::Illegal(Obstacle::GameOver)
    );
}

#[test]
fn castling_has_two_targets_and_en_passant_takes_off_another_square() {
    let castling = game("4k3/8/8/8/8/8/3PPP2/3BK2R w K - 0 1", "");
    assert_eq!(castling.targets(E1), Bitboard::from_iter([F1, G1, H1]));

    let game = game("startpos", "e4 Nf6 e5 d5 exd6");
    assert_eq!(game.last_effect().unwrap().captured(), Some((D5, Piece::BlackPawn)));
    assert!(game.captured_by(Color::White).eq([Piece::BlackPawn]));
    assert_eq!(game.captured_by(Color::Black).count(), 0);
}

#[test]
fn a_fallen_flag_gets_no_increment() {
    let mut clock = Clock::new(Duration::from_secs(1), Duration::from_secs(5));
    assert_eq!(clock.tick(Duration::MAX), None, "a stopped clock loses nothing");
    clock.start(Color::Black);
    assert_eq!(clock.tick(Duration::from_millis(999)), None);
    assert_eq!(clock.tick(Duration::from_millis(2)), Some(Color::Black));
    clock.press();
    assert_eq!(
        (clock.flagged(), clock.remaining(Color::White)),
        (Some(Color::Black), Duration::from_secs(1))
    );
}

#[test]
fn a_diagram_turns_round() {
    let text =
        game("7k/8/8/8/8/8/P7/K7 w - -", "").diagram().with_bottom(Color::Black).to_unicode();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        [lines[0], lines[7], lines[8]],
        ["1  · · · · · · · ♔", "8  ♚ · · · · · · ·", "   h g f e d c b a"]
    );
}

#[test]
fn a_title_stays_text_in_svg() {
    let svg = Game::new().diagram().with_title("</title><script>\0&").with_arrow(E2, E2).to_svg();
    assert!(svg.contains("<title>&#60;/title&#62;&#60;script&#62;\u{fffd}&#38;</title>"));
    assert_eq!((svg.matches("<g ").count(), svg.matches("<circle").count()), (32, 1));
}
