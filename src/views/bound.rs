//! The perceptron's convergence bound.

use super::Context;
use crate::analysis::compute_margin;
use crate::{Margin, Result};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Bound {
    pub found: Option<Margin>,
}

pub async fn compute(context: Context<'_>) -> Result<Bound> {
    Ok(Bound { found: compute_margin(context.scene, &mut context.cache.models, context.scheduler).await? })
}
