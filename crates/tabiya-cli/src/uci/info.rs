//! A report as `info` lines.

use tabiya::{
    Report,
    eval::Chances,
    uci::{Info, Interface},
};

pub(super) fn send(report: &Report, shows_chances: bool, interface: &Interface) {
    for (number, line) in (1..).zip(report.lines()) {
        let chances = || Chances::new(line.score(), report.position()).permille().map(u32::from);
        let mut info = Info::default();
        info.depth = Some(line.depth());
        info.selective_depth = Some(line.selective_depth());
        info.multipv = Some(number);
        info.score = Some(line.score());
        info.bound = line.bound();
        info.wdl = shows_chances.then(chances);
        info.nodes = Some(report.nodes());
        info.nodes_per_second = Some(report.nodes_per_second().unwrap_or(0));
        info.hash_permille = Some(report.hash_permille());
        info.tablebase_hits = Some(report.tablebase_hits());
        info.time = Some(report.elapsed().unwrap_or_default());
        info.pv = line.moves().iter().map(|mv| mv.uci(interface.castling()).to_string()).collect();
        interface.send(&info);
    }
}
