//! Tables in the forms that people have them. This file has the shared helpers.

mod files;
mod formats;
mod inference;
mod options;
mod properties;

use table_import::*;

/// A file of `tests/data`, decoded as a browser decodes it.
fn load_text(name: &str) -> String {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into()
}

#[track_caller]
fn read_with_task(text: &str, task: Task) -> Table {
    let options = Options { task, ..Options::default() };
    let table = read_table(text, &options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(read_table(text, &table.options).as_ref(), Ok(&table), "with the resolved options");
    table
}

#[track_caller]
fn read_default(text: &str) -> Table {
    read_with_task(text, Task::default())
}

#[track_caller]
fn read_inferred(text: &str) -> Table {
    read_with_task(text, Task::Infer)
}

#[track_caller]
fn assert_rejected(text: &str, options: &Options, expected_option: &str, expected_message: &str) {
    let error = read_table(text, options).unwrap_err();
    assert!(error.get_option() == expected_option && error.to_string().contains(expected_message), "{error}");
}

fn select_classes(positive: &str, negative: Option<&str>) -> Options {
    let task = Task::Binary { positive: Some(positive.into()), negative: negative.map(Into::into) };
    Options { task, ..Options::default() }
}

fn get_labels(table: &Table) -> Vec<i8> {
    let Outcomes::Labels { labels, .. } = &table.outcomes else { panic!("expected labels") };
    labels.clone()
}

fn get_classes(table: &Table) -> Vec<&str> {
    let Outcomes::Labels { classes, .. } = &table.outcomes else { panic!("expected labels") };
    classes.iter().map(String::as_str).collect()
}

fn list_class_names(table: &Table) -> Vec<&str> {
    table.class_summaries.iter().map(|class| class.name.as_str()).collect()
}

fn list_skipped_lines(table: &Table) -> Vec<usize> {
    table.skipped.iter().map(|row| row.line).collect()
}
