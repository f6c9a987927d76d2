//! The values of the keys that take one of a fixed list of words, as enums.

use super::Key;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr, VariantNames};

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($body:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantNames)]
        #[strum(serialize_all = "lowercase")]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($body)* }
    )*};
}

keywords! {
    /// `preset`.
    PresetName { Rings, Xor, Moons, Spirals, Blobs, Pinwheel, Sine, Jump, Hills }
    /// `kernel`.
    KernelName { Linear, Polynomial, Rbf, Laplacian, Sigmoid, Distance, Formula, Phi }
    /// `learner`.
    LearnerName { Perceptron, Averaged, Svm, Gp, Ridge, Svr }
    /// `tie`.
    TieName { Update, Positive, Negative }
    /// `multiclass`.
    MulticlassName { Ovr, Ovo }
    /// `lift`.
    LiftMode { Features, Space, Components, Surface, Phi, Pca }
    /// `samples`.
    SampleSource { Posterior, Prior }
    /// `gram`.
    GramMode { Data, Nine, Matrix }
}

impl PresetName {
    pub fn is_regression(self) -> bool {
        matches!(self, Self::Sine | Self::Jump | Self::Hills)
    }

    /// The number of features, for the presets that ignore `dimensions`.
    pub fn get_fixed_feature_count(self) -> Option<usize> {
        match self {
            Self::Rings | Self::Xor | Self::Moons | Self::Spirals | Self::Blobs => None,
            Self::Sine | Self::Jump => Some(1),
            Self::Pinwheel | Self::Hills => Some(2),
        }
    }
}

impl KernelName {
    /// The key that holds the text of a typed kernel.
    pub fn get_text_key(self) -> Option<Key> {
        match self {
            Self::Formula => Some(Key::Formula),
            Self::Phi => Some(Key::Phi),
            Self::Linear
            | Self::Polynomial
            | Self::Rbf
            | Self::Laplacian
            | Self::Sigmoid
            | Self::Distance => None,
        }
    }
}

impl LearnerName {
    pub fn is_perceptron(self) -> bool {
        matches!(self, Self::Perceptron | Self::Averaged)
    }

    /// Whether it can be trained on real targets (`is_regression`), or else on class labels.
    pub fn supports_task(self, is_regression: bool) -> bool {
        match self {
            Self::Perceptron | Self::Averaged | Self::Svm => !is_regression,
            Self::Svr => is_regression,
            Self::Gp | Self::Ridge => true,
        }
    }
}
