//! Random functions from a Gaussian process.

use super::Posterior;
use crate::dataset::{Random, Stream};
use crate::kernel::PackedPoints;
use crate::linalg::Cholesky;
use crate::numeric::{LANES, Lanes, dot, flat, flat_mut, pack};
use crate::{Kernel, Matrix, Result, Scheduler};

/// Added to the covariance's diagonal, as a fraction of K(x, x), so that rounding cannot make it indefinite.
const RELATIVE_JITTER: f64 = 1e-9;

/// A Gaussian process at a finite set of points, without its mean.
#[derive(Debug, Clone)]
pub struct ProcessSamples {
    /// The standard deviation of f at each point.
    pub deviations: Vec<f64>,
    /// For each sample, its difference from the mean at each point.
    pub samples: Vec<Vec<f64>>,
}

impl ProcessSamples {
    /// Draws `sample_count` samples at `scaled_points` from `posterior`, or without one from the prior.
    ///
    /// Each sample is L z, where L is the covariance's Cholesky factor and z depends only on `seed`. So it changes
    /// continuously with the kernel and the data. It moves least if `scaled_points` are ordered coarse to fine.
    pub async fn draw(
        kernel: &Kernel,
        posterior: Option<&Posterior>,
        scaled_points: &Matrix,
        sample_count: usize,
        seed: u32,
        scheduler: &Scheduler,
    ) -> Result<Self> {
        let points: Vec<&[f64]> = scaled_points.iter_rows().collect();
        let mut whitened = Vec::new();
        if let Some(posterior) = posterior {
            for batch in points.chunks(Cholesky::BATCH_SIZE) {
                whitened.extend(posterior.whiten(batch)?);
                scheduler.record_work(batch.len() * posterior.indices().len().pow(2) / 8).await?;
            }
        }
        let packed = PackedPoints::new(scaled_points);
        let (mut factor, mut deviations) = (Vec::<Vec<Lanes>>::new(), Vec::new());
        for (i, point) in points.iter().enumerate() {
            let mut prior = vec![Lanes::ZERO; packed.group_count()];
            kernel.add_row(&mut prior, 1.0, point, &packed);
            let get_covariance =
                |j: usize| flat(&prior)[j] - whitened.get(i).map_or(0.0, |vector| dot(vector, &whitened[j]));
            let mut row = vec![Lanes::ZERO; i / LANES + 1];
            for (j, other) in factor.iter().enumerate() {
                let (residual, pivot) = (get_covariance(j) - dot(&row, other), flat(other)[j]);
                flat_mut(&mut row)[j] =
                    if pivot > 0.0 && residual.abs() > 1e-100 { residual / pivot } else { 0.0 };
            }
            let pivot = get_covariance(i) - dot(&row, &row) + RELATIVE_JITTER * flat(&prior)[i];
            flat_mut(&mut row)[i] = pivot.max(0.0).sqrt();
            factor.push(row);
            deviations.push(get_covariance(i).max(0.0).sqrt());
            scheduler.record_work(i * (i + whitened.first().map_or(0, Vec::len) * LANES) / 4).await?;
        }
        let mut random = Random::new(seed, Stream::Noise);
        let draw_sample = |_| {
            let noise = pack(&points.iter().map(|_| random.next_normal()).collect::<Vec<_>>(), 0.0);
            factor.iter().map(|row| dot(row, &noise)).collect()
        };
        Ok(Self { deviations, samples: (0..sample_count).map(draw_sample).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dataset, GaussianProcess, Targets};

    #[test]
    fn samples_have_the_covariance_of_the_process() {
        let kernel = Kernel::Rbf { gamma: 1.0 };
        let dataset = Dataset::new(Matrix::new(1, vec![0.0]), Targets::Real(vec![1.0])).unwrap();
        let model = GaussianProcess::new(kernel.clone()).with_ridge(0.25).fit(&dataset).unwrap();
        let xs = [0.0, 0.5, 0.5001, 2.0];
        let points = Matrix::new(1, xs.to_vec());
        for posterior in [None, model.submodels()[0].posterior.as_deref()] {
            let draw = async |scheduler: &Scheduler| {
                ProcessSamples::draw(&kernel, posterior, &points, 20_000, 1, scheduler).await
            };
            let ProcessSamples { deviations, samples } = Scheduler::block_on(draw).unwrap();
            for (i, j) in [(0, 0), (0, 1), (1, 2), (2, 2), (1, 3), (3, 3)] {
                let explained = posterior.map_or(0.0, |_| f64::exp(-xs[i] * xs[i] - xs[j] * xs[j]) / 1.25);
                let expected = f64::exp(-(xs[i] - xs[j]).powi(2)) - explained;
                let actual = samples.iter().map(|sample| sample[i] * sample[j]).sum::<f64>() / 20_000.0;
                assert!(
                    (actual - expected).abs() < 0.04,
                    "covariance ({i}, {j}) is {actual}, not {expected}"
                );
                assert!(i != j || (deviations[i].powi(2) - expected).abs() < 1e-12);
            }
        }
    }
}
