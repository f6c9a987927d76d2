//! The points in two or three coordinates of a feature space, with the input plane lifted along with them.
//!
//! In the `Hyperplane` layout the height is f(x) / ‖w‖, the signed distance from the separating hyperplane, and
//! the side axes are principal components orthogonal to w. All three are orthonormal directions of feature space,
//! so no distance between coordinates exceeds the true one.

use super::is_feature_pair_shown;
use super::mesh::{Domain, Mesh, Vertex, flatten_vertices};
use super::projection::project_onto_components;
use super::weight_norm::{Precision, WeightNormStatus, evaluate_scores, project_onto_weights};
use crate::Result;
use crate::error::LiftError;
use crate::scene::{Key, LiftMode, Scene};
use crate::views::Context;
use kernel_methods::gram::find_psd_violation;
use kernel_methods::numeric::{compute_range, max_abs};
use kernel_methods::{Dataset, DecisionFunction, Kernel, Matrix, Task};
use serde::Serialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SpaceLayout {
    /// Two principal components and f / ‖w‖.
    #[default]
    Hyperplane,
    /// One principal component and f / ‖w‖.
    Side,
    /// w·φ(x) / ‖w‖ and the regression target.
    Fit,
    /// Three principal components.
    Components,
    /// Two principal components.
    Pca,
    /// The input coordinates and f.
    Surface,
    /// The leading entries of the typed φ.
    Phi,
}

/// The model in the view's coordinates: normal · position − offset has the sign of f, or of a residual.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Hyperplane {
    pub normal: [f64; 3],
    pub offset: f64,
}

/// The class index on each side of the boundary. "The rest" has none.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SideClasses {
    pub negative: Option<usize>,
    pub positive: Option<usize>,
    /// The number of classes in the data set.
    pub count: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Space {
    pub layout: SpaceLayout,
    /// 2 or 3.
    pub axis_count: usize,
    /// Five numbers for each point, as for a vertex of `mesh`.
    pub points: Vec<f64>,
    /// Empty above two input features.
    pub mesh: Mesh,
    pub plane: Option<Hyperplane>,
    /// Whether the mesh is cut at a decision boundary. For regression it is cut at the middle of the targets.
    pub has_boundary: bool,
    pub classes: SideClasses,
    pub weight_norm: Option<f64>,
    pub weight_norm_status: Option<WeightNormStatus>,
    pub explained_variance_ratio: Option<f64>,
    /// The number of training points that the principal components are fitted to.
    pub landmark_count: usize,
    pub training_count: usize,
    /// The text of each entry of φ.
    pub entries: Vec<String>,
}

/// The data set's points followed by the mesh's vertices.
struct Samples {
    scaled_points: Matrix,
    /// The first two features, with the mesh's domain as the unit disc.
    inputs: Vec<[f64; 2]>,
    scores: Vec<f64>,
}

fn select_layout(scene: &Scene) -> SpaceLayout {
    match scene.get_keyword(Key::Lift) {
        LiftMode::Features if scene.is_regression() => SpaceLayout::Fit,
        LiftMode::Features => SpaceLayout::Side,
        LiftMode::Space => SpaceLayout::Hyperplane,
        LiftMode::Components => SpaceLayout::Components,
        LiftMode::Pca => SpaceLayout::Pca,
        LiftMode::Surface => SpaceLayout::Surface,
        LiftMode::Phi => SpaceLayout::Phi,
    }
}

pub async fn compute(context: Context<'_>) -> Result<Option<Space>> {
    if is_feature_pair_shown(context.scene) {
        return Ok(None);
    }
    let (dataset, decision, layout) =
        (context.model.dataset(), &context.model.decision, select_layout(context.scene));
    let (point_count, feature_count) = (dataset.point_count(), dataset.feature_count());
    if layout == SpaceLayout::Surface && feature_count > 2 {
        return Err(LiftError::SurfaceFeatureCount { feature_count }.into());
    }
    let domain = Domain::enclose(dataset.scaled_points());
    let has_mesh =
        feature_count <= 2 && !matches!(layout, SpaceLayout::Side | SpaceLayout::Fit | SpaceLayout::Pca);
    let mut coordinates = dataset.scaled_points().as_slice().to_vec();
    if has_mesh {
        coordinates.extend(domain.list_vertex_positions().as_slice());
    }
    let scaled_points = Matrix::new(feature_count, coordinates);
    let samples = Samples {
        inputs: scaled_points.iter_rows().map(|point| domain.normalize(point)).collect(),
        scores: if has_mesh {
            evaluate_scores(decision, &scaled_points, Precision::Double, context.scheduler).await?
        } else {
            Vec::new()
        },
        scaled_points,
    };

    let mut space = Space {
        layout,
        has_boundary: !dataset.targets().is_real(),
        classes: get_side_classes(context.model.submodel().task, dataset),
        training_count: dataset.training_indices().len(),
        ..Space::default()
    };
    let axes = match layout {
        SpaceLayout::Surface => space.fill_surface(dataset, &samples),
        SpaceLayout::Phi => space.fill_phi(&context, &samples)?,
        _ => space.fill_feature_space(&context, &samples).await?,
    };
    space.axis_count = axes.len();
    let (low, high) = compute_range(dataset.targets().to_values());
    let level = if space.has_boundary { 0.0 } else { low.midpoint(high) };
    let build_vertex = |(index, &input): (usize, &[f64; 2])| Vertex {
        input,
        lifted: [0, 1, 2].map(|axis| axes.get(axis).map_or(0.0, |values| values[index])),
        score: samples.scores.get(index).map_or(0.0, |score| score - level),
    };
    let mut vertices: Vec<Vertex> = samples.inputs.iter().enumerate().map(build_vertex).collect();
    if has_mesh {
        space.mesh = domain.build_mesh(vertices.split_off(point_count));
    }
    space.points = flatten_vertices(&vertices);
    if !space.points.iter().all(|value| value.is_finite()) {
        return Err(kernel_methods::Error::Overflow.into());
    }
    Ok(Some(space))
}

fn get_side_classes(task: Task, dataset: &Dataset) -> SideClasses {
    let (negative, positive) = match task {
        Task::Binary | Task::Regression => (Some(0), Some(1)),
        Task::OneVsRest(class) => (None, Some(class)),
        Task::OneVsOne(positive, negative) => (Some(negative), Some(positive)),
    };
    SideClasses { negative, positive, count: dataset.targets().class_count() }
}

/// Each method sets its layout's fields, and returns the coordinates of the samples along each axis.
impl Space {
    fn set_level_plane(&mut self, axis_count: usize) {
        let normal = [0, 1, 2].map(|axis| f64::from(axis + 1 == axis_count));
        self.plane = self.has_boundary.then_some(Hyperplane { normal, offset: 0.0 });
    }

    fn fill_surface(&mut self, dataset: &Dataset, samples: &Samples) -> Vec<Vec<f64>> {
        let mut heights = samples.scores.clone();
        if dataset.targets().is_real() {
            heights[..dataset.point_count()].copy_from_slice(&dataset.targets().to_values());
        }
        self.set_level_plane(dataset.feature_count() + 1);
        if dataset.feature_count() == 1 {
            let positions =
                samples.scaled_points.iter_column(0).map(|x| dataset.scaler().unscale_value(0, x));
            return vec![positions.collect(), heights];
        }
        let [first, second] = [0, 1].map(|axis| samples.inputs.iter().map(|input| input[axis]).collect());
        vec![first, second, heights]
    }

    fn fill_phi(&mut self, context: &Context<'_>, samples: &Samples) -> Result<Vec<Vec<f64>>> {
        if !context.scene.has(Key::Phi) {
            return Err(LiftError::PhiEntryCount { entry_count: 0 }.into());
        }
        let phi = context.scene.parse_feature_map(context.model.dataset())?;
        self.entries = phi.labels().to_vec();
        if self.entries.len() < 2 {
            return Err(LiftError::PhiEntryCount { entry_count: self.entries.len() }.into());
        }
        let mut axes = vec![Vec::new(); self.entries.len().min(3)];
        for (index, point) in samples.scaled_points.iter_rows().enumerate() {
            let features = phi.evaluate(point);
            if index < context.model.dataset().point_count()
                && !features[..axes.len()].iter().all(|value| value.is_finite())
            {
                return Err(LiftError::NonFinitePhi { point: point.to_vec() }.into());
            }
            axes.iter_mut().zip(features).for_each(|(values, feature)| values.push(feature));
        }
        self.plane = find_explicit_hyperplane(&context.model.decision).filter(|_| self.has_boundary);
        Ok(axes)
    }

    async fn fill_feature_space(
        &mut self,
        context: &Context<'_>,
        samples: &Samples,
    ) -> Result<Vec<Vec<f64>>> {
        let (dataset, decision, scheduler) =
            (context.model.dataset(), &context.model.decision, context.scheduler);
        let (kernel, points) = (decision.kernel(), &samples.scaled_points);
        if let Some(violation) = find_psd_violation(kernel, dataset)? {
            return Err(LiftError::NoFeatureSpace(violation).into());
        }
        let (component_count, has_heights) = match self.layout {
            SpaceLayout::Components => (3, false),
            SpaceLayout::Pca => (2, false),
            SpaceLayout::Hyperplane => (2, true),
            _ => (1, true),
        };
        let mut heights = Vec::new();
        if has_heights {
            match project_onto_weights(decision, points, scheduler).await? {
                Ok(projection) => {
                    (heights, self.weight_norm) = (projection.coordinates, Some(projection.weight_norm))
                }
                Err(status) => self.weight_norm_status = Some(status),
            }
        }
        if self.layout == SpaceLayout::Fit {
            let slope = self.weight_norm.unwrap_or(0.0);
            let plane = Hyperplane { normal: [-slope, 1.0, 0.0], offset: decision.bias() };
            self.plane = (self.weight_norm_status != Some(WeightNormStatus::Cancelled)).then_some(plane);
            heights.resize(points.row_count(), 0.0);
            return Ok(vec![heights, dataset.targets().to_values()]);
        }

        let mut components =
            project_onto_components(dataset, kernel, points, &heights, component_count, scheduler).await?;
        if self.layout == SpaceLayout::Hyperplane && dataset.feature_count() == 2 {
            components.align_with(&samples.inputs);
        }
        self.explained_variance_ratio = components.explained_variance_ratio;
        self.landmark_count = components.landmarks.len();
        let mut axes = components.coordinates;
        if let Some(weight_norm) = self.weight_norm {
            heights.iter_mut().for_each(|height| *height += decision.bias() / weight_norm);
            self.set_level_plane(component_count + 1);
        }
        if has_heights {
            heights.resize(points.row_count(), 0.0);
            axes.push(heights);
        }
        Ok(axes)
    }
}

/// w = Σᵢ alphaᵢ φ(xᵢ), if the kernel is a φ of at most three entries and w is not 0.
fn find_explicit_hyperplane(decision: &DecisionFunction) -> Option<Hyperplane> {
    let Kernel::FeatureMap(phi) = decision.kernel() else { return None };
    let mut normal = [0.0; 3];
    for (point, weight) in decision.iter_terms() {
        normal.iter_mut().zip(phi.evaluate(point)).for_each(|(sum, feature)| *sum += weight * feature);
    }
    (phi.labels().len() <= 3 && max_abs(&normal) > 0.0)
        .then_some(Hyperplane { normal, offset: -decision.bias() })
}
