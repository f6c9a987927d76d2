//! Prints the weights of an SVM, as a user of the library crate would fit it.

use kernel_methods::dataset::{Preset, PresetParams};
use kernel_methods::{Kernel, Svm};

fn main() -> kernel_methods::Result<()> {
    let dataset = PresetParams::new(Preset::Moons).generate()?;
    let model = Svm::new(Kernel::Rbf { gamma: 1.0 }).with_c(10.0).fit(&dataset)?;
    println!("{:?}", model.submodels()[0].alpha);
    Ok(())
}
