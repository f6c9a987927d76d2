//! Where a model's input space meets the main plot.

use super::Model;
use crate::Result;
use crate::scene::{Key, Scene};
use kernel_methods::{Dataset, DecisionFunction, Scheduler};
use kernel_raster::{Plane, Point, Slice};
use std::sync::{Arc, Mutex, PoisonError};

/// The last plot space of one data set, which all its models share.
pub(super) type PlotSpaceCache = Arc<Mutex<Option<Arc<PlotSpace>>>>;

/// The map between the main plot and the input space.
pub(crate) struct PlotSpace {
    /// `None` for data of one or two features, which is plotted as it is.
    plane: Option<Plane>,
    /// Each point, in the plot's units.
    pub(crate) positions: Vec<Point>,
    pub(crate) features: Option<[usize; 2]>,
    pub(crate) variance_ratio: Option<f64>,
}

impl PlotSpace {
    async fn new(dataset: &Dataset, features: Option<[usize; 2]>, scheduler: &Scheduler) -> Result<Self> {
        if dataset.feature_count() <= 2 {
            return Ok(Self {
                plane: None,
                positions: list_positions(dataset),
                features,
                variance_ratio: None,
            });
        }
        let (plane, variance_ratio) = match features {
            Some(features) => (Plane::along_features(dataset, features), None),
            None => {
                let (plane, [first, second]) = Plane::fit_principal(dataset, scheduler).await?;
                (plane, Some(first + second))
            }
        };
        let positions = dataset.scaled_points().iter_rows().map(|point| plane.project(point)).collect();
        Ok(Self { plane: Some(plane), positions, features, variance_ratio })
    }

    /// `function` on the plot.
    pub(crate) fn restrict(&self, function: &DecisionFunction) -> Slice {
        self.plane.as_ref().map_or_else(|| Slice::new(function), |plane| Slice::on_plane(function, plane))
    }

    /// The point that the kernel receives for a position on the plot.
    pub(crate) fn to_scaled_point(&self, dataset: &Dataset, position: Point) -> Vec<f64> {
        self.plane
            .as_ref()
            .map_or_else(|| dataset.scaler().scale_point(&position), |plane| plane.embed(position))
    }
}

impl Model {
    /// The plot space for the scene's `plane`.
    pub(crate) async fn get_plot_space(
        &self,
        scene: &Scene,
        scheduler: &Scheduler,
    ) -> Result<Arc<PlotSpace>> {
        let features = scene.get_indices(Key::Plane).as_array().copied();
        let lock = || self.plot_space.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(space) = lock().clone().filter(|space| space.features == features) {
            return Ok(space);
        }
        let space = Arc::new(PlotSpace::new(self.dataset(), features, scheduler).await?);
        Ok(lock().insert(space).clone())
    }
}

/// Where data of one or two features is drawn. A 1-D point lies at the height of its target, or else of 0.
fn list_positions(dataset: &Dataset) -> Vec<Point> {
    let targets = dataset.targets();
    let get_position = |(index, row): (usize, &[f64])| match *row {
        [x] => [x, if targets.is_real() { targets.value(index) } else { 0.0 }],
        _ => [row[0], row[1]],
    };
    dataset.points().iter_rows().enumerate().map(get_position).collect()
}
