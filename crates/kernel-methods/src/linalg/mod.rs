//! Dense linear algebra.

mod cholesky;
mod eigen;
mod jacobi;
mod lanczos;
mod least_squares;
mod low_rank_cholesky;
mod pivoted_cholesky;
mod tridiagonal;

pub use cholesky::{Cholesky, PivotError};
pub use eigen::Eigen;
pub use least_squares::solve_least_squares;

pub(crate) use low_rank_cholesky::LowRankCholesky;
pub(crate) use pivoted_cholesky::PivotedCholesky;
