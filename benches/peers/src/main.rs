//! Measures Tabiya beside other libraries, and prints a Markdown table.
//!
//! Arguments choose the jobs whose names contain them, and one that ends in `.svg` is a file for a
//! chart. The inputs come from `TABIYA_TEST_DATA`.

mod chart;
mod cozy_perft;
mod moves;
mod pgn;
mod race;
mod samples;
mod search;
mod syzygy;
mod text;
mod variants;

fn main() -> std::io::Result<()> {
    let (charts, wanted): (Vec<_>, _) =
        std::env::args().skip(1).partition(|word| word.ends_with(".svg"));
    let table = race::Table::new(wanted);
    let samples = samples::Samples::load();
    moves::run(&table, &samples);
    text::run(&table, &samples);
    pgn::run(&table);
    syzygy::run(&table);
    // The chart is of chess alone.
    charts.iter().try_for_each(|path| std::fs::write(path, chart::draw(&table.ratios.borrow())))?;
    variants::run(&table);
    search::run(&table);
    Ok(())
}
