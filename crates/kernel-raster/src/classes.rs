//! The predicted class at each pixel, for models with more than two classes.

use crate::{Field, Grid, Line, Result, Slice, rasterize};
use kernel_methods::Scheduler;
use wide::f32x4;

/// A function whose sign decides between two classes.
///
/// A one-against-one model has one for each pair. For one-against-the-rest, use the difference of the two
/// classes' functions: the class with the largest f wins all its pairs.
#[derive(Clone)]
pub struct ClassPair {
    /// The classes that a negative and a positive value vote for. A value of 0 votes for the lower index.
    pub classes: [usize; 2],
    /// The function.
    pub slice: Slice,
}

/// The class with the most votes at each pixel. The lowest class wins a tie.
#[derive(Debug, Clone)]
pub struct ClassMap {
    /// Row by row from the top.
    classes: Vec<u8>,
    class_count: usize,
    /// The smallest |f| over the pairs, which locates a border between two pixels; NaN where an f is undefined.
    min_abs: Field,
}

/// Rasterizes each of `pairs` and counts their votes.
///
/// # Errors
/// If `grid` is invalid, or `scheduler` is cancelled.
///
/// # Panics
/// If a class index exceeds 255.
pub async fn rasterize_classes(pairs: &[ClassPair], grid: Grid, scheduler: &Scheduler) -> Result<ClassMap> {
    grid.validate(1)?;
    let class_count = pairs.iter().flat_map(|pair| pair.classes).max().unwrap_or(0) + 1;
    assert!(class_count <= 256, "class indices must be below 256, but one is {}", class_count - 1);
    let lowest_class = pairs.iter().flat_map(|pair| pair.classes).min().unwrap_or(0);
    let quad_count = grid.pixel_count().div_ceil(4);
    // Each `u32` holds the vote counts of four pixels, one in each byte.
    let mut votes = vec![vec![0u32; quad_count]; class_count];
    let mut min_abs = vec![f32x4::splat(f32::MAX); quad_count];
    for ClassPair { classes, slice } in pairs {
        let mut values = rasterize(slice, grid, scheduler).await?.values;
        values.resize(4 * quad_count, 0.0);
        let (lower, upper) = (classes[0].min(classes[1]), classes[0].max(classes[1]));
        let upper_sign = f32x4::splat(if upper == classes[1] { 1.0 } else { -1.0 });
        let Ok([lower_votes, upper_votes]) = votes.get_disjoint_mut([lower, upper]) else { continue };
        let counters = lower_votes.iter_mut().zip(upper_votes);
        for ((&quad, min), (lower_count, upper_count)) in
            values.as_chunks().0.iter().zip(&mut min_abs).zip(counters)
        {
            let value = f32x4::from_array(quad);
            // Spreads the four mask bits to the lowest bit of each byte.
            let increments =
                ((value * upper_sign).simd_gt(f32x4::ZERO).to_bitmask() * 0x0020_4081) & 0x0101_0101;
            (*upper_count, *lower_count) =
                (*upper_count + increments, *lower_count + (increments ^ 0x0101_0101));
            *min = (value.abs().simd_lt(*min) | value.is_nan()).select(value.abs(), *min);
        }
        scheduler.record_work(grid.pixel_count()).await?;
    }
    let values = bytemuck::cast_slice(&min_abs)[..grid.pixel_count()].to_vec();
    Ok(ClassMap {
        classes: find_winners(&votes, lowest_class, grid.pixel_count()),
        class_count,
        min_abs: Field { grid, values },
    })
}

fn find_winners(votes: &[Vec<u32>], lowest_class: usize, pixel_count: usize) -> Vec<u8> {
    let (mut winners, mut max_counts) = (vec![lowest_class as u8; pixel_count], vec![0; pixel_count]);
    for (class, counts) in votes.iter().enumerate() {
        let counts = counts.iter().flat_map(|counts| counts.to_le_bytes());
        for ((winner, max_count), count) in winners.iter_mut().zip(&mut max_counts).zip(counts) {
            if count > *max_count {
                (*winner, *max_count) = (class as u8, count);
            }
        }
    }
    winners
}

impl ClassMap {
    /// The class at each pixel, row by row from the top; `None` where a function is not finite.
    pub fn iter_classes(&self) -> impl Iterator<Item = Option<usize>> {
        self.classes
            .iter()
            .zip(&self.min_abs.values)
            .map(|(&class, value)| (!value.is_nan()).then_some(class.into()))
    }

    /// Non-premultiplied RGBA pixels. `colors` has an entry for each class, with red in the lowest byte.
    pub fn to_pixels(&self, colors: &[u32], opacity: f32) -> Vec<u32> {
        let alpha = ((255.0 * opacity).round() as u32) << 24;
        let to_pixel = |class: Option<usize>| colors.get(class?).map(|color| color & 0xFF_FFFF | alpha);
        self.iter_classes().map(|class| to_pixel(class).unwrap_or(0)).collect()
    }

    /// The borders between the classes, each traced once.
    pub fn trace_borders(&self) -> Vec<Line> {
        // The border between two classes belongs to the lower one.
        let trace_class = |class: usize| self.compute_signed_field(class, f32::NAN).trace_contour(0.0);
        (0..self.class_count - 1).flat_map(trace_class).collect()
    }

    /// Closed outlines of the region of `class`, for a nonzero fill rule.
    pub fn trace_class_region(&self, class: usize) -> Vec<Line> {
        self.compute_signed_field(class, -1.0).trace_region(|value| value)
    }

    /// Closed outlines of the region where a function is not finite.
    pub fn trace_undefined_region(&self) -> Vec<Line> {
        self.min_abs.trace_undefined_region()
    }

    /// `min_abs`, negated for classes above `class` and multiplied by `lower_factor` for those below it.
    fn compute_signed_field(&self, class: usize, lower_factor: f32) -> Field {
        let mut factors = [-1.0; 256];
        factors[..class].fill(lower_factor);
        factors[class] = 1.0;
        let to_signed = |(&value, &class): (&f32, &u8)| {
            factors[usize::from(class)] * if value == 0.0 { f32::MIN_POSITIVE } else { value }
        };
        Field {
            grid: self.min_abs.grid,
            values: self.min_abs.values.iter().zip(&self.classes).map(to_signed).collect(),
        }
    }
}
