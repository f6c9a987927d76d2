//! Every scene key, with its limits, its default and its slider. The TypeScript types, the element's
//! attributes and the controls' ranges are all generated from this table.

use super::keywords::{
    GramMode, KernelName, LearnerName, LiftMode, MulticlassName, PresetName, SampleSource, TieName,
};
use super::value_type::ValueType::{self, *};
use kernel_methods::numeric::round_to_significant_digits;
use serde::Serialize;
use strum::VariantNames;

pub const VERSION: u32 = 1;
pub const MAX_POINTS: usize = 20_000;
pub const MAX_FEATURES: usize = 1000;
/// The limit on points × features.
pub const MAX_VALUES: usize = 5_000_000;
pub const MAX_CLASSES: usize = 12;
/// The limit on the absolute value of a coordinate or a target.
pub const MAX_COORDINATE: f64 = 1e12;
/// The same limit for `zoom` and for the position of an annotation.
pub const MAX_PLOT_COORDINATE: f64 = 1e14;
const MAX_U32: f64 = u32::MAX as f64;

/// The three main panels, then the tools.
const PANELS: &[&str] = &[
    "boundary",
    "lift",
    "gram",
    "points",
    "table",
    "steps",
    "bound",
    "confusion",
    "sweep",
    "proof",
    "cost",
    "phi",
    "refute",
    "compare",
    "weights",
    "grid",
    "scores",
];
const FEATURES: &[&str] = &["x1", "x2", "x1^2", "x2^2", "x1*x2"];
pub const HYPERPARAMETERS: &[&str] = &["gamma", "degree", "coef0", "c", "ridge", "epsilon", "epochs"];
const LAYERS: &[&str] =
    &["title", "formula", "legend", "status", "caption", "axes", "shading", "boundary", "support", "margins"];

/// The first stage of the computation that depends on a key.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Data,
    Kernel,
    Model,
    /// These keys never retrain.
    View,
}

/// The part of a key's range that its slider covers. The number box beside it takes the whole range.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub log: bool,
}

const fn linear(min: f64, max: f64) -> Option<Slider> {
    Some(Slider { min, max, log: false })
}

const fn log(min: f64, max: f64) -> Option<Slider> {
    Some(Slider { min, max, log: true })
}

pub struct KeySpec {
    pub name: &'static str,
    pub stage: Stage,
    pub value_type: ValueType,
    /// In link syntax. Empty if there is none, or if it depends on other keys (see `Scene::get_default`).
    pub default: &'static str,
    pub slider: Option<Slider>,
}

macro_rules! keys {
    ($($key:ident $name:literal $stage:ident $default:literal $value_type:expr, $slider:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Key { $($key),* }

        pub const KEYS: &[Key] = &[$(Key::$key),*];

        static SPECS: &[KeySpec] = &[$(KeySpec {
            name: $name,
            stage: Stage::$stage,
            value_type: $value_type,
            default: $default,
            slider: $slider,
        }),*];
    };
}

// Links are written in this order. The points come last, so that a truncated link is an error.
keys! {
    Version       "version"       View   "1"      Integer(1.0, VERSION as f64), None;
    Preset        "preset"        Data   "rings"  Enum(PresetName::VARIANTS), None;
    N             "n"             Data   "200"    Integer(2.0, MAX_POINTS as f64), log(2.0, MAX_POINTS as f64);
    Dimensions    "dimensions"    Data   "2"      Integer(2.0, MAX_FEATURES as f64), log(2.0, MAX_FEATURES as f64);
    Noise         "noise"         Data   "0.05"   Real(0.0, 1.0), linear(0.0, 1.0);
    Flip          "flip"          Data   "0"      Real(0.0, 0.5), linear(0.0, 0.5);
    Seed          "seed"          Data   "1"      Integer(0.0, MAX_U32), linear(1.0, 100.0);
    Standardize   "standardize"   Data   "false"  Boolean, None;
    Holdout       "holdout"       Data   "0"      FractionOrIndices(0.9), linear(0.0, 0.9);
    Kernel        "kernel"        Kernel "rbf"    Enum(KernelName::VARIANTS), None;
    Gamma         "gamma"         Kernel ""       Real(1e-12, 1e6), log(0.01, 1000.0);
    Degree        "degree"        Kernel "2"      Integer(1.0, 20.0), linear(1.0, 20.0);
    Coef0         "coef0"         Kernel "1"      Real(-1e6, 1e6), linear(-2.0, 4.0);
    Formula       "formula"       Kernel ""       Text(1000), None;
    Learner       "learner"       Model  ""       Enum(LearnerName::VARIANTS), None;
    Multiclass    "multiclass"    Model  ""       Enum(MulticlassName::VARIANTS), None;
    Epochs        "epochs"        Model  "60"     Integer(1.0, 1e4), log(1.0, 1e4);
    Order         "order"         Model  ""       Indices, None;
    Shuffle       "shuffle"       Model  "0"      Integer(0.0, MAX_U32), linear(0.0, 100.0);
    Bias          "bias"          Model  "false"  Boolean, None;
    Tie           "tie"           Model  "update" Enum(TieName::VARIANTS), None;
    Step          "step"          Model  ""       Integer(0.0, MAX_U32), None;
    C             "c"             Model  "1"      Real(1e-6, 1e9), log(0.01, 1e4);
    Ridge         "ridge"         Model  "0.1"    Real(1e-9, 1e6), log(1e-4, 100.0);
    Epsilon       "epsilon"       Model  "0.1"    Real(0.0, MAX_COORDINATE), linear(0.0, 1.0);
    Panels        "panels"        View   "boundary,lift,gram" EnumList(PANELS, 1, PANELS.len()), None;
    Controls      "controls"      View   "all"    KeyNames, None;
    Theme         "theme"         View   "auto"   Enum(&["auto", "light", "dark"]), None;
    Hide          "hide"          View   ""       EnumList(LAYERS, 0, LAYERS.len()), None;
    Notation      "notation"      View   ""       EnumList(&["z", "prime", "sigma"], 0, 2), None;
    Annotations   "annotations"   View   ""       Annotations, None;
    Compare       "compare"       View   ""       Changes, None;
    Axes          "axes"          View   ""       Names(1, MAX_FEATURES), None;
    Classes       "classes"       View   ""       Names(2, MAX_CLASSES), None;
    Source        "source"        View   ""       Text(1000), None;
    Plane         "plane"         View   "pca"    Plane, None;
    Submodel      "submodel"      View   ""       Integer(0.0, (MAX_CLASSES * (MAX_CLASSES - 1) / 2 - 1) as f64), None;
    Zoom          "zoom"          View   ""       Numbers(4, MAX_PLOT_COORDINATE), None;
    Guess         "guess"         View   ""       Numbers(4, MAX_PLOT_COORDINATE), None;
    Terms         "terms"         View   "false"  Boolean, None;
    Samples       "samples"       View   "posterior" Enum(SampleSource::VARIANTS), None;
    Eigenfunction "eigenfunction" View   ""       Integer(0.0, 999.0), None;
    Lift          "lift"          View   "features"  Enum(LiftMode::VARIANTS), None;
    Features      "features"      View   "x1^2,x2^2" EnumList(FEATURES, 2, 2), None;
    Line          "line"          View   ""       Real(-1e300, 1e300), None;
    Camera        "camera"        View   "[-30,18]" Numbers(2, 360.0), None;
    Morph         "morph"         View   "1"      Real(0.0, 1.0), linear(0.0, 1.0);
    Gram          "gram"          View   "data"   Enum(GramMode::VARIANTS), None;
    Pick          "pick"          View   ""       IndexPair, None;
    Similar       "similar"       View   ""       Index, None;
    Phi           "phi"           View   ""       Text(1000), None;
    Pin           "pin"           View   ""       Text(2_000_000), None;
    Sweep         "sweep"         View   ""       Enum(HYPERPARAMETERS), None;
    Grid          "grid"          View   ""       EnumList(HYPERPARAMETERS, 2, 2), None;
    Folds         "folds"         View   "0"      FoldCount, linear(2.0, 20.0);
    Drawer        "drawer"        View   ""       Enum(&["data", "training", "features"]), None;
    Section       "section"       View   ""       Enum(PANELS.split_at(3).1), None;
    Lesson        "lesson"        View   ""       Integer(1.0, 99.0), None;
    Page          "page"          View   ""       Integer(1.0, 99.0), None;
    Points        "points"        Data   ""       Rows, None;
    Labels        "labels"        Data   ""       Labels, None;
    Targets       "targets"       Data   ""       Targets, None;
}

impl Key {
    pub fn from_name(name: &str) -> Option<Self> {
        KEYS.iter().copied().find(|key| key.name() == name)
    }

    /// The key that a misspelt `name` most likely means, if any is close.
    pub fn find_similar(name: &str) -> Option<Self> {
        let name: String = name.trim().to_ascii_lowercase().chars().take(40).collect();
        let get_distance = |key: &Self| strsim::osa_distance(&name, key.name());
        KEYS.iter().copied().min_by_key(get_distance).filter(|key| 3 * get_distance(key) <= name.len())
    }

    pub fn spec(self) -> &'static KeySpec {
        &SPECS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// The value at `position`, from 0 to 1, along this key's slider, rounded for display.
    pub fn interpolate_slider_value(self, position: f64) -> f64 {
        let Some(slider) = self.spec().slider else { return f64::NAN };
        let value = if slider.log {
            round_to_significant_digits(slider.min * libm::pow(slider.max / slider.min, position), 3)
        } else {
            ((slider.min + (slider.max - slider.min) * position) * 1000.0).round() / 1000.0
        };
        if self.spec().value_type.is_integer() { value.round() } else { value }
    }
}
