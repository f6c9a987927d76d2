//! How each kernel presents itself: its name, its hyperparameters, and its formula.

use super::{KernelName, Key, Scene};
use kernel_methods::kernel::Formula;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KernelDescriptor {
    #[cfg_attr(feature = "typescript", tsify(type = "NonNullable<Scene['kernel']>"))]
    pub name: KernelName,
    pub label: &'static str,
    /// The main hyperparameter comes first.
    pub hyperparameters: &'static [&'static str],
    /// The default, where the kernel has a gamma.
    pub gamma: Option<f64>,
    /// `{name}` stands for the hyperparameter's value, and `^` raises what follows.
    pub typeset: &'static str,
}

#[rustfmt::skip]
pub const KERNELS: &[KernelDescriptor] = &[
    KernelDescriptor {
        name: KernelName::Linear, label: "linear", hyperparameters: &["coef0"], gamma: None,
        typeset: "{coef0} + x·y",
    },
    KernelDescriptor {
        name: KernelName::Polynomial, label: "polynomial", hyperparameters: &["degree", "gamma", "coef0"], gamma: Some(1.0),
        typeset: "({gamma} x·y + {coef0})^{degree}",
    },
    KernelDescriptor {
        name: KernelName::Rbf, label: "RBF", hyperparameters: &["gamma"], gamma: Some(4.0),
        typeset: "exp(−{gamma} ‖x − y‖^2)",
    },
    KernelDescriptor {
        name: KernelName::Laplacian, label: "Laplacian", hyperparameters: &["gamma"], gamma: Some(2.0),
        typeset: "exp(−{gamma} ‖x − y‖_1)",
    },
    KernelDescriptor {
        name: KernelName::Sigmoid, label: "sigmoid", hyperparameters: &["gamma", "coef0"], gamma: Some(1.0),
        typeset: "tanh({gamma} x·y + {coef0})",
    },
    KernelDescriptor {
        name: KernelName::Distance, label: "distance", hyperparameters: &[], gamma: None,
        typeset: "‖x − y‖",
    },
    KernelDescriptor {
        name: KernelName::Formula, label: "type your own", hyperparameters: &["gamma", "degree", "coef0"], gamma: Some(1.0),
        typeset: "",
    },
    KernelDescriptor {
        name: KernelName::Phi, label: "your own φ", hyperparameters: &["gamma", "degree", "coef0"], gamma: Some(1.0),
        typeset: "φ(x)·φ(y)",
    },
];

impl Scene {
    pub fn get_kernel_descriptor(&self) -> &'static KernelDescriptor {
        let name: KernelName = self.get_keyword(Key::Kernel);
        KERNELS.iter().find(|descriptor| descriptor.name == name).expect("every kernel has a descriptor")
    }

    /// The hyperparameters that this scene's kernel uses, the main one first.
    pub fn get_hyperparameter_names(&self) -> Vec<&'static str> {
        let descriptor = self.get_kernel_descriptor();
        let text = descriptor.name.get_text_key().map(|key| self.get_text(key));
        let is_used = |name: &&str| text.is_none_or(|text| Formula::mentions(text, name));
        descriptor.hyperparameters.iter().copied().filter(is_used).collect()
    }
}
