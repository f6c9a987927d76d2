//! The rectangle to rasterize, and its division into pixels.

use crate::{Error, Point, Result};

/// The largest width or height of a grid, in pixels.
pub const MAX_SIDE: usize = 4096;
/// The largest absolute coordinate of an edge.
pub const MAX_COORDINATE: f64 = 1e15;

/// An axis-aligned rectangle in plot coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bounds {
    /// The smallest x.
    pub left: f64,
    /// The largest x.
    pub right: f64,
    /// The smallest y.
    pub bottom: f64,
    /// The largest y.
    pub top: f64,
}

impl Bounds {
    /// Whether `point` is inside the rectangle or on its edge.
    pub fn contains(&self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..=self.top).contains(&y)
    }
}

/// A rectangle divided into pixels. Row 0 is at the top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    /// The outer edges of the pixels.
    pub bounds: Bounds,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Grid {
    /// The x coordinate of `column`. Integers are pixel centres.
    pub fn column_to_x(&self, column: f64) -> f64 {
        self.bounds.left + (column + 0.5) * (self.bounds.right - self.bounds.left) / self.width as f64
    }

    /// The y coordinate of `row`. Integers are pixel centres.
    pub fn row_to_y(&self, row: f64) -> f64 {
        self.bounds.top - (row + 0.5) * (self.bounds.top - self.bounds.bottom) / self.height as f64
    }

    /// `width × height`.
    pub fn pixel_count(&self) -> usize {
        self.width * self.height
    }

    /// The pixel centres, row by row from the top.
    pub fn iter_centers(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |row| {
            (0..self.width).map(move |column| [self.column_to_x(column as f64), self.row_to_y(row as f64)])
        })
    }

    /// Checks the size, and the edges of the first `axis_count` axes.
    pub(crate) fn validate(&self, axis_count: usize) -> Result<()> {
        for (name, value) in [("width", self.width), ("height", self.height)] {
            if !(1..=MAX_SIDE).contains(&value) {
                return Err(Error::InvalidSize { name, value });
            }
        }
        let Bounds { left, right, bottom, top } = self.bounds;
        let axes = [(["left", "right"], [left, right]), (["bottom", "top"], [bottom, top])];
        for (names, values) in axes.into_iter().take(axis_count) {
            for (name, value) in names.into_iter().zip(values) {
                if !(-MAX_COORDINATE..=MAX_COORDINATE).contains(&value) {
                    return Err(Error::InvalidEdge { name, value });
                }
            }
            if values[0] >= values[1] {
                return Err(Error::EmptyRange { names, values });
            }
        }
        Ok(())
    }
}
