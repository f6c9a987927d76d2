//! The colours behind the main plot, as pixels for the screen or as regions for a vector picture.

use super::surface::{Raster, Surface, compute_normalizing_scale};
use super::{Plot, VECTOR_BUDGET_NS};
use crate::Result;
use crate::scene::Key;
use crate::views::eigenfunctions::build_eigenfunction;
use kernel_methods::numeric::compute_range;
use kernel_methods::{DecisionFunction, Task};
use kernel_raster::{ClassMap, Field, Grid, Line, Shading, estimate_max_abs};
use serde::Serialize;

const CLASS_REGION_OPACITY: f32 = 0.22;
/// A grey that shows in both themes.
const OTHER_CLASSES_COLOR: u32 = 0x90_9090;
const MAX_REGRESSION_OPACITY: f32 = 0.6;

/// What the shading shows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ShadingKind {
    None,
    Decision,
    Classes,
    Similarity,
    Eigenfunction,
}

/// The values at the two ends of a diverging colour scale.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ColorScale {
    pub low: f64,
    pub high: f64,
    pub max_opacity: f32,
}

/// One translucent region of a vector picture.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Band {
    /// The class whose colour it has; `None` for all the classes but one.
    pub class_index: Option<usize>,
    pub opacity: f32,
    pub outlines: Vec<Line>,
}

pub(super) enum Shade {
    Function {
        kind: ShadingKind,
        field: Field,
        shading: Shading,
        color_scale: ColorScale,
        /// The classes whose colours negative and positive values have; `None` stands for all the others.
        classes: [Option<usize>; 2],
    },
    Classes(ClassMap),
    None,
}

impl Plot<'_> {
    /// The shading that the scene asks for. `raster` is the model's own, on `grid`.
    pub(super) async fn select_shade(&self, raster: Raster, grid: Grid) -> Result<Shade> {
        if let Some((kind, function)) = self.find_substitute()? {
            // However tiny or huge the function is, it is normalized so that it shows.
            let slice = self.space.restrict(&function);
            let scale = compute_normalizing_scale(estimate_max_abs(&slice, grid));
            let field = kernel_raster::rasterize(&slice.multiply(scale), grid, self.scheduler).await?;
            return Ok(Shade::by_sign(kind, field, scale, Task::Binary));
        }
        let dataset = self.model.dataset();
        Ok(match (raster, self.get_submodel().map_or(Task::Binary, |submodel| submodel.task)) {
            (Raster::Classes(map), _) => Shade::Classes(map),
            (_, Task::Regression) if self.is_graph() => Shade::None,
            (Raster::Function { field, scale }, Task::Regression) if dataset.point_count() > 0 => {
                Shade::by_target(field, scale, compute_range(dataset.targets().to_values()))
            }
            (Raster::Function { field, scale }, task) => {
                Shade::by_sign(ShadingKind::Decision, field, scale, task)
            }
        })
    }

    /// The eigenfunction or the similarity K(xᵢ, ·) that replaces f in the shading.
    fn find_substitute(&self) -> Result<Option<(ShadingKind, DecisionFunction)>> {
        let (dataset, kernel) = (self.model.dataset(), self.model.decisions()[0].kernel());
        if let Some(&index) = self.scene.get_indices(Key::Eigenfunction).first()
            && let Some(function) = build_eigenfunction(dataset, kernel, index)?
        {
            return Ok(Some((ShadingKind::Eigenfunction, function)));
        }
        Ok(self.scene.get_indices(Key::Similar).first().map(|&index| {
            let sign = if self.model.submodels()[0].task == Task::Binary {
                dataset.targets().value(index)
            } else {
                1.0
            };
            (ShadingKind::Similarity, self.build_term(dataset.scaled_points().row(index), sign))
        }))
    }

    /// The shading as regions.
    pub(super) async fn trace_bands(&self, surface: &Surface) -> Result<Vec<Band>> {
        let grid = surface.fit_grid(self.get_raster_grid(), VECTOR_BUDGET_NS);
        let raster = surface.rasterize(grid, self.scheduler).await?;
        Ok(match self.select_shade(raster, grid).await? {
            Shade::Function { field, shading, classes, .. } => {
                let to_band = |kernel_raster::Band { is_positive, opacity, outlines }| Band {
                    class_index: classes[usize::from(is_positive)],
                    opacity,
                    outlines,
                };
                field.trace_bands(shading).into_iter().map(to_band).collect()
            }
            Shade::Classes(map) => {
                let trace_class = |class| Band {
                    class_index: Some(class),
                    opacity: CLASS_REGION_OPACITY,
                    outlines: map.trace_class_region(class),
                };
                (0..self.model.dataset().targets().class_count()).map(trace_class).collect()
            }
            Shade::None => Vec::new(),
        })
    }
}

impl Shade {
    /// `field` holds `scale × f`.
    fn by_sign(kind: ShadingKind, field: Field, scale: f64, task: Task) -> Self {
        let shading = field.choose_shading();
        let high = f64::from(shading.max_abs) / scale;
        let color_scale = ColorScale { low: -high, high, max_opacity: shading.max_opacity };
        Self::Function { kind, field, shading, color_scale, classes: get_task_classes(task) }
    }

    /// A linear scale over the targets' range, which the points' colours share.
    fn by_target(mut field: Field, scale: f64, (low, high): (f64, f64)) -> Self {
        let (middle, radius) = (low.midpoint(high), if high > low { (high - low) / 2.0 } else { 1.0 });
        let (offset, factor) = ((middle * scale) as f32, (1.0 / (radius * scale)) as f32);
        field.values.iter_mut().for_each(|value| *value = (*value - offset) * factor);
        let max_opacity = MAX_REGRESSION_OPACITY;
        Self::Function {
            kind: ShadingKind::Decision,
            field,
            shading: Shading { max_abs: 1.0, min_opacity: 0.0, max_opacity, is_linear: true },
            color_scale: ColorScale { low: middle - radius, high: middle + radius, max_opacity },
            classes: get_task_classes(Task::Regression),
        }
    }

    /// What it shows, its RGBA pixels, and their colour scale. `colors` has an entry for each class.
    pub(super) fn into_pixels(self, colors: &[u32]) -> (ShadingKind, Vec<u32>, Option<ColorScale>) {
        match self {
            Self::Function { kind, field, shading, color_scale, classes } => {
                let colors = classes
                    .map(|class| *class.and_then(|class| colors.get(class)).unwrap_or(&OTHER_CLASSES_COLOR));
                (kind, field.into_pixels(shading, colors), Some(color_scale))
            }
            Self::Classes(map) => (ShadingKind::Classes, map.to_pixels(colors, CLASS_REGION_OPACITY), None),
            Self::None => (ShadingKind::None, vec![0], None),
        }
    }
}

/// The negative and the positive class of `task`; `None` stands for all the other classes.
fn get_task_classes(task: Task) -> [Option<usize>; 2] {
    match task {
        Task::Binary | Task::Regression => [Some(0), Some(1)],
        Task::OneVsRest(positive) => [None, Some(positive)],
        Task::OneVsOne(positive, negative) => [Some(negative), Some(positive)],
    }
}
