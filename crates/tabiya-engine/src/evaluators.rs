//! The engine's evaluator, with its type erased so that the search is compiled once.

use alloc::boxed::Box;
use core::any::Any;

use tabiya_eval::Linear;
#[cfg(feature = "nnue")]
use tabiya_eval::Nnue;
use tabiya_movegen::{Move, Position};
use tabiya_search::{Evaluator, Score};

pub(crate) trait Custom: Evaluator<Position> + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Custom>;
}

impl<E: Evaluator<Position> + Clone + Send + Sync + 'static> Custom for E {
    fn boxed_clone(&self) -> Box<dyn Custom> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Custom> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

/// The built-in evaluators are called directly, and any other through a pointer.
#[derive(Clone)]
pub(crate) enum AnyEvaluator {
    Linear(Linear),
    #[cfg(feature = "nnue")]
    Nnue(Nnue),
    Custom(Box<dyn Custom>),
}

impl AnyEvaluator {
    pub(crate) fn new<E>(evaluator: E) -> AnyEvaluator
    where
        E: Evaluator<Position> + Clone + Send + Sync + 'static,
    {
        let any: &dyn Any = &evaluator;
        #[cfg(feature = "nnue")]
        if let Some(nnue) = any.downcast_ref::<Nnue>() {
            return AnyEvaluator::Nnue(nnue.clone());
        }
        match any.downcast_ref::<Linear>() {
            Some(linear) => AnyEvaluator::Linear(linear.clone()),
            None => AnyEvaluator::Custom(Box::new(evaluator)),
        }
    }
}

impl Default for AnyEvaluator {
    fn default() -> AnyEvaluator {
        #[cfg(feature = "nnue")]
        return AnyEvaluator::Nnue(Nnue::new());
        #[cfg(not(feature = "nnue"))]
        AnyEvaluator::Linear(Linear::new())
    }
}

macro_rules! forward {
    ($any:expr, $($call:tt)*) => {
        match $any {
            AnyEvaluator::Linear(evaluator) => evaluator.$($call)*,
            #[cfg(feature = "nnue")]
            AnyEvaluator::Nnue(evaluator) => evaluator.$($call)*,
            AnyEvaluator::Custom(evaluator) => evaluator.$($call)*,
        }
    };
}

impl Evaluator<Position> for AnyEvaluator {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Score {
        forward!(self, evaluate(position))
    }

    fn reset(&mut self, root: &Position) {
        forward!(self, reset(root));
    }

    #[inline]
    fn push(&mut self, before: &Position, mv: Option<Move>, after: &Position) {
        forward!(self, push(before, mv, after));
    }

    #[inline]
    fn pop(&mut self) {
        forward!(self, pop());
    }
}
