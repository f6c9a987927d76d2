//! The crate as a library: `cargo run --example rings`.
//!
//! Trains a perceptron on two rings with three kernels, and draws the last one's boundary as text.

use kernel_trick::{Bounds, Grid, Result, Scene, field, fit, margin, spectrum};

fn main() -> Result<()> {
    for kernel in ["linear", "polynomial", "rbf"] {
        let scene = Scene::new(&[("preset", "rings".into()), ("kernel", kernel.into())])?;
        let model = fit(&scene)?;
        let (percent, support_count) = (100.0 * model.accuracy.unwrap_or(0.0), model.retained());
        let update_count: u32 = model.counts.iter().flatten().sum();
        println!(
            "{kernel}: {percent:.0}% correct after {update_count} updates, with {support_count} support vectors"
        );
        match margin(&scene)? {
            Some(margin) => println!("  The margin allows at most {:.0} updates.", margin.bound.floor()),
            None => println!("  No usable margin was found."),
        }
        println!("  Its Gram matrix on nine points has rank {}.", spectrum(&scene, None)?.rank);
    }

    // A scene can also be read from the part of a link after `#`.
    let model = fit(&Scene::from_link("preset=rings&kernel=rbf&gamma=4")?)?;
    let bounds = Bounds { left: -1.2, right: 1.2, bottom: -1.2, top: 1.2 };
    let grid = Grid { bounds, width: 48, height: 20 };
    for row in field(&model.decision, grid)?.chunks(grid.width) {
        println!("{}", row.iter().map(|&f| if f > 0.0 { '+' } else { '·' }).collect::<String>());
    }
    Ok(())
}
