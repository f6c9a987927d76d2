//! Linear least squares by conjugate gradients on the normal equations (CGLS), in O(n d) for each iteration.

use crate::{Matrix, Result, Scheduler};

/// The solver stops once the gradient has fallen to this fraction of its initial norm.
const TOLERANCE: f64 = 1e-10;

/// The w of least norm that minimizes ‖A w − b‖, or `None` if rounding error prevents convergence.
pub async fn solve_least_squares(a: &Matrix, b: &[f64], scheduler: &Scheduler) -> Result<Option<Vec<f64>>> {
    let multiply_transposed = |vector: &[f64]| {
        let mut product = vec![0.0; a.column_count()];
        a.iter_rows().zip(vector).for_each(|(row, &factor)| add_scaled(&mut product, factor, row));
        product
    };
    let (mut solution, mut residual) = (vec![0.0; a.column_count()], b.to_vec());
    let mut direction = multiply_transposed(&residual);
    let mut squared_gradient = dot(&direction, &direction);
    let threshold = TOLERANCE * TOLERANCE * squared_gradient;
    // In exact arithmetic it takes one iteration for each singular value.
    for _ in 0..20 + 4 * a.column_count().min(a.row_count()) {
        if squared_gradient <= threshold {
            return Ok(Some(solution));
        }
        let image: Vec<f64> = a.iter_rows().map(|row| dot(row, &direction)).collect();
        let step = squared_gradient / dot(&image, &image);
        add_scaled(&mut solution, step, &direction);
        add_scaled(&mut residual, -step, &image);

        let mut gradient = multiply_transposed(&residual);
        let previous = std::mem::replace(&mut squared_gradient, dot(&gradient, &gradient));
        add_scaled(&mut gradient, squared_gradient / previous, &direction);
        direction = gradient;
        scheduler.record_work(2 * a.as_slice().len()).await?;
    }
    Ok(None)
}

fn dot(x: &[f64], y: &[f64]) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}
