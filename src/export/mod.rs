//! A model as files.

mod csv;
mod python;

pub use csv::csv;
pub use python::{numpy, python};

use crate::scene::{Key, Scene, Stage};

/// For imported points, their file and columns and the keys that trained the model, on one line.
fn describe_source(scene: &Scene, model: &crate::Model) -> Option<String> {
    let mut line = format!("{};", scene.get_explicit(Key::Source)?.as_text());
    for (name, text) in model.scene.to_attributes() {
        let key = Key::from_name(name)?;
        if key.spec().stage <= Stage::Model
            && ![Key::Points, Key::Labels, Key::Targets, Key::Holdout].contains(&key)
        {
            line += &format!(" {name}={text}");
        }
    }
    Some(line.chars().map(|c| if c.is_ascii_control() { ' ' } else { c }).collect())
}
