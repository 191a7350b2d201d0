//! A game against the engine, as plain functions that JavaScript calls. The module imports nothing,
//! so it needs no glue: squares are numbers from 0 (a1) to 63, and text is read from its memory.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
};

use tabiya::{
    Attempt, Color, Diagram, Engine, Game, Level, Limits, Opponent, Piece, PieceKind, Request,
    Square,
};

/// The most that the top level, or the analysis of one position, may take.
const NODES_A_MOVE: u64 = 300_000;

struct App {
    game: Game,
    opponent: Opponent,
    /// At full strength whatever the level, for the evaluation bar and the hints.
    analyst: Opponent,
    message: String,
    /// The last text that was handed out.
    text: CString,
}

thread_local! {
    static APP: RefCell<App> = RefCell::new(App {
        game: Game::new(),
        opponent: Opponent::new(Engine::new(), Limits::nodes(NODES_A_MOVE)),
        analyst: Opponent::new(Engine::new(), Request::new(Limits::nodes(NODES_A_MOVE)).for_analysis()),
        message: String::new(),
        text: CString::default(),
    });
}

/// The text stays valid until the next is asked for.
fn hand_out(make: impl FnOnce(&App) -> String) -> *const c_char {
    APP.with_borrow_mut(|app| {
        app.text = CString::new(make(app)).unwrap_or_default();
        app.text.as_ptr()
    })
}

/// The web has no randomness of its own for Rust, so the page supplies the seed.
#[unsafe(no_mangle)]
pub extern "C" fn new_game(seed: u32) {
    APP.with_borrow_mut(|app| {
        (app.game, app.message) = (Game::new(), String::new());
        app.opponent.engine_mut().new_game();
        app.opponent.engine_mut().set_seed(seed.into());
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn set_level(number: u32) {
    APP.with_borrow_mut(|app| app.opponent.set_level(Level::new(number)));
}

/// Plays White's move if it is legal. Returns true if it needs a `promotion`, from 1 for a knight to
/// 4 for a queen.
#[unsafe(no_mangle)]
pub extern "C" fn try_move(from: usize, to: usize, promotion: usize) -> bool {
    let [from, to] = [from, to].map(Square::from_index_wrapping);
    let promotion = PieceKind::from_index(promotion).filter(|&kind| kind != PieceKind::Pawn);
    APP.with_borrow_mut(|app| {
        let attempt = app.game.try_move(from, to, promotion);
        let _ = app.game.claim_draw();
        app.message =
            if let Attempt::Illegal(why) = attempt { why.to_string() } else { String::new() };
        attempt == Attempt::NeedsPromotion
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn undo() {
    APP.with_borrow_mut(|app| {
        app.game.resume();
        while app.game.undo().is_some() && app.game.turn() == Color::Black {}
    });
}

/// Thinks for about so many nodes: about its move on Black's turn, and else about the position.
/// Returns whether there is more to think about.
#[unsafe(no_mangle)]
pub extern "C" fn think(nodes: u32) -> bool {
    APP.with_borrow_mut(|App { game, opponent, analyst, .. }| match game.turn() {
        _ if game.outcome().is_some() => false,
        Color::White => analyst.step(game, nodes.into()).is_none(),
        Color::Black => {
            let is_played =
                opponent.step(game, nodes.into()).is_some_and(|mv| game.play(mv).is_ok());
            let _ = game.claim_draw();
            !is_played
        }
    })
}

/// The squares that White's piece on `from` can go to, one bit each.
#[unsafe(no_mangle)]
pub extern "C" fn targets(from: usize) -> u64 {
    APP.with_borrow(|App { game, .. }| match game.turn() {
        Color::White => game.targets(Square::from_index_wrapping(from)).bits(),
        Color::Black => 0,
    })
}

/// All that the page shows, as JSON. None of its strings can hold a quote.
#[unsafe(no_mangle)]
pub extern "C" fn view() -> *const c_char {
    hand_out(|App { game, opponent, analyst, message, .. }| {
        let squares = |mv: Option<tabiya::Move>| {
            mv.map_or(vec![], |it| vec![it.from().index(), it.to().index()])
        };
        let board =
            Square::ALL.map(|square| game.position().piece_at(square).map_or('.', Piece::to_char));
        let moves = game.san_moves().map(|san| format!("\"{san}\"")).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"board":"{}","moves":[{moves}],"last":{:?},"hint":{:?},"whitePermille":{},"nodes":{},"status":"{}"}}"#,
            String::from_iter(board),
            squares(game.last_move()),
            squares(analyst.report().and_then(|report| report.best_move_in(game))),
            analyst
                .report()
                .map_or(500, |it| (1_000.0 * it.white_chances().expected_points()) as u32),
            opponent.report().map_or(0, |report| report.nodes()),
            game.outcome().map_or(message.clone(), |outcome| outcome.to_string()),
        )
    })
}

/// The picture of the piece with this FEN letter.
#[unsafe(no_mangle)]
pub extern "C" fn piece_svg(letter: u8) -> *const c_char {
    hand_out(|_| Piece::from_char(letter.into()).map(Diagram::piece_svg).unwrap_or_default())
}
