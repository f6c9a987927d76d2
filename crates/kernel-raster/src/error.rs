//! The reasons why rasterization fails.

use crate::{MAX_COORDINATE, MAX_SIDE};

/// The result type of this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// An invalid [`Grid`](crate::Grid), or a failure of the underlying computation.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// The grid's `width` or `height` is out of range.
    #[error("{name} must be from 1 to {MAX_SIDE}, but is {value}")]
    InvalidSize {
        /// `"width"` or `"height"`.
        name: &'static str,
        /// The size, in pixels.
        value: usize,
    },
    /// An edge of the bounds is NaN or out of range.
    #[error("{name} must be within ±{MAX_COORDINATE:e}, but is {value}")]
    InvalidEdge {
        /// `"left"`, `"right"`, `"bottom"` or `"top"`.
        name: &'static str,
        /// The edge's coordinate.
        value: f64,
    },
    /// The bounds enclose no area.
    #[error("{} = {} must be greater than {} = {}", names[1], values[1], names[0], values[0])]
    EmptyRange {
        /// The names of the lower and the upper edge.
        names: [&'static str; 2],
        /// Their coordinates.
        values: [f64; 2],
    },
    /// An error from `kernel_methods`, such as cancellation.
    #[error(transparent)]
    Computation(#[from] kernel_methods::Error),
}
