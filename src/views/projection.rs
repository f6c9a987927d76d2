//! The points on the main plot's plane, above two features.

use super::Context;
use crate::Result;
use serde::Serialize;

/// Empty for data of one or two features.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Projection {
    /// The two plot coordinates of each point in turn.
    pub coordinates: Vec<f64>,
    /// The plane's features, unless it is that of the principal components.
    pub features: Option<[usize; 2]>,
    /// The fraction of the variance that the principal components hold.
    pub variance_ratio: Option<f64>,
}

pub async fn compute(context: Context<'_>) -> Result<Projection> {
    let space = context.model.get_plot_space(context.scene, context.scheduler).await?;
    let coordinates = if context.model.dataset().feature_count() > 2 {
        space.positions.as_flattened().to_vec()
    } else {
        Vec::new()
    };
    Ok(Projection { coordinates, features: space.features, variance_ratio: space.variance_ratio })
}
