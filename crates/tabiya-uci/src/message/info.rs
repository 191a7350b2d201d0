//! The `info` reply.

use alloc::{borrow::ToOwned, format, string::String, vec::Vec};
use core::{fmt, iter, time::Duration};

use tabiya_search::{Bound, Score, ScoreKind};

use super::words::{split_at_word, write_field};

/// The words that end a list of moves.
const KEYWORDS: [&str; 18] = [
    "depth",
    "seldepth",
    "multipv",
    "score",
    "lowerbound",
    "upperbound",
    "wdl",
    "nodes",
    "nps",
    "hashfull",
    "tbhits",
    "time",
    "currmove",
    "currmovenumber",
    "cpuload",
    "sbhits",
    "refutation",
    "currline",
];

/// What a tablebase win is shown as, less its distance in plies. No evaluation is larger.
const TABLEBASE_WIN: i64 = Score::MAX_CENTIPAWNS as i64 + Score::MAX_PLIES as i64 + 1;

/// What an engine tells about its search. Every part may be missing. Reading skips unknown words
/// and numbers that make no sense.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The length of the longest line that was searched.
    pub selective_depth: Option<u32>,
    /// Which line this is, from 1 for the best.
    pub multipv: Option<u32>,
    /// The score for the side to move. The protocol has no word for a tablebase win, so it is
    /// written as more than 20,000 centipawns.
    pub score: Option<Score>,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The chances of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u32; 3]>,
    /// The positions searched.
    pub nodes: Option<u64>,
    /// The positions searched in a second.
    pub nodes_per_second: Option<u64>,
    /// How full the hash table is, in thousandths.
    pub hash_permille: Option<u32>,
    /// The positions found in endgame tables.
    pub tablebase_hits: Option<u64>,
    /// The time since the search began.
    pub time: Option<Duration>,
    /// The move that is being searched.
    pub current_move: Option<String>,
    /// Its place among the moves, from 1.
    pub current_move_number: Option<u32>,
    /// The line that the engine expects.
    pub pv: Vec<String>,
    /// Text for people: what follows `string`.
    pub text: Option<String>,
}

impl Default for Info {
    fn default() -> Info {
        Info {
            depth: None,
            selective_depth: None,
            multipv: None,
            score: None,
            bound: Bound::Exact,
            wdl: None,
            nodes: None,
            nodes_per_second: None,
            hash_permille: None,
            tablebase_hits: None,
            time: None,
            current_move: None,
            current_move_number: None,
            pv: Vec::new(),
            text: None,
        }
    }
}

impl Info {
    /// Takes what follows `info`.
    pub(crate) fn parse(line: &str) -> Info {
        let (fields, text) = match split_at_word(line, |word, _| word == "string") {
            Some((fields, _, text)) => (fields, Some(text.to_owned())),
            None => (line, None),
        };
        let mut info = Info { text, ..Info::default() };
        let mut words = fields.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| *word != "pv" && !KEYWORDS.contains(word));
            match word {
                "depth" => info.depth = number(argument()),
                "seldepth" => info.selective_depth = number(argument()),
                "multipv" => info.multipv = number(argument()),
                "score" => info.score = read_score(argument(), number(argument())),
                "lowerbound" => info.bound = Bound::Lower,
                "upperbound" => info.bound = Bound::Upper,
                "wdl" => {
                    let [win, draw, loss] = [(); 3].map(|()| number(argument()));
                    info.wdl = win.zip(draw).zip(loss).map(|((win, draw), loss)| [win, draw, loss]);
                }
                "nodes" => info.nodes = number(argument()),
                "nps" => info.nodes_per_second = number(argument()),
                "hashfull" => info.hash_permille = number(argument()),
                "tbhits" => info.tablebase_hits = number(argument()),
                "time" => info.time = number(argument()).map(Duration::from_millis),
                "currmove" => info.current_move = argument().map(str::to_owned),
                "currmovenumber" => info.current_move_number = number(argument()),
                "pv" => info.pv = iter::from_fn(argument).map(str::to_owned).collect(),
                _ => {}
            }
        }
        info
    }
}

fn number<T: core::str::FromStr>(word: Option<&str>) -> Option<T> {
    word?.parse().ok()
}

fn read_score(unit: Option<&str>, value: Option<i32>) -> Option<Score> {
    let (value, size) = (value?, value?.unsigned_abs());
    let plies_to_table = u32::try_from(TABLEBASE_WIN - i64::from(size)).ok();
    Some(match (unit?, plies_to_table.filter(|&plies| plies <= Score::MAX_PLIES)) {
        ("cp", Some(plies)) if value > 0 => Score::tablebase_win_in(plies),
        ("cp", Some(plies)) => -Score::tablebase_win_in(plies),
        ("cp", None) => Score::centipawns(value),
        ("mate", _) if value > 0 => Score::win_in(2 * size - 1),
        ("mate", _) => Score::loss_in(size.saturating_mul(2)),
        _ => return None,
    })
}

fn write_score(score: Score) -> String {
    match score.kind() {
        ScoreKind::Centipawns(centipawns) => format!("cp {centipawns}"),
        ScoreKind::TablebaseWin { plies } => format!("cp {}", TABLEBASE_WIN - i64::from(plies)),
        ScoreKind::TablebaseLoss { plies } => format!("cp {}", i64::from(plies) - TABLEBASE_WIN),
        ScoreKind::Win { .. } | ScoreKind::Loss { .. } => {
            format!("mate {}", score.mate_in_moves().unwrap_or(0))
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.selective_depth)?;
        write_field(f, "multipv", self.multipv)?;
        write_field(f, "score", self.score.map(write_score))?;
        f.write_str(match self.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        write_field(f, "wdl", self.wdl.map(|[win, draw, loss]| format!("{win} {draw} {loss}")))?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nodes_per_second)?;
        write_field(f, "hashfull", self.hash_permille)?;
        write_field(f, "tbhits", self.tablebase_hits)?;
        write_field(f, "time", self.time.map(|time| time.as_millis()))?;
        write_field(f, "currmove", self.current_move.as_ref())?;
        write_field(f, "currmovenumber", self.current_move_number)?;
        write_field(f, "pv", (!self.pv.is_empty()).then(|| self.pv.join(" ")))?;
        write_field(f, "string", self.text.as_ref())
    }
}
