//! The tuned numbers of the search, in centipawns unless they say otherwise.
//!
//! In a build with `--cfg tabiya_tuning` they can be changed: for each thread, or by an environment
//! variable of the same name.

macro_rules! margins {
    ($($(#[doc = $doc:literal])* $name:ident = $value:literal, step $step:literal;)*) => {
        $(
            $(#[doc = $doc])*
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(tabiya_tuning)]
                return VALUES.with(|values| values[Margin::$name as usize].get());
                #[cfg(not(tabiya_tuning))]
                $value
            }
        )*

        /// Each margin's name and value, and a change that is large enough to matter.
        pub const ALL: &[(&str, i32, i32)] = &[$((stringify!($name), $value, $step)),*];

        #[cfg(tabiya_tuning)]
        #[allow(non_camel_case_types)]
        enum Margin { $($name),* }

        #[cfg(tabiya_tuning)]
        std::thread_local! {
            static VALUES: [core::cell::Cell<i32>; ALL.len()] =
                [$(core::cell::Cell::new(from_environment(stringify!($name)).unwrap_or($value))),*];
        }
    };
}

#[cfg(tabiya_tuning)]
fn from_environment(name: &str) -> Option<i32> {
    std::env::var(name).ok()?.parse().ok()
}

/// Sets this thread's margins, in the order of [`ALL`]. Returns whether the build allows it.
pub fn set(new: &[i32]) -> bool {
    #[cfg(tabiya_tuning)]
    VALUES.with(|values| values.iter().zip(new).for_each(|(cell, &value)| cell.set(value)));
    cfg!(tabiya_tuning) && new.len() == ALL.len()
}

margins! {
    /// The half-width of the first aspiration window.
    aspiration = 8, step 3;

    /// Reverse futility: the lead over beta needed for each ply of depth.
    reverse_futility = 54, step 10;
    /// How much less is needed if the evaluation is improving.
    reverse_futility_improving = 47, step 14;
    /// How much more, in 128ths of the correction to the evaluation: a large one means doubt.
    reverse_futility_doubt = 36, step 24;
    /// How much less if the opponent's last move has not helped them.
    reverse_futility_unharmed = 27, step 10;
    /// Hindsight: the gain in evaluation below which a reduced move is reduced once more.
    hindsight = 62, step 20;
    /// Razoring: the deficit needed for each ply.
    razoring = 162, step 40;

    /// Null move: the lead that earns one more ply of reduction.
    null_move_lead = 148, step 30;
    /// The lead needed at depth zero; it shrinks by 12 a ply.
    null_move_entry = 127, step 25;
    /// ProbCut: how far above beta a shallow search must land.
    probcut = 189, step 28;

    /// Late move pruning: the share of the usual number of moves that is tried when the evaluation
    /// equals alpha, in 128ths. Each centipawn of lead adds one.
    late_moves = 139, step 18;
    /// Futility: the deficit at which quiet moves are skipped, at depth zero.
    futility_base = 86, step 22;
    /// The same, for each ply.
    futility = 89, step 13;
    /// Quiet moves with a history below minus this, for each ply, are skipped.
    history_pruning = 2_249, step 450;
    /// The material that a quiet move may lose, for each ply squared.
    quiet_exchange = 23, step 5;
    /// The material that a capture may lose, for each ply.
    noisy_exchange = 96, step 16;

    /// Singular extension: how far below the table's score the other moves must stay, in
    /// sixteenths for each ply.
    singular = 14, step 4;
    /// How much further for a second ply of extension.
    double_extension = 15, step 5;
    /// How far below alpha the evaluation must be for a shallow move to be extended without the test.
    seems_singular = 5, step 10;

    /// Late move reductions, in 1024ths of a ply: the constant part.
    reduction_base = 1_339, step 150;
    /// For each unit of log2(depth) × log2(moves).
    reduction_growth = 215, step 22;
    /// Less for each move from the 8th to the 30th: very late moves differ little from each other.
    reduction_crowd = 50, step 14;
    /// Less for a capture.
    reduction_noisy = 1_418, step 220;
    /// More at a node that is expected to cut off.
    reduction_cut = 2_308, step 280;
    /// Less in a position that has been on the principal variation.
    reduction_pv = 1_288, step 230;
    /// Less again if its score in the table beats alpha.
    reduction_pv_good = 881, step 220;
    /// Less again if that score is from a search as deep as this.
    reduction_pv_deep = 1_175, step 220;
    /// More if it has a score at all, so that a poor and shallow one counts against it.
    reduction_pv_known = 361, step 200;
    /// Less if it is on the principal variation now.
    reduction_pv_now = 536, step 230;
    /// Less in any other position, if a search as deep as this has not settled it.
    reduction_deep = 700, step 220;
    /// More if the evaluation is not improving.
    reduction_stalled = 587, step 200;
    /// Less for a check.
    reduction_check = 1_464, step 230;
    /// Less for the killer: the last quiet move that cut off at this ply.
    reduction_killer = 900, step 230;
    /// Less if the opponent's last move was forced.
    reduction_attack = 458, step 200;
    /// More if the table's move is a capture.
    reduction_noisy_rival = 876, step 230;
    /// More if replies have been cutting off easily.
    reduction_easy_replies = 101, step 220;
    /// Less for each 1024 of history.
    reduction_history = 140, step 30;
    /// Less for each 8 centipawns of correction to the evaluation.
    reduction_doubt = 87, step 28;
    /// Less for each 8 centipawns that a quiet move adds to the evaluation.
    reduction_gain = 70, step 20;
    /// Less for each 8 centipawns by which a capture lifts the evaluation above alpha.
    reduction_noisy_lead = 32, step 10;
    /// The lead over the best move so far that earns a deeper second search.
    deeper = 51, step 11;

    /// History: the reward for a cut-off, for each ply.
    bonus = 161, step 28;
    /// The penalty for each move tried before it, for each ply.
    penalty = 195, step 28;
    /// The lead over beta from which a cut-off counts for one ply more.
    clear_cutoff = 6, step 12;
    /// The reward for a move that no reply refutes, for each ply.
    bonus_last_move = 135, step 35;
    /// How far below an evaluation the score must be for that to be a surprise.
    surprise = 72, step 18;
    /// The reward for a reduced move that a full search confirms, for each ply.
    bonus_confirmed = 199, step 45;

    /// The reward for each centipawn that a quiet move adds to the evaluation.
    bonus_evaluation = 8, step 2;
    /// How much earlier a safe check is tried, in units of history.
    check_bonus = 6_770, step 1_500;

    /// Quiescence: the allowance on top of a capture's gain.
    quiescence_futility = 132, step 28;

    /// Correction history: the weight of the pawn structure, out of 128.
    correction_pawns = 37, step 12;
    /// Of each side's other pieces.
    correction_pieces = 57, step 10;
    /// Of the last two moves.
    correction_moves = 68, step 12;
}
