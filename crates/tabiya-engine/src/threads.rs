//! The blocking search. With several threads it is Lazy SMP: all search the same position, and help
//! each other only through the table.

use tabiya_game::Game;

use crate::{
    Engine, Report, Request,
    run::{Run, SLICE},
};

pub(crate) const AVAILABLE: bool = cfg!(all(feature = "std", not(target_family = "wasm")));

pub(crate) fn search(
    engine: &mut Engine,
    game: &Game,
    request: Request,
    on_depth: &mut dyn FnMut(&Report),
) -> Report {
    let task = engine.prepare(game, &request);
    let mut run = Run::new(engine, &task, request);
    #[cfg(all(feature = "std", not(target_family = "wasm")))]
    if engine.threads() > 1 && !run.is_finished() {
        return helpers::search(engine, &task, run, on_depth);
    }
    drive(&mut run, on_depth);
    let (worker, report) = run.finish();
    engine.release(worker);
    report
}

fn drive(run: &mut Run, on_depth: &mut dyn FnMut(&Report)) {
    while !run.is_finished() {
        if run.advance(run.own_nodes() + SLICE) {
            on_depth(run.report());
        }
    }
}

#[cfg(all(feature = "std", not(target_family = "wasm")))]
mod helpers {
    use alloc::vec::Vec;
    use std::{panic, thread};

    use tabiya_search::{Bound, Signal};

    use super::{Engine, Report, Run, SLICE, drive};
    use crate::search::{Deepening, Progress, Task};

    /// Stops the helpers even if the main thread unwinds.
    struct RaiseOnDrop<'a>(&'a Signal);

    impl Drop for RaiseOnDrop<'_> {
        fn drop(&mut self) {
            self.0.raise();
        }
    }

    pub(super) fn search(
        engine: &mut Engine,
        task: &Task,
        mut run: Run,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut helpers: Vec<_> =
            (1..engine.threads()).map(|_| Deepening::new(engine.hire(task))).collect();
        let done = Signal::new();
        thread::scope(|scope| {
            let guard = RaiseOnDrop(&done);
            let mut handles = Vec::new();
            for helper in &mut helpers {
                run.count_helper(helper.meter());
                // If the system has no more threads to give, the others search without this one.
                handles.extend(thread::Builder::new().spawn_scoped(scope, || help(helper, &done)));
            }
            drive(&mut run, on_depth);
            drop(guard);
            for handle in handles {
                handle.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            }
        });

        let (main, mut report) = run.finish();
        for worker in helpers.into_iter().filter_map(Deepening::into_worker) {
            let (lines, best) = (worker.lines(), &report.lines[0]);
            let is_better = lines[0].depth > best.depth
                && lines[0].score >= best.score
                && lines[0].bound == Bound::Exact;
            if is_better && lines.len() == 1 {
                report.lines = lines;
            }
            engine.release(Some(worker));
        }
        engine.release(main);
        report
    }

    fn help(helper: &mut Deepening, done: &Signal) {
        while !done.is_raised() && helper.advance(helper.nodes() + SLICE) != Progress::Ended {}
        helper.stop();
    }
}
