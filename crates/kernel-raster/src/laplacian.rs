//! The exact field of the Laplacian kernel, at a cost per pixel that is independent of the number of terms.
//!
//! exp(−γ|Δx| − γ|Δy|) decays by the same factor from one row to the next for every term. So a downward sweep
//! accumulates the terms above each row, and an upward sweep the terms below it.

use crate::Result;
use crate::context::RasterContext;
use kernel_methods::Scheduler;
use kernel_methods::numeric::{Function, Lanes, Real, add_scaled, argsort, pack, splat};

/// Columns rasterized at a time, so that the partial sums stay in the CPU cache.
const STRIP_WIDTH: usize = 128;
/// Keeps a product of three decay factors normal: subnormal arithmetic is very slow.
const MIN_EXPONENT: f64 = -200.0;

/// One row of a sweep, shared by all strips.
struct SweepStep {
    row: usize,
    /// The terms passed since the previous row: each one's x, and its amplitude decayed to this row.
    new_terms: Vec<(f64, f64)>,
    /// The decay of the accumulator since terms were last added to it.
    decay: f64,
}

pub(crate) async fn rasterize(
    context: &mut RasterContext<'_>,
    gamma: f64,
    scheduler: &Scheduler,
) -> Result<()> {
    let (grid, slice) = (context.grid, context.slice);
    let amplitudes = slice.compute_amplitudes();
    let sweeps = [true, false].map(|is_downward| plan_sweep(context, &amplitudes, gamma, is_downward));
    let mut strip = Vec::new();
    for left in (0..grid.width).step_by(STRIP_WIDTH) {
        let columns = left..(left + STRIP_WIDTH).min(grid.width);
        let xs = context.compute_xs(columns.start as isize..columns.end as isize);
        let xs = pack(&xs, xs[0]);
        strip.resize(xs.len() * grid.height, Lanes::ZERO);
        for (sweep, is_first_sweep) in sweeps.iter().zip([true, false]) {
            let mut accumulator = vec![Lanes::ZERO; xs.len()];
            for SweepStep { row, new_terms, decay } in sweep {
                if !new_terms.is_empty() {
                    for (sum, &x) in accumulator.iter_mut().zip(&xs) {
                        *sum = new_terms.iter().fold(*sum * splat(*decay), |sum, &(center, amplitude)| {
                            sum + compute_decay((x - splat(center)).abs() * splat(gamma)) * splat(amplitude)
                        });
                    }
                }
                let weight = if new_terms.is_empty() { *decay } else { 1.0 };
                let values = &mut strip[row * xs.len()..][..xs.len()];
                if is_first_sweep {
                    let (weight, bias) = (splat(weight), splat(slice.function.bias()));
                    values
                        .iter_mut()
                        .zip(&accumulator)
                        .for_each(|(value, &sum)| *value = bias + weight * sum);
                } else {
                    add_scaled(values, weight, &accumulator);
                    context.write_row(*row, columns.clone(), values);
                }
            }
        }
        scheduler.set_progress(left as f64 / grid.width as f64);
        scheduler.record_work(2 * STRIP_WIDTH * (grid.height + slice.estimate_point_cost_ns())).await?;
    }
    Ok(())
}

fn plan_sweep(context: &RasterContext, amplitudes: &[f64], gamma: f64, is_downward: bool) -> Vec<SweepStep> {
    let (terms, height) = (&context.slice.terms, context.grid.height);
    // Positions increase along the sweep.
    let to_position = |y: f64| if is_downward { -y } else { y };
    let positions: Vec<f64> = terms.iter().map(|term| to_position(term.center[1])).collect();
    let mut pending = argsort(&positions).into_iter().peekable();
    let mut last_update = f64::NEG_INFINITY;
    let plan_step = |step: usize| {
        let row = if is_downward { step } else { height - 1 - step };
        let position = to_position(context.pixel_to_plane(0, row as isize)[1]);
        // Measured from the last update, not from the previous row, so that rounding errors do not accumulate.
        let decay = compute_decay(gamma * (position - last_update));
        // A term exactly on a row belongs to the downward sweep only.
        let is_passed =
            |&index: &usize| positions[index] < position || (is_downward && positions[index] == position);
        let mut new_terms = Vec::new();
        while let Some(index) = pending.next_if(is_passed) {
            let amplitude = amplitudes[index] * compute_decay(gamma * (position - positions[index]));
            new_terms.push((terms[index].center[0], amplitude));
            last_update = position;
        }
        SweepStep { row, new_terms, decay }
    };
    (0..height).map(plan_step).collect()
}

#[inline(always)]
fn compute_decay<T: Real>(distance: T) -> T {
    (-distance).max_propagate_nan(T::from_literal(MIN_EXPONENT)).apply(Function::Exp)
}
