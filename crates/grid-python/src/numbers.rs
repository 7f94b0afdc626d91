//! Numbers on their way to Python.

use grid_core::values::{Decimal, Number};
use grid_tiling::{BigInt, Modulus};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

/// An integer of any size.
pub(crate) struct Int(BigInt);

impl Int {
    pub(crate) fn new(number: impl Into<BigInt>) -> Self {
        Self(number.into())
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_signed_bytes_le());
        let is_signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&is_signed))
    }
}

/// A sum of the cells of a grid.
#[derive(IntoPyObject)]
pub(crate) enum Sum {
    Integer(Int),
    Float(f64),
}

impl From<Number> for Sum {
    fn from(number: Number) -> Self {
        match number {
            Number::Integer(integer) => Self::Integer(Int::new(integer)),
            Number::Decimal(decimal) => Self::Float(decimal),
        }
    }
}

impl From<Decimal> for Sum {
    fn from(number: Decimal) -> Self {
        number.to_integer().map_or(Self::Float(number.to_f64()), |it| Self::Integer(Int::new(it)))
    }
}

pub(crate) fn modulus(modulo: u64) -> PyResult<Modulus> {
    Modulus::new(modulo).ok_or_else(|| PyValueError::new_err("modulo is from 1 to 2**63"))
}
