//! Prints what is inferred from a table: `cargo run --example read -- data.csv [labels.txt]`.

use std::{env, error::Error, fs};

use table_import::{Options, Source, Task, read_table};

fn main() -> Result<(), Box<dyn Error>> {
    let read_text = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let texts = env::args().skip(1).map(read_text).collect::<Result<Vec<_>, _>>()?;
    let text = texts.first().ok_or("usage: read TABLE [LABELS]")?;
    let source = Source { text, labels: texts.get(1).map(String::as_str) };
    let options = Options { task: Task::Infer, ..Options::default() };
    let table = read_table(source, &options).map_err(|error| error.to_string())?;

    println!(
        "{} points of {:?}; label: {}",
        table.points.len(),
        table.axes,
        table.column_names[table.label_column]
    );
    for column in &table.omitted_columns {
        println!("omitted {}: {}", table.column_names[column.index], column.reason);
    }
    for row in &table.skipped {
        println!("skipped line {}: {row}", row.line);
    }
    println!("{:?}\n{:?}", table.points, table.outcomes);
    Ok(())
}
