//! A value of f that may lie below the range of `f64`.

use crate::numeric::ErrorBounded;

/// mantissa × e^exponent.
#[derive(Debug, Clone, Copy)]
pub struct Score {
    /// The value with its error bound, in units of e^exponent.
    pub mantissa: ErrorBounded,
    /// 0 unless the value underflows.
    pub exponent: f64,
}

impl Score {
    /// +1 or −1, or 0 for a tie.
    pub fn sign(self) -> i8 {
        self.mantissa.sign()
    }

    /// The sign of `self − other`, or 0 for a tie.
    pub fn compare(self, other: Self) -> i8 {
        if self.exponent != other.exponent && self.sign() != other.sign() {
            return (self.sign() - other.sign()).signum();
        }
        let exponent = self.exponent.max(other.exponent);
        let rescale =
            |score: Self| score.mantissa * ErrorBounded::exact(libm::exp(score.exponent - exponent));
        (rescale(self) - rescale(other)).sign()
    }
}

impl From<ErrorBounded> for Score {
    fn from(mantissa: ErrorBounded) -> Self {
        Self { mantissa, exponent: 0.0 }
    }
}
