//! Times contenders in turn, round after round, so that noise hits all of them alike.

use std::{
    cell::RefCell,
    hint::black_box,
    time::{Duration, Instant},
};

const ROUNDS: usize = 15;

/// A name, and a run over the whole input that returns a checksum of its results.
pub type Contender<'a> = (&'static str, &'a dyn Fn() -> u64);

/// How to show a time.
#[derive(Clone, Copy)]
pub enum Unit {
    /// Nanoseconds for each of so many items.
    Each(usize),
    /// So many items, in millions a second.
    Rate(f64, &'static str),
}

/// Seconds, by contender and round.
pub struct Times(Vec<(&'static str, Vec<f64>)>);

pub struct Table {
    wanted: Vec<String>,
    /// Each job so far, with the quartiles of its ratio.
    pub ratios: RefCell<Vec<(String, [f64; 3])>>,
}

impl Table {
    pub fn new(wanted: Vec<String>) -> Table {
        println!(
            "| Job | Tabiya | Best peer | Ratio (quartiles) | Other peers |\n|---|---|---|---|---|"
        );
        Table { wanted, ratios: RefCell::default() }
    }

    pub fn wants(&self, job: &str) -> bool {
        self.wanted.is_empty() || self.is_named(job)
    }

    /// For slow jobs, which run only when they are asked for.
    pub fn is_named(&self, job: &str) -> bool {
        self.wanted.iter().any(|word| job.contains(word))
    }

    /// Tabiya comes first.
    pub fn race(&self, job: &str, unit: Unit, contenders: &[Contender<'_>]) {
        if self.wants(job) {
            Times::measure(contenders).print(self, job, unit);
        }
    }
}

impl Times {
    pub fn measure(contenders: &[Contender<'_>]) -> Times {
        let expected = contenders[0].1();
        let mut times = Times(contenders.iter().map(|&(name, _)| (name, Vec::new())).collect());
        for round in 0..ROUNDS {
            for turn in 0..contenders.len() {
                let index = (round + turn) % contenders.len();
                let (name, run) = contenders[index];
                let (start, mut runs) = (Instant::now(), 0);
                while start.elapsed().as_millis() < 20 {
                    assert_eq!(black_box(run)(), expected, "{name} has another result");
                    runs += 1;
                }
                times.0[index].1.push(start.elapsed().as_secs_f64() / f64::from(runs));
            }
        }
        times
    }

    /// For contenders that check their own results, and say how long the part that counts took.
    pub fn of_parts(contenders: &[(&'static str, impl Fn() -> Duration)]) -> Times {
        let mut times = Times(contenders.iter().map(|(name, _)| (*name, Vec::new())).collect());
        for round in 0..ROUNDS {
            for turn in 0..contenders.len() {
                let index = (round + turn) % contenders.len();
                times.0[index].1.push(contenders[index].1().as_secs_f64());
            }
        }
        times
    }

    /// Round by round, the geometric mean of several races between the same contenders.
    pub fn geometric_mean(races: &[Times]) -> Times {
        let mean = |index: usize, round: usize| {
            let product: f64 = races.iter().map(|race| race.0[index].1[round]).product();
            product.powf(1.0 / races.len() as f64)
        };
        let rounds = |index| (0..ROUNDS).map(|round| mean(index, round)).collect();
        Times(
            races[0]
                .0
                .iter()
                .enumerate()
                .map(|(index, &(name, _))| (name, rounds(index)))
                .collect(),
        )
    }

    pub fn print(mut self, table: &Table, job: &str, unit: Unit) {
        let show = |times: &[f64]| match (unit, quartiles(times)[1]) {
            (Unit::Each(count), time) if time / count as f64 > 1e-3 => {
                format!("{:.1} ms", time * 1e3 / count as f64)
            }
            (Unit::Each(count), time) => format!("{:.0} ns", time * 1e9 / count as f64),
            (Unit::Rate(count, name), time) if count / time < 2e7 => {
                format!("{:.1} {name}/s", count / time / 1e6)
            }
            (Unit::Rate(count, name), time) => format!("{:.0} {name}/s", count / time / 1e6),
        };
        let (_, ours) = self.0.remove(0);
        self.0.sort_by(|a, b| quartiles(&a.1)[1].total_cmp(&quartiles(&b.1)[1]));
        let ratios: Vec<_> =
            self.0[0].1.iter().zip(&ours).map(|(theirs, ours)| theirs / ours).collect();
        let [low, ratio, high] = quartiles(&ratios);
        table.ratios.borrow_mut().push((job.to_owned(), [low, ratio, high]));
        let peers: Vec<_> =
            self.0.iter().map(|(name, times)| format!("{name} {}", show(times))).collect();
        let (ours, best, others) = (show(&ours), &peers[0], peers[1..].join(", "));
        println!("| {job} | {ours} | {best} | **{ratio:.2}×** ({low:.2}–{high:.2}) | {others} |");
    }
}

fn quartiles(values: &[f64]) -> [f64; 3] {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| sorted[sorted.len() * quarter / 4])
}
