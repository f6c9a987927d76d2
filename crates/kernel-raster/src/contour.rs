//! Level sets of a field, by marching squares.

use crate::field::NEGLIGIBLE;
use crate::{Bounds, Field, Grid, Point};
use kernel_methods::numeric::{argsort, fast_max};
use wide::f32x16;

/// The vertices of a polyline in plot coordinates, as x, y, x, y, …
pub type Line = Vec<f64>;

/// How far a polyline may move when it is simplified.
const SIMPLIFY_TOLERANCE_PX: f64 = 0.08;
/// The same between two pixels that hold only a sign, where the crossing is known to about a pixel.
const SIGN_ONLY_TOLERANCE_PX: f64 = 0.9;

#[derive(Clone, Copy)]
struct Vertex {
    /// Identifies the edge between two pixels that the vertex lies on.
    edge_id: usize,
    /// The column and row.
    position: Point,
    tolerance: f64,
}

/// The part of a contour in one square. Higher values lie on the same side of every segment.
type Segment = [Vertex; 2];

impl Field {
    /// The polylines along which the field crosses `level`. They stop where the field is NaN.
    pub fn trace_contour(&self, level: f32) -> Vec<Line> {
        let to_plot = |[column, row]: Point| [self.grid.column_to_x(column), self.grid.row_to_y(row)];
        let polylines = join_segments(&self.find_segments(level));
        polylines
            .iter()
            .map(|polyline| simplify_polyline(polyline).into_iter().flat_map(to_plot).collect())
            .collect()
    }

    /// Closed outlines of the region where `transform(value)` is positive, for a nonzero fill rule.
    pub fn trace_region(&self, transform: impl Fn(f32) -> f32) -> Vec<Line> {
        let Grid { width, height, .. } = self.grid;
        // Two pixels of padding: the inner repeats the edge, and the outer closes every outline.
        let bounds = Bounds {
            left: self.grid.column_to_x(-2.5),
            right: self.grid.column_to_x(width as f64 + 1.5),
            bottom: self.grid.row_to_y(height as f64 + 1.5),
            top: self.grid.row_to_y(-2.5),
        };
        let grid = Grid { bounds, width: width + 4, height: height + 4 };
        let mut values = vec![-1.0; grid.pixel_count()];
        for row in 1..grid.height - 1 {
            let source = &self.values[(row.clamp(2, height + 1) - 2) * width..];
            for column in 1..grid.width - 1 {
                let value = transform(source[column.clamp(2, width + 1) - 2]);
                values[row * grid.width + column] =
                    if value.abs() > 0.0 { value } else { -f32::MIN_POSITIVE };
            }
        }
        Self { grid, values }.trace_contour(0.0)
    }

    /// Closed outlines of the region where the function is not finite.
    pub fn trace_undefined_region(&self) -> Vec<Line> {
        match self.find_undefined_point() {
            Some(_) => self.trace_region(|value| if value.is_nan() { f32::MIN_POSITIVE } else { 0.0 }),
            None => Vec::new(),
        }
    }

    fn find_segments(&self, level: f32) -> Vec<Segment> {
        let (width, mut segments) = (self.grid.width, Vec::new());
        let mut masks = self.values.chunks(width).map(|row| compute_below_mask(row, level));
        let mut upper_mask = masks.next().unwrap_or_default();
        for (row, lower_mask) in masks.enumerate() {
            for (word, (upper, lower)) in upper_mask.iter().zip(&lower_mask).enumerate() {
                let mut crossed = ((upper ^ lower) | (upper ^ upper >> 1) | (lower ^ lower >> 1)) as u32;
                while crossed != 0 {
                    let column = 32 * word + crossed.trailing_zeros() as usize;
                    crossed &= crossed - 1;
                    if column + 1 < width {
                        self.push_segments(column, row, level, &mut segments);
                    }
                }
            }
            upper_mask = lower_mask;
        }
        segments
    }

    /// Pushes the segments of the square whose top left corner is the pixel at `column` and `row`.
    fn push_segments(&self, column: usize, row: usize, level: f32, segments: &mut Vec<Segment>) {
        let corners = [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
        let get_index = |corner: usize| corners[corner % 4][1] * self.grid.width + corners[corner % 4][0];
        let get_height = |corner: usize| f64::from(self.values[get_index(corner)]) - f64::from(level);
        let height_sum: f64 = (0..4).map(get_height).sum();
        if height_sum.is_nan()
            || level == 0.0 && corners.iter().any(|&[column, row]| self.is_tie(column, row))
        {
            return;
        }
        let find_crossing = |edge: usize| {
            let (start, end) = (corners[edge % 4], corners[(edge + 1) % 4]);
            let difference = get_height(edge) - get_height(edge + 1);
            let fraction = get_height(edge) / difference;
            Vertex {
                edge_id: 2 * get_index(edge).min(get_index(edge + 1)) + edge % 2,
                position: [0, 1]
                    .map(|axis| start[axis] as f64 + fraction * (end[axis] as f64 - start[axis] as f64)),
                tolerance: if difference.abs() < NEGLIGIBLE {
                    SIGN_ONLY_TOLERANCE_PX
                } else {
                    SIMPLIFY_TOLERANCE_PX
                },
            }
        };
        let is_crossed = |edge: &usize| (get_height(*edge) < 0.0) != (get_height(edge + 1) < 0.0);
        // At a saddle, the mean of the corners decides which two of them are connected.
        let direction = if height_sum < 0.0 { 1 } else { 3 };
        for start in (0..4).filter(is_crossed).filter(|&edge| get_height(edge) < 0.0) {
            if let Some(end) = (1..4).map(|k| start + k * direction).find(is_crossed) {
                segments.push([find_crossing(start), find_crossing(end)]);
            }
        }
    }

    /// A 0 between a positive and a negative pixel lies on the boundary. Any other 0 is a tie, with no sign.
    fn is_tie(&self, column: usize, row: usize) -> bool {
        let Grid { width, height, .. } = self.grid;
        let get_value = |column: usize, row: usize| {
            f64::from(self.values[row.min(height - 1) * width + column.min(width - 1)])
        };
        get_value(column, row) == 0.0
            && get_value(column.saturating_sub(1), row) * get_value(column + 1, row) >= 0.0
            && get_value(column, row.saturating_sub(1)) * get_value(column, row + 1) >= 0.0
    }
}

/// One bit for each value below `level`, 32 to a word. Bit 32 repeats the first bit of the next word.
fn compute_below_mask(row: &[f32], level: f32) -> Vec<u64> {
    let levels = f32x16::splat(level);
    let mut words = vec![0; row.len() / 32 + 1];
    let (whole_words, remainder) = row.split_at(row.len() / 32 * 32);
    let halves: &[[[f32; 16]; 2]] = bytemuck::cast_slice(whole_words);
    for (word, [low, high]) in words.iter_mut().zip(halves) {
        let compare = |half: &[f32; 16]| f32x16::from_array(*half).simd_lt(levels).to_bitmask();
        *word = u64::from(compare(low) | compare(high) << 16);
    }
    for (index, &value) in remainder.iter().enumerate() {
        words[row.len() / 32] |= u64::from(value < level) << index;
    }
    (1..words.len()).for_each(|index| words[index - 1] |= (words[index] & 1) << 32);
    words
}

/// Chains the segments that share an edge into polylines.
fn join_segments(segments: &[Segment]) -> Vec<Vec<Vertex>> {
    let order = argsort(&segments.iter().map(|[start, _]| start.edge_id as f64).collect::<Vec<_>>());
    let segments: Vec<&Segment> = order.into_iter().map(|index| &segments[index]).collect();
    let find_successor =
        |[_, end]: &&Segment| segments.binary_search_by_key(&end.edge_id, |[start, _]| start.edge_id).ok();
    let successors: Vec<Option<usize>> = segments.iter().map(find_successor).collect();
    let mut has_predecessor = vec![false; segments.len()];
    successors.iter().flatten().for_each(|&index| has_predecessor[index] = true);

    // Open polylines must start at their first segment. The segments that remain form loops.
    let (mut polylines, mut is_visited) = (Vec::new(), vec![false; segments.len()]);
    for start in (0..segments.len()).filter(|&index| !has_predecessor[index]).chain(0..segments.len()) {
        if is_visited[start] {
            continue;
        }
        let (polyline, mut current) = (polylines.push_mut(vec![segments[start][0]]), Some(start));
        while let Some(index) = current.filter(|&index| !is_visited[index]) {
            is_visited[index] = true;
            polyline.push(segments[index][1]);
            current = successors[index];
        }
    }
    polylines
}

/// Ramer–Douglas–Peucker simplification, with a tolerance for each vertex.
fn simplify_polyline(polyline: &[Vertex]) -> Vec<Point> {
    let (mut simplified, mut spans) = (vec![polyline[0].position], vec![(0, polyline.len() - 1)]);
    while let Some((first, last)) = spans.pop() {
        let ([x, y], [end_x, end_y]) = (polyline[first].position, polyline[last].position);
        let (dx, dy) = (end_x - x, end_y - y);
        let (mut split_index, mut max_ratio) = (None, 1.0);
        for (index, &Vertex { position: [px, py], tolerance, .. }) in
            polyline.iter().enumerate().take(last).skip(first + 1)
        {
            let fraction = ((px - x) * dx + (py - y) * dy) / (dx * dx + dy * dy + 1e-12);
            let fraction = -fast_max(-fast_max(fraction, 0.0), -1.0);
            let ratio = ((px - x - fraction * dx).powi(2) + (py - y - fraction * dy).powi(2))
                / (tolerance * tolerance);
            if ratio > max_ratio {
                (split_index, max_ratio) = (Some(index), ratio);
            }
        }
        match split_index {
            Some(index) => spans.extend([(index, last), (first, index)]),
            None => simplified.push(polyline[last].position),
        }
    }
    simplified
}
