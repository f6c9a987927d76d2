//! A disc of the input plane (or an interval of the input line), as a mesh for the 3-D lift.

use kernel_methods::Matrix;
use kernel_methods::numeric::compute_range;
use serde::Serialize;
use std::f64::consts::TAU;

const RING_COUNT: usize = 20;
const SPOKE_COUNT: usize = 60;
const INTERVAL_VERTEX_COUNT: usize = 161;

#[derive(Clone, Copy)]
pub struct Vertex {
    /// The position in the input plane, with the mesh's domain as the unit disc.
    pub input: [f64; 2],
    pub lifted: [f64; 3],
    /// Positive on one side of the boundary, and not on the other.
    pub score: f64,
}

impl Vertex {
    /// The point between `self` and `other` where the linearly interpolated score is 0.
    fn find_crossing(self, other: Self) -> Self {
        let fraction = self.score / (self.score - other.score);
        let interpolate = |from: f64, to: f64| from + fraction * (to - from);
        Self {
            input: [0, 1].map(|axis| interpolate(self.input[axis], other.input[axis])),
            lifted: [0, 1, 2].map(|axis| interpolate(self.lifted[axis], other.lifted[axis])),
            score: 0.0,
        }
    }
}

/// Five numbers for each vertex: its input coordinates, and then its lifted ones.
pub fn flatten_vertices(vertices: &[Vertex]) -> Vec<f64> {
    let mut values = Vec::new();
    for vertex in vertices {
        values.extend_from_slice(&vertex.input);
        values.extend_from_slice(&vertex.lifted);
    }
    values
}

/// The lifted input plane, cut along the boundary. All but `vertices` hold vertex indices.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mesh {
    /// Five numbers for each vertex: two input coordinates from −1 to 1, then three lifted coordinates.
    pub vertices: Vec<f64>,
    /// Four indices for each face, for the negative and for the positive side. A triangle repeats its last.
    pub faces: [Vec<usize>; 2],
    /// Polylines: rings and spokes, or the whole of a one-dimensional input.
    pub grid_lines: Vec<Vec<usize>>,
    /// Two indices for each segment of the boundary; for one-dimensional input the two are equal.
    pub boundary: Vec<usize>,
}

/// The disc or interval that contains the data.
pub struct Domain {
    center: [f64; 2],
    radii: [f64; 2],
    feature_count: usize,
}

impl Domain {
    /// Of `points`, only the first two columns count.
    pub fn enclose(points: &Matrix) -> Self {
        let feature_count = points.column_count().min(2);
        let mut domain = Self { center: [0.0; 2], radii: [1.0; 2], feature_count };
        for axis in (0..feature_count).filter(|_| points.row_count() > 0) {
            let (low, high) = compute_range(points.iter_rows().map(|point| point[axis]));
            domain.center[axis] = low.midpoint(high);
            domain.radii[axis] = if high > low { (high - low) / 2.0 } else { low.abs().max(1.0) };
        }
        let distances =
            points.iter_rows().map(|point| domain.normalize(point)).map(|[x, y]| (x * x + y * y).sqrt());
        let factor = 1.05 * distances.fold(1.0, f64::max);
        domain.radii = domain.radii.map(|radius| radius * factor);
        domain
    }

    /// The coordinates of `point` in which the domain is the unit disc.
    pub fn normalize(&self, point: &[f64]) -> [f64; 2] {
        [0, 1].map(|axis| point.get(axis).map_or(0.0, |value| (value - self.center[axis]) / self.radii[axis]))
    }

    /// The positions of the mesh's vertices, in the units of the enclosed points.
    pub fn list_vertex_positions(&self) -> Matrix {
        let mut coordinates = Vec::new();
        if self.feature_count == 1 {
            for index in 0..INTERVAL_VERTEX_COUNT {
                let position = 2.0 * index as f64 / (INTERVAL_VERTEX_COUNT - 1) as f64 - 1.0;
                coordinates.push(self.center[0] + position * self.radii[0]);
            }
        } else {
            for index in 0..(RING_COUNT + 1) * SPOKE_COUNT {
                let radius = (index / SPOKE_COUNT) as f64 / RING_COUNT as f64;
                let angle = TAU * (index % SPOKE_COUNT) as f64 / SPOKE_COUNT as f64;
                coordinates.push(self.center[0] + radius * libm::cos(angle) * self.radii[0]);
                coordinates.push(self.center[1] + radius * libm::sin(angle) * self.radii[1]);
            }
        }
        Matrix::new(self.feature_count, coordinates)
    }

    /// `vertices` must be in the order of `list_vertex_positions`. What touches a vertex that is not finite is left out.
    pub fn build_mesh(&self, mut vertices: Vec<Vertex>) -> Mesh {
        let mut mesh = Mesh::default();
        let is_defined: Vec<bool> = vertices
            .iter()
            .map(|vertex| vertex.score.is_finite() && vertex.lifted.iter().all(|value| value.is_finite()))
            .collect();
        if self.feature_count == 1 {
            for index in 1..INTERVAL_VERTEX_COUNT {
                let (from, to) = (vertices[index - 1], vertices[index]);
                if is_defined[index - 1] && is_defined[index] && (from.score > 0.0) != (to.score > 0.0) {
                    mesh.boundary.extend([vertices.len(); 2]);
                    vertices.push(from.find_crossing(to));
                }
            }
            mesh.add_grid_line(INTERVAL_VERTEX_COUNT, &|index| index, &is_defined);
        } else {
            for (ring, spoke) in (0..RING_COUNT * SPOKE_COUNT).map(|k| (k / SPOKE_COUNT, k % SPOKE_COUNT)) {
                let corners =
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| get_vertex_index(ring + i, spoke + j));
                if corners.iter().all(|&index| is_defined[index]) {
                    mesh.add_cell(corners, &mut vertices);
                }
            }
            for ring in (4..=RING_COUNT).step_by(4) {
                mesh.add_grid_line(SPOKE_COUNT + 1, &|spoke| get_vertex_index(ring, spoke), &is_defined);
            }
            for spoke in (0..SPOKE_COUNT).step_by(5) {
                mesh.add_grid_line(RING_COUNT + 1, &|ring| get_vertex_index(ring, spoke), &is_defined);
            }
        }
        mesh.vertices = flatten_vertices(&vertices);
        mesh.vertices.iter_mut().filter(|value| !value.is_finite()).for_each(|value| *value = 0.0);
        mesh
    }
}

fn get_vertex_index(ring: usize, spoke: usize) -> usize {
    ring * SPOKE_COUNT + spoke % SPOKE_COUNT
}

impl Mesh {
    /// Adds a polyline, broken wherever a vertex is not defined.
    fn add_grid_line(
        &mut self,
        vertex_count: usize,
        get_index: &dyn Fn(usize) -> usize,
        is_defined: &[bool],
    ) {
        let indices: Vec<usize> = (0..vertex_count).map(get_index).collect();
        for run in indices.split(|&index| !is_defined[index]).filter(|run| run.len() > 1) {
            self.grid_lines.push(run.to_vec());
        }
    }

    /// Adds a quadrilateral, as two triangles if the boundary crosses it.
    fn add_cell(&mut self, corners: [usize; 4], vertices: &mut Vec<Vertex>) {
        let sides = corners.map(|index| usize::from(vertices[index].score > 0.0));
        if sides.iter().all(|&side| side == sides[0]) {
            self.faces[sides[0]].extend(corners);
        } else {
            let [a, b, c, d] = corners;
            self.add_triangle([a, b, c], vertices);
            self.add_triangle([a, c, d], vertices);
        }
    }

    /// Marching triangles: the boundary cuts off the one corner whose side differs from the others'.
    fn add_triangle(&mut self, corners: [usize; 3], vertices: &mut Vec<Vertex>) {
        let sides = corners.map(|index| usize::from(vertices[index].score > 0.0));
        let Some(lone) = (0..3).find(|&k| sides[k] != sides[(k + 1) % 3] && sides[k] != sides[(k + 2) % 3])
        else {
            return self.faces[sides[0]].extend([corners[0], corners[1], corners[2], corners[2]]);
        };
        let [a, b, c] = [0, 1, 2].map(|k| corners[(lone + k) % 3]);
        let [ab, ac] = [b, c].map(|end| {
            vertices.push(vertices[a].find_crossing(vertices[end]));
            vertices.len() - 1
        });
        self.faces[sides[lone]].extend([a, ab, ac, ac]);
        self.faces[1 - sides[lone]].extend([ab, b, c, ac]);
        self.boundary.extend([ab, ac]);
    }
}
