//! The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ): its spectrum, Mercer's test, kernel PCA, and its cached rows.

mod counterexample;
mod matrix;
mod pca;
mod row_cache;
mod summation;

pub use counterexample::{Counterexample, IntegerWitness, find_counterexample};
pub use matrix::{Eigenfunctions, GramMatrix, Spectrum, Verdict};
pub use pca::KernelPca;

pub(crate) use row_cache::KernelRowCache;
pub(crate) use summation::FastSummation;

use crate::{Dataset, Kernel, Result};

/// The number of training points on which a function is tested for being a kernel.
pub const PSD_SAMPLE_SIZE: usize = 200;

/// Evidence that a function is not positive semi-definite.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PsdViolation {
    #[error("its Gram matrix on the training points has a negative eigenvalue")]
    NegativeEigenvalue,
    #[error("K(x, y) and K(y, x) differ on the training points")]
    Asymmetry,
    #[error("it puts two of the points at a negative squared distance")]
    NegativeSquaredDistance,
    #[error("it gives a training point a negative variance")]
    NegativeVariance,
}

/// Mercer's test on a sample of the training points. `None` does not prove that `kernel` is a kernel.
pub fn find_psd_violation(kernel: &Kernel, dataset: &Dataset) -> Result<Option<PsdViolation>> {
    if kernel.is_known_psd() {
        return Ok(None);
    }
    // Most functions that fail do so on a few points, which are a hundred times cheaper to test.
    for sample_size in [PSD_SAMPLE_SIZE / 8, PSD_SAMPLE_SIZE] {
        match GramMatrix::new(kernel, &dataset.sample_training_points(sample_size))?
            .compute_spectrum(false)?
            .verdict
        {
            Verdict::Passes => {}
            Verdict::Negative => return Ok(Some(PsdViolation::NegativeEigenvalue)),
            Verdict::Asymmetric => return Ok(Some(PsdViolation::Asymmetry)),
        }
    }
    Ok(None)
}
