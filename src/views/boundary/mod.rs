//! The main plot: f in colour, the lines where it is zero, and what accompanies them.

mod contours;
mod graph;
mod overlay;
mod reading;
mod shading;
mod surface;
mod terms;

pub use reading::Reading;
pub use shading::Band;

use super::frame::{select_frame, stretch_frame};
use super::{Context, View};
use crate::Result;
use crate::model::PlotSpace;
use crate::scene::{Key, LearnerName, Scene};
use contours::{LevelContour, MarginWidth};
use kernel_methods::learner::Posterior;
use kernel_methods::{DecisionFunction, Kernel, Model, Scheduler, Submodel};
use kernel_raster::{Bounds, Grid, Line};
pub(super) use overlay::PinnedCache;
use overlay::{Overlays, Pinned};
use serde::Serialize;
use shading::{ColorScale, ShadingKind};
use surface::{Surface, select_submodel};
use terms::TermShape;

/// A picture that would take longer than this would miss its frame, so a preview comes first.
const FRAME_BUDGET_NS: f64 = 20e6;
/// The work for a preview, and for a line that only accompanies the model's.
const PREVIEW_BUDGET_NS: f64 = 5e6;
/// The work beyond which even the final picture has fewer pixels than the screen.
const FINAL_BUDGET_NS: f64 = 3e9;
/// The same for a Gaussian process's variance, which is smooth.
const VARIANCE_BUDGET_NS: f64 = 60e6;
const VECTOR_BUDGET_NS: f64 = 1e9;

/// Every line is in the plot's units, and every region is a list of outlines for a nonzero fill rule.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Boundary {
    /// For 1-D data, the vertical range is that of f or of the targets.
    pub bounds: Bounds,
    /// The size of `pixels`, which is less than was requested in a preview and for 1-D data.
    pub size: [usize; 2],
    #[serde(skip)]
    pub pixels: Vec<u32>,
    pub shading: ShadingKind,
    pub color_scale: Option<ColorScale>,
    /// Whether f is an affine function.
    pub is_linear: bool,
    /// The number of points outside `bounds`.
    pub outside_count: usize,
    /// Where the predicted class changes.
    pub zero: Vec<Line>,
    /// For an SVM, where f = ±1. For SVR in 1-D, the edges of `tube`.
    pub margins: Vec<Line>,
    pub margin_width: Option<MarginWidth>,
    /// For a regression on two or more features.
    pub levels: Vec<LevelContour>,
    /// Where f is not finite.
    pub undefined_region: Vec<Line>,
    /// For a Gaussian process: in 1-D its band, and else where its sign is uncertain.
    pub uncertain_region: Vec<Line>,
    /// In 1-D, the graph of f.
    pub curve: Vec<Line>,
    /// In 1-D, the graph of each class's f, where the largest wins.
    pub class_curves: Vec<Vec<Line>>,
    /// In 1-D, the region within ε of an SVR's f.
    pub tube: Vec<Line>,
    /// In 1-D, functions drawn from a Gaussian process.
    pub samples: Vec<Line>,
    pub terms: Vec<TermShape>,
    pub pinned: Option<Pinned>,
    /// The boundary, or in 1-D the graph, before the visit at `step`, if that visit changed it.
    pub previous: Vec<Line>,
}

/// A model on a grid.
struct Plot<'a> {
    scene: &'a Scene,
    model: &'a Model,
    space: &'a PlotSpace,
    grid: Grid,
    scheduler: &'a Scheduler,
}

pub async fn compute(context: Context<'_>) -> Result<Boundary> {
    let Context { scene, model, request, cache, scheduler, preview } = context;
    let overlays = Overlays::fit(scene, model, cache, scheduler).await?;
    let space = model.get_plot_space(scene, scheduler).await?;
    let plot = Plot::new(scene, &model.fitted, &space, request.size, scheduler);
    let surface = plot.build_surface(plot.model)?;
    let grid = plot.get_raster_grid();

    let frame_grid = surface.fit_grid(grid, FRAME_BUDGET_NS);
    let [preview_side, final_side] =
        [PREVIEW_BUDGET_NS, VARIANCE_BUDGET_NS].map(|budget_ns| plot.select_variance_side(budget_ns));
    if frame_grid != grid || preview_side != final_side {
        let preview_grid = if frame_grid == grid { grid } else { surface.fit_grid(grid, PREVIEW_BUDGET_NS) };
        preview(View::Boundary(
            plot.render(&surface, preview_grid, preview_side, &overlays, &request.colors).await?,
        ));
        scheduler.yield_now().await?;
    }
    let final_grid = if frame_grid == grid { grid } else { surface.fit_grid(grid, FINAL_BUDGET_NS) };
    plot.render(&surface, final_grid, final_side, &overlays, &request.colors).await
}

/// The shading of a plot of `size` pixels, as regions for a vector picture.
pub fn trace_bands(scene: &Scene, model: &crate::Model, size: [usize; 2]) -> Result<Vec<Band>> {
    Scheduler::block_on(async |scheduler| {
        let space = model.get_plot_space(scene, scheduler).await?;
        let plot = Plot::new(scene, &model.fitted, &space, size, scheduler);
        plot.trace_bands(&plot.build_surface(plot.model)?).await
    })
}

impl<'a> Plot<'a> {
    fn new(
        scene: &'a Scene,
        model: &'a Model,
        space: &'a PlotSpace,
        size: [usize; 2],
        scheduler: &'a Scheduler,
    ) -> Self {
        let dataset = model.dataset();
        let is_graph = dataset.feature_count() == 1;
        // A plot that is not square shows more along its longer side, so that shapes keep their proportions.
        let factors = size.map(|side| if is_graph { 1.0 } else { side as f64 / size[0].min(size[1]) as f64 });
        let grid = stretch_frame(select_frame(scene, dataset, &space.positions), factors, size);
        let mut plot = Self { scene, model, space, grid, scheduler };
        let vertical_range = match dataset.targets().is_real() {
            _ if !is_graph => None,
            true => plot.fit_prior_range().filter(|_| !scene.has(Key::Zoom)),
            false => Some(plot.fit_function_range()),
        };
        if let Some(range) = vertical_range {
            [plot.grid.bounds.bottom, plot.grid.bounds.top] = range;
        }
        plot
    }

    fn is_graph(&self) -> bool {
        self.model.dataset().feature_count() == 1
    }

    fn has_learner(&self, learner: LearnerName) -> bool {
        self.scene.get_learner() == learner
    }

    fn get_submodel(&self) -> Option<&'a Submodel> {
        select_submodel(self.scene, self.model).map(|index| &self.model.submodels()[index])
    }

    /// The one function that is drawn; `None` where all the classes are.
    fn get_function(&self) -> Option<&'a DecisionFunction> {
        select_submodel(self.scene, self.model).map(|index| &self.model.decisions()[index])
    }

    fn get_posterior(&self) -> Option<&'a Posterior> {
        self.get_submodel()?.posterior.as_deref()
    }

    fn build_surface(&self, model: &Model) -> Result<Surface> {
        Surface::from_model(model, select_submodel(self.scene, model), self.space)
    }

    /// A 1-D function needs two rows, which is the fewest that have a contour.
    fn get_raster_grid(&self) -> Grid {
        Grid { height: if self.is_graph() { 2 } else { self.grid.height }, ..self.grid }
    }

    async fn render(
        &self,
        surface: &Surface,
        grid: Grid,
        variance_side: Option<usize>,
        overlays: &Overlays,
        colors: &[u32],
    ) -> Result<Boundary> {
        let raster = surface.rasterize(grid, self.scheduler).await?;
        let (bounds, is_regression) = (self.grid.bounds, self.model.dataset().targets().is_real());
        let is_svm = self.has_learner(LearnerName::Svm);
        let zero = if is_regression { Vec::new() } else { raster.trace_boundary() };
        let margins =
            if is_svm { [-1.0, 1.0].map(|level| raster.trace_level(level)).concat() } else { Vec::new() };
        let levels = if is_regression && !self.is_graph() { self.trace_levels(&raster) } else { Vec::new() };
        let undefined_region = raster.trace_undefined_region();
        let (shading, pixels, color_scale) = self.select_shade(raster, grid).await?.into_pixels(colors);
        let mut view = Boundary {
            bounds,
            size: if shading == ShadingKind::None { [1, 1] } else { [grid.width, grid.height] },
            pixels,
            shading,
            color_scale,
            is_linear: matches!(self.model.decisions()[0].kernel(), Kernel::Polynomial(kernel) if kernel.degree == 1),
            outside_count: self
                .space
                .positions
                .iter()
                .filter(|&&position| !bounds.contains(position))
                .count(),
            zero: self.extend_if_vertical(zero),
            margins: self.extend_if_vertical(margins),
            margin_width: if is_svm { self.measure_margin() } else { None },
            levels,
            undefined_region,
            uncertain_region: self.trace_uncertain_region(variance_side).await?,
            curve: Vec::new(),
            class_curves: Vec::new(),
            tube: Vec::new(),
            samples: Vec::new(),
            terms: self.trace_terms().await?,
            pinned: self.trace_pinned(overlays).await?,
            previous: self.trace_previous(overlays).await?,
        };
        if self.is_graph() {
            self.add_graphs(&mut view).await?;
        }
        Ok(view)
    }
}
