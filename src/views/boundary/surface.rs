//! What the main plot rasterizes: one function, or the classes that several functions predict.

use crate::Result;
use crate::model::PlotSpace;
use crate::scene::{Key, Scene};
use kernel_methods::{DecisionFunction, Model, Scheduler, Task};
use kernel_raster::{ClassMap, ClassPair, Field, Grid, Line, Slice};
use kernel_raster::{estimate_max_abs, fit_grid_to_budget, rasterize, rasterize_classes};

/// A function with larger values is scaled down, so that its field does not saturate `f32`.
const MAX_FIELD_MAGNITUDE: f64 = 1e30;

#[expect(clippy::large_enum_variant, reason = "there is one for each picture")]
pub(super) enum Surface {
    Function(Slice),
    Classes(Vec<ClassPair>),
}

pub(super) enum Raster {
    /// The field of `scale × f`.
    Function {
        field: Field,
        scale: f64,
    },
    Classes(ClassMap),
}

impl Surface {
    /// The binary model at `submodel`, or without one the whole of `model`.
    pub(super) fn from_model(model: &Model, submodel: Option<usize>, space: &PlotSpace) -> Result<Self> {
        let (submodels, decisions) = (model.submodels(), model.decisions());
        let make_pair =
            |classes, function: &DecisionFunction| ClassPair { classes, slice: space.restrict(function) };
        if let Some(index) = submodel {
            return Ok(Self::Function(space.restrict(&decisions[index])));
        }
        let mut pairs = Vec::new();
        for (index, first) in submodels.iter().enumerate() {
            match first.task {
                Task::OneVsOne(positive, negative) => {
                    pairs.push(make_pair([negative, positive], &decisions[index]))
                }
                Task::OneVsRest(class) if submodels.len() == 1 => {
                    pairs.push(make_pair([class; 2], &decisions[index]))
                }
                Task::OneVsRest(positive) => {
                    for second in &submodels[..index] {
                        let Task::OneVsRest(negative) = second.task else { continue };
                        let alpha: Vec<f64> =
                            first.alpha.iter().zip(&second.alpha).map(|(a, b)| a - b).collect();
                        let (kernel, bias) = (decisions[index].kernel(), first.bias - second.bias);
                        let difference = DecisionFunction::from_alpha(kernel, model.dataset(), &alpha, bias)?;
                        pairs.push(make_pair([negative, positive], &difference));
                    }
                }
                Task::Binary | Task::Regression => {}
            }
        }
        Ok(Self::Classes(pairs))
    }

    /// `grid`, at a resolution that takes about `budget_ns`.
    pub(super) fn fit_grid(&self, grid: Grid, budget_ns: f64) -> Grid {
        let pairs = match self {
            Self::Function(slice) => return fit_grid_to_budget(slice, grid, budget_ns),
            Self::Classes(pairs) => pairs,
        };
        // Besides its nodes, each pair costs about 2 ns for each pixel.
        let pair_budget_ns = budget_ns / pairs.len() as f64;
        let factor = (pair_budget_ns / (2.0 * grid.pixel_count() as f64)).sqrt().min(1.0);
        let [width, height] =
            [grid.width, grid.height].map(|side| ((side as f64 * factor) as usize).max(side.min(24)));
        fit_grid_to_budget(&pairs[pairs.len() / 2].slice, Grid { width, height, ..grid }, pair_budget_ns)
    }

    pub(super) async fn rasterize(&self, grid: Grid, scheduler: &Scheduler) -> Result<Raster> {
        Ok(match self {
            Self::Classes(pairs) => Raster::Classes(rasterize_classes(pairs, grid, scheduler).await?),
            Self::Function(slice) => {
                let max_abs = estimate_max_abs(slice, grid);
                if max_abs <= MAX_FIELD_MAGNITUDE {
                    return Ok(Raster::Function {
                        field: rasterize(slice, grid, scheduler).await?,
                        scale: 1.0,
                    });
                }
                let scale = compute_normalizing_scale(max_abs / MAX_FIELD_MAGNITUDE);
                Raster::Function { field: rasterize(&slice.multiply(scale), grid, scheduler).await?, scale }
            }
        })
    }
}

impl Raster {
    /// Where the prediction changes.
    pub(super) fn trace_boundary(&self) -> Vec<Line> {
        match self {
            Self::Function { field, .. } => field.trace_contour(0.0),
            Self::Classes(map) => map.trace_borders(),
        }
    }

    /// Where f equals `level`.
    pub(super) fn trace_level(&self, level: f64) -> Vec<Line> {
        match self {
            Self::Function { field, scale } => field.trace_contour((level * scale) as f32),
            Self::Classes(_) => Vec::new(),
        }
    }

    pub(super) fn trace_undefined_region(&self) -> Vec<Line> {
        match self {
            Self::Function { field, .. } => field.trace_undefined_region(),
            Self::Classes(map) => map.trace_undefined_region(),
        }
    }
}

/// The index of the one binary model or regression that is drawn; `None` where all the classes are.
pub(super) fn select_submodel(scene: &Scene, model: &Model) -> Option<usize> {
    match model.submodels()[0].task {
        Task::Binary | Task::Regression => Some(0),
        Task::OneVsRest(_) | Task::OneVsOne(..) => {
            scene.has(Key::Submodel).then(|| scene.get_submodel_index(model.submodels().len()))
        }
    }
}

/// A factor that brings `magnitude` near 1. It is a power of two, so that it rounds no weight.
pub(super) fn compute_normalizing_scale(magnitude: f64) -> f64 {
    if magnitude > 1e-300 { libm::ldexp(1.0, -libm::frexp(magnitude).1) } else { 1.0 }
}
