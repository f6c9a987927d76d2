//! The accuracy of the straight line that the reader draws on the main plot.

use super::Context;
use crate::Result;
use crate::scene::Key;
use kernel_methods::{Dataset, Targets};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Guess {
    /// Missing unless the scene has `guess`, and training points of two classes with two features.
    pub accuracy: Option<f64>,
}

pub async fn compute(context: Context<'_>) -> Result<Guess> {
    let line = context.scene.get(Key::Guess).and_then(|value| value.to_numbers().try_into().ok());
    Ok(Guess { accuracy: line.and_then(|line| compute_accuracy(context.model.dataset(), line)) })
}

/// The line passes through (ax, ay) and (bx, by). Its sides take the labels that get more training points right,
/// and a point on the line is wrong.
fn compute_accuracy(dataset: &Dataset, [ax, ay, bx, by]: [f64; 4]) -> Option<f64> {
    let indices = dataset.training_indices();
    if !matches!(dataset.targets(), Targets::Binary(_)) || indices.is_empty() {
        return None;
    }
    let (mut agreeing_count, mut opposing_count) = (0, 0);
    for &index in indices {
        let &[x, y] = dataset.points().row(index) else { return None };
        let margin = dataset.targets().value(index) * ((bx - ax) * (y - ay) - (by - ay) * (x - ax));
        agreeing_count += usize::from(margin > 0.0);
        opposing_count += usize::from(margin < 0.0);
    }
    Some(agreeing_count.max(opposing_count) as f64 / indices.len() as f64)
}
