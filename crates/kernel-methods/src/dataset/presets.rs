//! Synthetic data sets, within about [−1, 1] on each axis.

use super::{Dataset, Matrix, Random, Stream, Targets};
use crate::Result;
use crate::error::check_parameter;
use std::f64::consts::{PI, TAU};

/// Noise is truncated at this many standard deviations, so at the default noise the classes cannot touch:
/// each shape keeps them more than 2 × 3.5 × 0.05 apart. It affects one draw in 450.
const MAX_NOISE_DEVIATIONS: f64 = 3.5;
/// The standard deviation of an uninformative feature: about that of the two informative ones.
const EXTRA_FEATURE_DEVIATION: f64 = 0.5;

/// The shape of a synthetic data set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Preset {
    /// Two concentric circles; above two features, nested spheres.
    Rings,
    /// Four quadrants with alternating labels.
    Xor,
    /// Two interleaved arcs.
    Moons,
    /// Two spiral arms.
    Spirals,
    /// Two separate discs.
    Blobs,
    /// Three classes: the arms of a pinwheel.
    Pinwheel,
    /// 1-D regression: sin(πx).
    Sine,
    /// 1-D regression: a slope with a discontinuity.
    Jump,
    /// 2-D regression: two maxima and a minimum.
    Hills,
}

/// The parameters of a synthetic data set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PresetParams {
    /// The shape.
    pub preset: Preset,
    /// The number of points.
    pub point_count: usize,
    /// At least 2. Regression presets have their own feature count, and ignore it.
    pub feature_count: usize,
    /// The standard deviation of the noise on the positions, or for regression on the targets.
    pub noise: f64,
    /// The fraction of the labels that are changed to another class.
    pub flip_fraction: f64,
    /// The seed of every draw.
    pub seed: u32,
}

impl Preset {
    /// The feature count of a regression preset, or `None` for classification.
    pub fn regression_feature_count(self) -> Option<usize> {
        match self {
            Self::Sine | Self::Jump => Some(1),
            Self::Hills => Some(2),
            Self::Rings | Self::Xor | Self::Moons | Self::Spirals | Self::Blobs | Self::Pinwheel => None,
        }
    }

    /// The number of classes, or 0 for regression.
    pub fn class_count(self) -> usize {
        match self {
            Self::Pinwheel => 3,
            Self::Rings | Self::Xor | Self::Moons | Self::Spirals | Self::Blobs => 2,
            Self::Sine | Self::Jump | Self::Hills => 0,
        }
    }

    /// The position before noise of point `index`, of class `class`; `s` and `t` are uniform in (0, 1).
    fn compute_position(self, class: usize, index: usize, s: f64, t: f64) -> [f64; 2] {
        let label = 2.0 * class as f64 - 1.0;
        let mirror = |[x, y]: [f64; 2]| [label * x, label * y];
        match self {
            Self::Rings => from_polar(get_ring_radius(class), TAU * s),
            Self::Xor => {
                let side = if (index / 2).is_multiple_of(2) { 1.0 } else { -1.0 };
                [side * (0.2 + 0.7 * s), -label * side * (0.2 + 0.7 * t)]
            }
            Self::Moons => {
                let [x, y] = from_polar(0.68, PI * s);
                mirror([x - 0.34, 1.15 * y - 0.2])
            }
            Self::Spirals => {
                // The square root spreads the points evenly along an arm that grows longer as it turns.
                let radius = (0.05 + 0.95 * s).sqrt();
                mirror(from_polar(radius, 2.6 * PI * radius))
            }
            Self::Blobs => {
                let [x, y] = from_polar(0.38 * t.sqrt(), TAU * s);
                mirror([x + 0.5, y + 0.38])
            }
            Self::Pinwheel => {
                let radius = (0.06 + 0.94 * s).sqrt();
                from_polar(radius, TAU * class as f64 / 3.0 + 6.0 * radius + 0.2 * t)
            }
            Self::Sine | Self::Jump | Self::Hills => [2.0 * s - 1.0, 2.0 * t - 1.0],
        }
    }

    /// The regression target before noise.
    fn compute_target(self, [x, y]: [f64; 2]) -> f64 {
        let bump = |a: f64, b: f64| libm::exp(-5.0 * ((x - a) * (x - a) + (y - b) * (y - b)));
        match self {
            Self::Jump => 0.3 * x + if x > 0.1 { 0.6 } else { -0.6 },
            Self::Hills => bump(-0.45, 0.4) + 0.6 * bump(0.55, 0.35) - 0.9 * bump(0.1, -0.5),
            _ => libm::sin(PI * x),
        }
    }
}

impl PresetParams {
    /// 200 points in two dimensions, with a noise of 0.05.
    pub fn new(preset: Preset) -> Self {
        Self { preset, point_count: 200, feature_count: 2, noise: 0.05, flip_fraction: 0.0, seed: 1 }
    }

    /// Draws the points and their targets.
    pub fn generate(&self) -> Result<Dataset> {
        let Self { feature_count, flip_fraction, .. } = *self;
        check_parameter("feature_count", feature_count as f64, feature_count >= 2, "at least 2")?;
        check_parameter("flip_fraction", flip_fraction, (0.0..=1.0).contains(&flip_fraction), "0 to 1")?;
        let (points, targets) = match self.preset.regression_feature_count() {
            Some(feature_count) => self.generate_regression(feature_count),
            None => self.generate_classification(),
        };
        Dataset::new(points, targets)
    }

    fn generate_regression(&self, feature_count: usize) -> (Matrix, Targets) {
        let [mut positions, mut noise] =
            [Stream::Positions, Stream::Noise].map(|s| Random::new(self.seed, s));
        let (mut values, mut targets) = (Vec::new(), Vec::new());
        for index in 0..self.point_count {
            let (s, t) = (positions.next_uniform(), positions.next_uniform());
            let position = self.preset.compute_position(0, index, s, t).map(round_coordinate);
            values.extend(&position[..feature_count]);
            targets.push(round_coordinate(
                self.preset.compute_target(position) + self.noise * noise.next_normal(),
            ));
        }
        (Matrix::new(feature_count, values), Targets::Real(targets))
    }

    fn generate_classification(&self) -> (Matrix, Targets) {
        let [mut positions, mut noise, mut extra, mut flips] =
            [Stream::Positions, Stream::Noise, Stream::ExtraFeatures, Stream::Flips]
                .map(|s| Random::new(self.seed, s));
        let class_count = self.preset.class_count();
        let mut values = Vec::with_capacity(self.point_count * self.feature_count);
        let mut classes: Vec<usize> = Vec::with_capacity(self.point_count);
        for index in 0..self.point_count {
            // Each run of class_count points holds one point of each class.
            let class = match index % class_count {
                0 => positions.next_index(class_count),
                _ => (classes[index - 1] + 1) % class_count,
            };
            let position = self.preset.compute_position(
                class,
                index,
                positions.next_uniform(),
                positions.next_uniform(),
            );
            let length = (-2.0 * libm::log(noise.next_uniform())).sqrt().min(MAX_NOISE_DEVIATIONS);
            let offset = from_polar(self.noise * length, TAU * noise.next_uniform());
            let mut point = vec![position[0] + offset[0], position[1] + offset[1]];
            if self.preset == Preset::Rings && self.feature_count > 2 {
                point = draw_on_sphere(get_ring_radius(class) + offset[0], self.feature_count, &mut extra);
            }
            point.resize_with(self.feature_count, || EXTRA_FEATURE_DEVIATION * extra.next_normal());
            values.extend(point.into_iter().map(round_coordinate));
            classes.push(class);
        }
        let flip_count = (self.flip_fraction * self.point_count as f64).round() as usize;
        for &index in &flips.shuffle((0..self.point_count).collect())[..flip_count] {
            classes[index] = (classes[index] + 1 + flips.next_index(class_count - 1)) % class_count;
        }
        let targets = match class_count {
            2 => Targets::Binary(classes.iter().map(|&class| 2.0 * class as f64 - 1.0).collect()),
            _ => Targets::Classes(classes),
        };
        (Matrix::new(self.feature_count, values), targets)
    }
}

fn get_ring_radius(class: usize) -> f64 {
    [0.4, 0.9][class]
}

fn draw_on_sphere(radius: f64, feature_count: usize, random: &mut Random) -> Vec<f64> {
    let direction: Vec<f64> = (0..feature_count).map(|_| random.next_normal()).collect();
    let norm = direction.iter().map(|value| value * value).sum::<f64>().sqrt();
    direction.iter().map(|value| radius * value / norm).collect()
}

/// Four decimals are finer than a pixel, and keep tables readable. Adding 0 turns −0 into 0.
fn round_coordinate(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

fn from_polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * libm::cos(angle), radius * libm::sin(angle)]
}
