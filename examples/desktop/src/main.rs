//! A chess game in macroquad. You play White; an argument gives another starting position as FEN.
//!
//! The engine runs on the drawing thread, a few thousand nodes a frame, so no frame is dropped.

mod view;

use macroquad::prelude::{
    Conf, KeyCode, MouseButton, is_key_pressed, is_mouse_button_pressed, is_mouse_button_released,
    next_frame,
};
use tabiya::{Attempt, Color, Engine, Game, Level, Limits, Opponent, PieceKind, Request, Square};

/// About three milliseconds of a desktop processor.
const NODES_A_FRAME: u64 = 5_000;

enum Hand {
    Empty,
    Dragging(Square),
    /// A pawn has been put down on the last rank, and waits for its piece.
    Promoting(Square, Square),
}

struct App {
    game: Game,
    opponent: Opponent,
    /// At full strength whatever the level, for the evaluation bar and the hints.
    analyst: Opponent,
    hand: Hand,
    shows_hint: bool,
    message: String,
    /// White's expected share of the points, smoothed.
    bar: f32,
}

impl App {
    fn new(game: Game) -> App {
        let mut engine = Engine::new();
        engine.set_level(Level::new(5));
        let analysis = Request::new(Limits::nodes(500_000)).for_analysis();
        App {
            game,
            opponent: Opponent::new(engine, Limits::nodes(500_000)),
            analyst: Opponent::new(Engine::new(), analysis),
            hand: Hand::Empty,
            shows_hint: false,
            message: String::new(),
            bar: 0.5,
        }
    }

    fn think(&mut self) {
        if self.game.turn() == Color::Black {
            if let Some(mv) = self.opponent.step(&self.game, NODES_A_FRAME) {
                self.attempt(mv.from(), mv.castling_rook().unwrap_or(mv.to()), mv.promotion());
            }
        } else {
            self.analyst.step(&self.game, NODES_A_FRAME);
        }
        if let Some(report) = self.analyst.report() {
            self.bar += (report.white_chances().expected_points() - self.bar) / 10.0;
        }
    }

    fn attempt(&mut self, from: Square, to: Square, promotion: Option<PieceKind>) {
        (self.hand, self.shows_hint, self.message) = (Hand::Empty, false, String::new());
        match self.game.try_move(from, to, promotion) {
            Attempt::Played(_) => {
                let _ = self.game.claim_draw();
                self.log();
            }
            Attempt::NeedsPromotion => self.hand = Hand::Promoting(from, to),
            Attempt::Illegal(obstacle) => self.message = obstacle.to_string(),
        }
    }

    fn handle_mouse(&mut self) {
        let square = view::square_under_mouse();
        let is_pressed = is_mouse_button_pressed(MouseButton::Left);
        match self.hand {
            Hand::Empty if is_pressed && self.game.turn() == Color::White => {
                let movable = square.filter(|&square| !self.game.targets(square).is_empty());
                self.hand = movable.map_or(Hand::Empty, Hand::Dragging);
            }
            Hand::Dragging(from) if is_mouse_button_released(MouseButton::Left) => match square {
                Some(to) if to != from => self.attempt(from, to, None),
                _ => self.hand = Hand::Empty,
            },
            Hand::Promoting(from, to) if is_pressed => {
                match view::promotion_choices(to).find(|choice| Some(choice.0) == square) {
                    Some((_, kind)) => self.attempt(from, to, Some(kind)),
                    None => self.hand = Hand::Empty,
                }
            }
            _ => {}
        }
    }

    fn handle_keys(&mut self) {
        let level = self.opponent.engine().level().number();
        if is_key_pressed(KeyCode::Up) || is_key_pressed(KeyCode::Down) {
            let level = if is_key_pressed(KeyCode::Up) { level + 1 } else { level - 1 };
            self.opponent.set_level(Level::new(level));
        }
        self.shows_hint ^= is_key_pressed(KeyCode::H);
        if is_key_pressed(KeyCode::U) || is_key_pressed(KeyCode::N) {
            // The opponent notices the change by itself, even in the middle of a search.
            self.game.resume();
            while self.game.undo().is_some()
                && (self.game.turn() == Color::Black || is_key_pressed(KeyCode::N))
            {}
            self.hand = Hand::Empty;
            self.log();
        }
    }

    fn log(&self) {
        let moves: Vec<_> = self.game.san_moves().map(|san| san.to_string()).collect();
        println!("Moves: {}", moves.join(" "));
    }
}

fn window() -> Conf {
    let (window_width, window_height) = view::WINDOW;
    Conf {
        window_title: "Tabiya".into(),
        window_width,
        window_height,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let position = match std::env::args().nth(1).map(|fen| fen.parse()).transpose() {
        Ok(position) => position.unwrap_or_default(),
        Err(error) => return eprintln!("error: {error}"),
    };
    let (mut app, sprites) = (App::new(Game::from_position(position)), view::Sprites::new());
    app.log();
    loop {
        app.handle_mouse();
        app.handle_keys();
        app.think();
        view::draw(&app, &sprites);
        next_frame().await;
    }
}
