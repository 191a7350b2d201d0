//! Lazy SMP: all threads search the same position, and help each other only through the table.

use alloc::vec::Vec;
use std::{panic, thread};

use tabiya_internal::memory;
use tabiya_search::{Bound, RaiseOnDrop, Signal};

use crate::{
    Engine, Report,
    engine::THREAD_BYTES,
    run::{Run, SLICE},
    search::{Deepening, Progress},
};

pub(crate) fn search(
    engine: &mut Engine,
    mut run: Run,
    on_depth: &mut dyn FnMut(&Report),
) -> Report {
    // If the system has no more memory or threads to give, the others search without them.
    let has_room = || memory::has_room(2 * THREAD_BYTES);
    let mut helpers = Vec::new();
    while helpers.len() + 1 < engine.threads() && has_room() {
        helpers.push(Deepening::new(engine.hire(run.task())));
    }
    let done = Signal::new();
    thread::scope(|scope| {
        let guard = RaiseOnDrop(done.clone());
        let mut handles = Vec::new();
        for helper in helpers.iter_mut().take_while(|_| has_room()) {
            run.count_helper(helper.meter());
            handles.extend(thread::Builder::new().spawn_scoped(scope, || help(helper, &done)));
        }
        run.complete(on_depth);
        drop(guard);
        for handle in handles {
            handle.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });

    let workers: Vec<_> = helpers.into_iter().filter_map(Deepening::into_worker).collect();
    let offers: Vec<_> = workers.iter().map(|worker| worker.lines()).collect();
    engine.release(workers);
    let mut report = run.finish(engine);
    for lines in offers {
        let (offer, best) = (&lines[0], &report.lines[0]);
        if lines.len() == 1
            && offer.depth > best.depth
            && offer.score >= best.score
            && (offer.score.is_decisive() || !best.score.is_decisive())
            && offer.bound == Bound::Exact
        {
            report.lines = lines;
        }
    }
    report
}

fn help(helper: &mut Deepening, done: &Signal) {
    while !done.is_raised() && helper.advance(helper.nodes() + SLICE) != Progress::Ended {}
    helper.stop();
}
