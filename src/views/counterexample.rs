//! The search for points that show K to be no kernel.

use super::Context;
use crate::{Refutation, Result};
use kernel_methods::Error;
use kernel_methods::gram::find_counterexample;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CounterexampleView {
    pub counterexample: Option<Refutation>,
    /// A point at which K(x, x) is not finite, so that no search was possible.
    pub non_finite_point: Option<Vec<f64>>,
    pub is_known_psd: bool,
}

pub async fn compute(context: Context<'_>) -> Result<CounterexampleView> {
    let kernel = context.model.kernel();
    let (counterexample, non_finite_point) =
        match find_counterexample(kernel, context.model.dataset(), context.scheduler).await {
            Ok(counterexample) => (counterexample.map(Refutation::from), None),
            Err(Error::NonFiniteKernel { x, y }) if x == y => (None, Some(x)),
            Err(error) => return Err(error.into()),
        };
    Ok(CounterexampleView { counterexample, non_finite_point, is_known_psd: kernel.is_known_psd() })
}
