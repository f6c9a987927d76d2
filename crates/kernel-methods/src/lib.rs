//! Kernel methods on dense data: the perceptron, the support vector machine, support vector regression, ridge
//! regression and the Gaussian process, with Gram matrices and their spectra.
//!
//! ```
//! use kernel_methods::dataset::{Preset, PresetParams};
//! use kernel_methods::{Kernel, Matrix, Svm};
//!
//! let dataset = PresetParams::new(Preset::Rings).generate()?.with_holdout_fraction(0.25, 1)?;
//! let model = Svm::new(Kernel::Rbf { gamma: 1.0 }).with_c(10.0).fit(&dataset)?;
//! assert_eq!(model.holdout_accuracy(), Some(1.0));
//!
//! let points = Matrix::from_rows(&[[0.0, 0.4], [0.9, 0.0]])?;
//! assert_eq!(model.predict(&points)?, [-1.0, 1.0]);
//! # Ok::<(), kernel_methods::Error>(())
//! ```
//!
//! A result has the same bits on every machine, WebAssembly included. Long computations are `async`, so that a
//! [`Scheduler`] can run them in time slices; they need no runtime.

#![warn(missing_docs, unreachable_pub)]

pub mod dataset;
mod error;
pub mod gram;
pub mod kernel;
pub mod learner;
pub mod linalg;
pub mod model;
pub mod numeric;
pub mod scheduler;
pub mod selection;

pub use dataset::{Dataset, Matrix, Targets};
pub use error::{Error, Result};
pub use kernel::Kernel;
pub use learner::{FitParams, GaussianProcess, KernelRidge, Learner, Perceptron, Svm, Svr, Trainer};
pub use model::{DecisionFunction, Model, Multiclass, Predictor, StopReason, Submodel, Task, TiePolicy};
pub use scheduler::Scheduler;
