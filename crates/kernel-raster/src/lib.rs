//! Rasterizes a kernel machine's decision function, f(x) = Σᵢ wᵢ K(xᵢ, x) + b, into pixels and contours.
//!
//! A [`Slice`] restricts f to a [`Plane`], and [`rasterize`] samples it on a [`Grid`]. The resulting
//! [`Field`] gives contours and shaded pixels. [`rasterize_classes`] does the same for a multiclass model.
//!
//! ```
//! use kernel_methods::{Dataset, DecisionFunction, Kernel, Matrix, Scheduler, Targets};
//! use kernel_raster::{Bounds, Grid, Slice, rasterize};
//!
//! let dataset = Dataset::new(Matrix::new(2, vec![-1.0, 0.0, 1.0, 0.0]), Targets::Binary(vec![-1.0, 1.0]))?;
//! let function = DecisionFunction::from_alpha(&Kernel::Rbf { gamma: 1e6 }, &dataset, &[-1.0, 1.0], 0.0)?;
//! let bounds = Bounds { left: -2.0, right: 2.0, bottom: -2.0, top: 2.0 };
//! let (slice, grid) = (Slice::new(&function), Grid { bounds, width: 200, height: 200 });
//! let field = Scheduler::block_on(async |scheduler| rasterize(&slice, grid, scheduler).await)?;
//!
//! // f underflows almost everywhere, and the boundary is still the whole line x = 0.
//! let boundary = field.trace_contour(0.0);
//! assert_eq!(boundary.len(), 1);
//! assert!(boundary[0].iter().step_by(2).all(|x| x.abs() < 1e-9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Evaluating the sum at every pixel would be too slow. A smooth f is evaluated exactly on a coarse lattice,
//! and interpolated wherever an error estimate allows. The Laplacian kernel is not smooth, and has an exact
//! method of its own.

#![warn(missing_docs, unreachable_pub)]

mod classes;
mod context;
mod contour;
mod error;
mod field;
mod grid;
mod interpolation;
mod laplacian;
mod plane;
mod principal;
mod rasterize;
mod shading;
mod slice;
mod underflow;

pub use classes::{ClassMap, ClassPair, rasterize_classes};
pub use contour::Line;
pub use error::{Error, Result};
pub use field::Field;
pub use grid::{Bounds, Grid, MAX_COORDINATE, MAX_SIDE};
pub use plane::Plane;
pub use rasterize::{estimate_max_abs, fit_grid_to_budget, rasterize};
pub use shading::{Band, Shading};
pub use slice::Slice;

/// A position in two dimensions.
pub type Point = [f64; 2];
