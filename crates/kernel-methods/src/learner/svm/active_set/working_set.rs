//! The linear system among the free weights, kept factorized as variables enter and leave.

use super::{KernelOperator, Scalar};
use crate::Result;

/// An LDLᵀ factorization of K + offset · 11ᵀ + damping · I among the members.
///
/// The offset makes the matrix regular for affinely independent points. For dependent points the damping
/// does, and the step then runs along the dependence until it meets a bound: a simplex pivot.
#[derive(Default)]
pub(super) struct WorkingSet<T> {
    offset: f64,
    damping: f64,
    /// The index of each member's variable.
    pub members: Vec<usize>,
    points: Vec<usize>,
    /// The rows of L, without their unit diagonal.
    lower_rows: Vec<Vec<T>>,
    diagonal: Vec<T>,
}

impl<T: Scalar> WorkingSet<T> {
    pub(super) fn new(offset: f64, damping: f64) -> Self {
        Self { offset, damping, ..Self::default() }
    }

    /// Appends a member, and returns whether its point is affinely independent of the others.
    pub(super) fn push_member(
        &mut self,
        kernel: &mut impl KernelOperator<Scalar = T>,
        variable_index: usize,
        point: usize,
    ) -> Result<bool> {
        self.members.push(variable_index);
        self.points.push(point);
        let mut row = kernel.compute_row(point, &self.points)?;
        row.iter_mut().for_each(|entry| *entry = *entry + self.offset.into());
        let mut pivot = row.pop().expect("the row ends with K(x, x)") + self.damping.into();
        self.substitute_forward(&mut row);
        for (entry, &diagonal) in row.iter_mut().zip(&self.diagonal) {
            let multiplier = *entry / diagonal;
            pivot = pivot - multiplier * *entry;
            *entry = multiplier;
        }
        self.lower_rows.push(row);
        self.diagonal.push(if pivot.to_f64() > self.damping { pivot } else { self.damping.into() });
        Ok(pivot.to_f64() > 1e3 * self.damping)
    }

    /// Removes the member at `position`, by a rank-one update of the rows below it.
    pub(super) fn remove_member(&mut self, position: usize) {
        self.members.remove(position);
        self.points.remove(position);
        self.lower_rows.remove(position);
        let mut scale = self.diagonal.remove(position);
        let mut update: Vec<T> =
            self.lower_rows[position..].iter_mut().map(|row| row.remove(position)).collect();
        for j in position..self.members.len() {
            let (leading, previous) = (update[j - position], self.diagonal[j]);
            self.diagonal[j] = previous + scale * leading * leading;
            let gain = scale * leading / self.diagonal[j];
            scale = scale * previous / self.diagonal[j];
            for (row, entry) in self.lower_rows[j + 1..].iter_mut().zip(&mut update[j + 1 - position..]) {
                *entry = *entry - leading * row[j];
                row[j] = row[j] + gain * *entry;
            }
        }
    }

    /// The changes in the members' weights that sum to 0 and make their `gradients` equal.
    pub(super) fn compute_step(&self, mut gradients: Vec<T>) -> Vec<T> {
        let mut ones = vec![T::from(1.0); gradients.len()];
        self.substitute_forward(&mut gradients);
        self.substitute_forward(&mut ones);
        let scaled_ones: Vec<T> = ones.iter().zip(&self.diagonal).map(|(&one, &pivot)| one / pivot).collect();
        let multiplier = compute_dot(&scaled_ones, &gradients) / compute_dot(&scaled_ones, &ones);
        let mut step: Vec<T> =
            (0..ones.len()).map(|i| (gradients[i] - multiplier * ones[i]) / self.diagonal[i]).collect();
        for (i, row) in self.lower_rows.iter().enumerate().rev() {
            let solved = step[i];
            step.iter_mut().zip(row).for_each(|(value, &entry)| *value = *value - entry * solved);
        }
        // In an ill-conditioned system the sum is only roughly 0.
        step[0] = step[1..].iter().fold(T::default(), |sum, &change| sum - change);
        step
    }

    fn substitute_forward(&self, values: &mut [T]) {
        for (i, row) in self.lower_rows.iter().enumerate() {
            values[i] = values[i] - compute_dot(row, &values[..i]);
        }
    }
}

/// Four partial sums, so that the additions overlap.
#[inline(always)]
fn compute_dot<T: Scalar>(a: &[T], b: &[T]) -> T {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [T::default(); 4];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    a_rest.iter().zip(b_rest).fold((sums[0] + sums[1]) + (sums[2] + sums[3]), |sum, (&a, &b)| sum + a * b)
}
