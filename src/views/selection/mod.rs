//! The views that judge a model, or search for a better one.

pub(super) mod grid;
pub(super) mod scores;
pub(super) mod sweep;
pub(super) mod weights;

use kernel_methods::Task;

/// The class indices on the negative and the positive side of a task; `None` for all the other classes.
fn get_sides(task: Task) -> [Option<usize>; 2] {
    match task {
        Task::Regression => [None, None],
        Task::Binary => [Some(0), Some(1)],
        Task::OneVsRest(positive) => [None, Some(positive)],
        Task::OneVsOne(positive, negative) => [Some(negative), Some(positive)],
    }
}
