//! The reduction of a data set's targets to problems with one decision function each.

use crate::Targets;

/// How more than two classes are reduced to binary problems. The lowest class wins a tie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Multiclass {
    /// One model for each class; the largest f wins.
    OneVsRest,
    /// One model for each pair of classes; the most votes win.
    OneVsOne,
}

/// What one decision function is trained to predict.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    /// The real targets.
    Regression,
    /// The labels ±1.
    Binary,
    /// +1 for this class, and −1 for every other.
    OneVsRest(usize),
    /// +1 for the first class, which is the lower, and −1 for the second.
    OneVsOne(usize, usize),
}

impl Task {
    /// The tasks for the points at `training_indices`. A class without a training point gets none, and is
    /// never predicted.
    pub fn list(targets: &Targets, training_indices: &[usize], multiclass: Multiclass) -> Vec<Self> {
        match targets {
            Targets::Real(_) => return vec![Self::Regression],
            Targets::Binary(_) => return vec![Self::Binary],
            Targets::Classes(_) => {}
        }
        let groups = targets.group_by_class(training_indices.iter().copied());
        let classes: Vec<usize> = (0..groups.len()).filter(|&class| !groups[class].is_empty()).collect();
        match (multiclass, &classes[..]) {
            (_, []) => vec![Self::OneVsRest(0)],
            (Multiclass::OneVsRest, _) | (_, [_]) => classes.into_iter().map(Self::OneVsRest).collect(),
            (Multiclass::OneVsOne, _) => {
                let list_pairs = |&first| {
                    classes.iter().filter(move |&&c| c > first).map(move |&c| Self::OneVsOne(first, c))
                };
                classes.iter().flat_map(list_pairs).collect()
            }
        }
    }

    /// This task's target at one point; `None` if the point belongs to neither class of a pair.
    pub fn get_target(self, targets: &Targets, index: usize) -> Option<f64> {
        let class = targets.class_index(index);
        match self {
            Self::Regression | Self::Binary => Some(targets.value(index)),
            Self::OneVsRest(positive) | Self::OneVsOne(positive, _) if class == positive => Some(1.0),
            Self::OneVsRest(_) => Some(-1.0),
            Self::OneVsOne(_, negative) => (class == negative).then_some(-1.0),
        }
    }
}

/// What a binary score of exactly 0 predicts. Textbooks differ.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum TiePolicy {
    /// Neither class, so it is always a mistake.
    #[default]
    Update,
    /// +1.
    Positive,
    /// −1.
    Negative,
}

impl TiePolicy {
    /// The label that a score of this sign predicts, or 0 for neither.
    #[inline(always)]
    pub fn predict_label(self, sign: i8) -> i8 {
        match (sign, self) {
            (0, Self::Positive) => 1,
            (0, Self::Negative) => -1,
            _ => sign,
        }
    }
}
