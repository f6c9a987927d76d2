//! The errors, with the values that caused them. `messages` has their wording.

use crate::scene::{Key, LearnerName, PresetName, Value, ValueType};
use std::fmt;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Error>;

/// Invalid input, or a result that 64-bit numbers cannot hold. [`Error::key`] names the key or argument at
/// fault, and `Display` gives the message.
#[derive(Clone, PartialEq)]
pub struct Error(Arc<ErrorKind>);

/// The cause of an [`Error`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A newer request replaced the one in progress.
    Cancelled,
    /// A call needs the model on screen, and training has not yet given one.
    NoModel,
    /// The learner is not a perceptron, and so makes no visits to step through.
    NoVisits,
    /// `actual` is the whole value of `key`, or one item of it if `is_item`.
    InvalidValue {
        key: String,
        expected: ValueType,
        actual: Value,
        is_item: bool,
    },
    Scene(SceneError),
    Argument(ArgumentError),
    Evaluation(EvaluationError),
    /// A syntax or type error in `formula` or `phi`.
    Formula {
        key: Key,
        source: kernel_methods::kernel::FormulaError,
    },
    Lift(LiftError),
    Learning(kernel_methods::Error),
    Raster(kernel_raster::Error),
    Table(table_import::Error),
    /// An error in the imported test set `name`.
    HoldoutFile {
        name: String,
        source: table_import::Error,
    },
    /// An error in the scene that `pin` or `compare` describes.
    Nested {
        key: Key,
        source: Error,
    },
}

/// A violated constraint between scene keys.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum SceneError {
    UnknownKey { name: String },
    NewerVersion { version: f64 },
    InvalidEncoding { name: String, text: String },
    LabelsWithTargets,
    LengthMismatch { key: Key, length: usize, point_count: usize },
    RowLength { actual: usize, expected: usize },
    FixedDimensions { preset: PresetName },
    TooManyValues { point_count: usize, feature_count: usize },
    TooFewClassNames { name_count: usize, class_count: usize },
    IndexOutOfRange { key: Key, index: usize, count: usize, unit: &'static str },
    DuplicateIndex { key: Key, index: usize },
    UnsupportedTask { learner: LearnerName, is_regression: bool },
    NoLabels,
    ShuffleWithOrder { seed: u32 },
    EmptyZoom { zoom: Value },
    ConflictingNotation,
    PinnedFeatureCount { actual: usize, expected: usize },
    NestedCompare,
    MissingFormula,
    MissingFeatureMap,
}

/// Why the lift, or a tool about feature maps, has nothing to show.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum LiftError {
    NoFeatureSpace(kernel_methods::gram::PsdViolation),
    SurfaceFeatureCount { feature_count: usize },
    PhiEntryCount { entry_count: usize },
    NonFinitePhi { point: Vec<f64> },
    PhiOverflow { point: Vec<f64> },
    NoPoints,
}

/// A search, a calibration or a script that does not apply to this scene.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum EvaluationError {
    GridKeyCount { key_count: usize },
    NotHyperparameter { name: String },
    NoGridValues { key: Key },
    GridTooLarge { cell_count: usize },
    OneHyperparameter { key: Key },
    NotBinary { class_count: usize },
    NoHoldout,
    NoNumpyScript,
    NothingToTrain,
}

/// An invalid argument of one of the core's calls.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ArgumentError {
    WrongType { name: String, expected: &'static str },
    UnsupportedType { name: String, type_name: String },
    TooManyItems { name: String, length: usize },
    TooManyRows { name: String, row_count: usize, column_count: usize },
    UnknownOption { name: String, options: &'static [&'static str] },
    ConflictingOptions { name: &'static str, other: &'static str },
    TooManyGramPoints { count: usize },
    FieldFeatureCount { feature_count: usize },
    WeightCount { point_count: usize },
}

impl Error {
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {self}", self.key())
    }
}

impl From<ErrorKind> for Error {
    #[inline(never)]
    fn from(kind: ErrorKind) -> Self {
        Self(Arc::new(kind))
    }
}

impl std::error::Error for Error {}

impl From<LiftError> for Error {
    fn from(error: LiftError) -> Self {
        ErrorKind::Lift(error).into()
    }
}

impl From<SceneError> for Error {
    fn from(error: SceneError) -> Self {
        ErrorKind::Scene(error).into()
    }
}

impl From<EvaluationError> for Error {
    fn from(error: EvaluationError) -> Self {
        ErrorKind::Evaluation(error).into()
    }
}

impl From<ArgumentError> for Error {
    fn from(error: ArgumentError) -> Self {
        ErrorKind::Argument(error).into()
    }
}

impl From<table_import::Error> for Error {
    fn from(error: table_import::Error) -> Self {
        ErrorKind::Table(error).into()
    }
}

impl From<kernel_methods::Error> for Error {
    fn from(error: kernel_methods::Error) -> Self {
        if matches!(error, kernel_methods::Error::Cancelled) {
            ErrorKind::Cancelled.into()
        } else {
            ErrorKind::Learning(error).into()
        }
    }
}

impl From<kernel_raster::Error> for Error {
    fn from(error: kernel_raster::Error) -> Self {
        if let kernel_raster::Error::Computation(source) = error {
            source.into()
        } else {
            ErrorKind::Raster(error).into()
        }
    }
}
