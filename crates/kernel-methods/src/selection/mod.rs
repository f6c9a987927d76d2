//! Choosing and judging a model: cross-validation, grid search, the ROC curve and calibration.
//!
//! ```
//! use kernel_methods::dataset::{Preset, PresetParams};
//! use kernel_methods::learner::SvmParams;
//! use kernel_methods::selection::{Candidate, Folds, GridSearch};
//! use kernel_methods::{Kernel, Learner, Scheduler};
//!
//! let dataset = PresetParams::new(Preset::Rings).generate()?;
//! let folds = Folds::stratify(&dataset, 5, 1)?;
//! let params = Learner::Svm(SvmParams::default());
//! let candidates = [Kernel::linear(0.0), Kernel::Rbf { gamma: 1.0 }]
//!     .map(|kernel| Candidate { kernel, params: params.clone().into() });
//! let mut search = GridSearch::new(dataset.into(), folds, candidates.into());
//! Scheduler::block_on(async |scheduler| search.run(scheduler).await)?;
//! assert_eq!(search.find_best(), Some(1));
//! # Ok::<(), kernel_methods::Error>(())
//! ```

mod calibration;
mod cross_validation;
mod folds;
mod grid;
mod roc;

pub use calibration::{PlattScaling, ReliabilityBin};
pub use cross_validation::{Candidate, CrossValidation, cross_validate};
pub use folds::Folds;
pub use grid::{GridSearch, find_best_score};
pub use roc::{RocCurve, RocPoint};

/// Data that cannot be split or scored as requested.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum SelectionError {
    #[error("there are {fold_count} folds; expected at least 2")]
    TooFewFolds { fold_count: usize },
    /// `class` is `None` for real targets, and where there are no training points.
    #[error("there are {fold_count} folds, but only {point_count} training points in one class")]
    TooManyFolds { fold_count: usize, point_count: usize, class: Option<usize> },
    #[error("fold {fold} has no training point")]
    EmptyFold { fold: usize },
    #[error(
        "there are {negative_count} negative and {positive_count} positive points; expected some of each"
    )]
    MissingClass { negative_count: usize, positive_count: usize },
}
