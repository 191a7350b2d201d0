//! What users may have stored must open in every later release. Each file here was written by
//! the release that brought its format. Add to them; never change one.

#[path = "../fixtures/mod.rs"]
mod fixtures;

use std::time::Duration;

use fixtures::{game, position};
use tabiya::{
    Bitboard, Board, CastlingSide, Clock, Color, File, Game, LiveGame, Move, PackedBoard, Piece,
    PieceKind, Position, Rank, Reason, Rules, Setup, Square,
    book::Book,
    database::{Database, Query},
    eval::{Nnue, Weight, Weights},
    human::{Human, Style},
    pgn::Reader,
    review::{Judgement, Puzzle, Review},
    tablebase::Tablebase,
    variant::{Variant, VariantGame, VariantPosition},
};

/// Black may castle, and may take en passant.
const FEN: &str = "r3k3/1P6/8/8/3pP3/8/8/4K2R b Kq e3 0 30";

type Forms = (
    (Square, File, Rank, Piece, Color, PieceKind, CastlingSide, Bitboard),
    (Board, PackedBoard, Setup, Position, Move, Game, Clock),
    [Reason; 13],
);

fn forms() -> Forms {
    use Reason::*;
    let (start, mut saved) = (position(FEN), game(FEN, "dxe3 O-O Kd7 bxa8=N Kd6"));
    saved.undo();
    saved.resign(Color::Black).unwrap();
    let mut clock = Clock::new(Duration::from_secs(60), Duration::from_millis(100));
    clock.start(Color::Black);
    clock.tick(Duration::from_millis(1_500));
    let (square, piece) = (Square::C7, Piece::BlackKnight);
    (
        (
            square,
            File::C,
            Rank::Seventh,
            piece,
            Color::Black,
            PieceKind::Rook,
            CastlingSide::Queenside,
            start.board().occupied(),
        ),
        (
            *start.board(),
            start.to_packed(),
            start.to_setup(),
            start.clone(),
            saved.moves()[0],
            saved,
            clock,
        ),
        [
            Checkmate,
            Stalemate,
            InsufficientMaterial,
            FivefoldRepetition,
            SeventyFiveMoves,
            ThreefoldRepetition,
            FiftyMoves,
            Resignation,
            Agreement,
            Timeout,
            TimeoutVsInsufficientMaterial,
            ResignationVsInsufficientMaterial,
            Adjudication,
        ],
    )
}

#[test]
fn serde_forms_load() {
    let readable: Forms = serde_json::from_str(include_str!("forms.json")).unwrap();
    let binary: Forms = postcard::from_bytes(include_bytes!("forms.postcard")).unwrap();
    for loaded in [readable, binary] {
        assert_eq!(loaded, forms());
        assert_eq!((loaded.1.3.fen().as_str(), loaded.1.5.undone_moves().len()), (FEN, 1));
    }
}

type VariantForms = ([VariantGame; 3], [Reason; 7]);

fn variant_forms() -> VariantForms {
    use Reason::*;
    let games = [
        (Variant::Crazyhouse, "3Q~k3/8/8/8/8/8/8/4K2R[N] b K - 0 9", "Kxd8 O-O P@e4 N@f7"),
        (Variant::Antichess, "8/P7/8/8/8/8/8/7k w - - 0 1", "a8=K"),
        (Variant::ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w Q - 2+1 0 1", "Ra8"),
    ];
    let games = games.map(|(variant, fen, moves)| {
        let mut game = VariantGame::from(VariantPosition::from_fen(variant, fen).unwrap());
        for san in moves.split(' ') {
            game.play_san(san).unwrap();
        }
        game
    });
    (games, [Explosion, ThirdCheck, KingOnHill, NoPieces, NoMoves, HordeTaken, Race])
}

#[test]
fn serde_forms_of_the_variants_load() {
    let readable: VariantForms = serde_json::from_str(include_str!("variants.json")).unwrap();
    let binary: VariantForms = postcard::from_bytes(include_bytes!("variants.postcard")).unwrap();
    assert_eq!([readable, binary], [variant_forms(), variant_forms()]);
}

/// A review and a puzzle of the same game, an opponent, a timed game, a resigned game with a move undone, and a
/// paused clock.
type CoachForms = (Review, Puzzle, Human, LiveGame, Game, Clock);

#[test]
fn serde_forms_of_the_coach_and_of_a_timed_game_load() {
    let readable: CoachForms = serde_json::from_str(include_str!("coach.json")).unwrap();
    assert_eq!(readable, postcard::from_bytes(include_bytes!("coach.postcard")).unwrap());
    let (review, puzzle, human, live, mut resigned, clock) = readable;

    let blunder = &review.moves()[9];
    assert_eq!(blunder.judgement(), Some(Judgement::Blunder));
    let mate = blunder.why().unwrap().tactic().unwrap();
    assert_eq!(mate.start_position().san_line(mate.line()), "6. Bxf7+ Ke7 7. Nd5#");
    assert_eq!((puzzle.game().moves().len(), puzzle.moves()[3].to_string()), (3, "c3d5".into()));
    assert_eq!(human, Human::new(1_234).with_style(Style::Solid).with_seed(u64::MAX - 1));

    assert_eq!(Color::ALL.map(|color| live.remaining(color).unwrap().as_secs()), [55, 58]);
    assert_eq!((live.draw_offer(), live.premoves(Color::Black).count()), (Some(Color::Black), 1));
    assert_eq!(resigned.outcome(), None);
    resigned.redo();
    assert_eq!(resigned.outcome().unwrap().reason(), Reason::Resignation);
    assert_eq!((clock.running(), clock.flagged()), (None, Some(Color::Black)));
}

/// Ten games of `games.pgn` were imported, then its other two, and then the second was deleted.
#[test]
fn a_database_opens_and_takes_more_games() {
    let (folder, pgn) = (tempfile::tempdir().unwrap(), include_str!("games.pgn"));
    std::fs::write(folder.path().join("games"), include_bytes!("games.tabiya")).unwrap();
    let mut database = Database::open(folder.path().join("games")).unwrap();

    let mut trees: Vec<_> = Reader::new(pgn.as_bytes()).into_trees().map(Result::unwrap).collect();
    trees.remove(1);
    let all = database.find(&Query::new()).unwrap();
    assert!(database.games(all).map(|game| game.unwrap().to_tree().unwrap()).eq(trees.clone()));
    let e4 = database.explore(&Position::new()).unwrap().moves()[0].clone();
    assert_eq!(
        (e4.chess_move().to_string(), e4.tally().games(), e4.tally().mean_rating()),
        ("e2e4".to_owned(), 10, Some(2_005))
    );
    for tree in &trees {
        assert_eq!(
            database.find(&Query::new().with_position(&tree.end().position())).unwrap().len(),
            1
        );
    }
    let respelt = database.import(pgn.replace("Greco, Gioachino", "G. Greco").as_bytes()).unwrap();
    assert_eq!((respelt.imported(), respelt.duplicates()), (1, 11));
}

#[test]
fn a_packed_board_has_the_documented_bytes() {
    let ranks = [
        "00000ce0", "00000000", "00000000", "00300100", "00000000", "00000000", "20000000",
        "0e000f00",
    ];
    assert_eq!(ranks.concat().parse::<PackedBoard>(), Ok(position(FEN).to_packed()));
}

#[test]
fn mate_tables_agree_with_those_made_today() {
    let (mut stored, fresh) = (Tablebase::new(), Tablebase::new());
    stored.add_bytes("KRvK.dtm", &include_bytes!("KRvK.dtm")[..]).unwrap();
    stored.add_bytes("KPvK.dtm", &include_bytes!("KPvK.dtm")[..]).unwrap();
    let mut compared = 0;
    for number in (0..1 << 20).step_by(7) {
        let mut setup = Setup::empty();
        let third = [Piece::WhiteRook, Piece::BlackPawn][number >> 18 & 1];
        for (shift, piece) in [(0, Piece::WhiteKing), (6, Piece::BlackKing), (12, third)] {
            setup.board.set_piece(Square::ALL[number >> shift & 63], Some(piece));
        }
        setup.turn = Color::ALL[number >> 19];
        if let Ok(position) = Position::from_setup(&setup) {
            assert_eq!(stored.dtm(&position).unwrap(), fresh.dtm(&position).unwrap(), "{position}");
            compared += 1;
        }
    }
    assert!(compared > 100_000);
}

#[test]
fn a_network_gives_the_scores_that_it_gave() {
    let positions = [Position::new(), position(FEN), position("8/8/2k5/p7/8/1K6/P7/3N4 w - -")];
    let network = Nnue::from_bytes(include_bytes!("small.nnue")).unwrap();
    let scores = positions.map(|it| network.score(&it).to_centipawns().unwrap());
    assert_eq!(scores, [4, -52, -20]);
}

/// The weights are random. The file and the sums come from a separate program, written from `docs/network.md`.
#[test]
fn a_network_with_relations_gives_the_scores_that_it_gave() {
    let network = Nnue::from_bytes(include_bytes!("small-2.nnue")).unwrap();
    for (fen, sum) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", -149656),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", -12138),
        ("2r3k1/1q3ppp/1P6/3PB3/2Q3n1/5b2/5P1P/4R1K1 b - -", 115341),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 34592),
    ] {
        let before = position(fen);
        let score = |&mv| network.score(&before.after_unchecked(mv)).to_raw();
        assert_eq!(before.legal_moves().iter().map(score).sum::<i32>(), sum, "{fen}");
    }
}

#[test]
fn a_book_offers_its_moves() {
    let book = Book::from_bytes(include_bytes!("book.bin")).unwrap();
    let played = game(FEN, "dxe3 O-O Kd7 bxa8=N");
    for (position, &mv) in played.positions().iter().zip(played.moves()) {
        assert!(
            book.moves(position).map(|found| (found.chess_move(), found.weight())).eq([(mv, 1)])
        );
    }
}

#[test]
fn a_text_of_weights_loads() {
    let weights: Weights = include_str!("weights.txt").parse().unwrap();
    assert_eq!(weights.term("bishop_pair"), Some(&[Weight::new(16, 54)][..]));
}
