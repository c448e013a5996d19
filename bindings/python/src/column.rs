//! Columns, from numpy and to it. They are copied, so no other thread can touch one while the GIL is released.

use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use thymos::Error;

use crate::data::Object;
use crate::error::exception;

/// Takes any array or sequence of numbers or bools.
pub fn from_python(values: &Object) -> PyResult<Vec<f32>> {
    let py = values.py();
    let array = py.import("numpy")?.call_method1("asarray", (values,))?;
    let (shape, dtype) = (array.getattr("shape")?, array.getattr("dtype")?);
    if shape.len()? != 1 || !matches!(dtype.getattr("kind")?.extract()?, 'b' | 'i' | 'u' | 'f') {
        let cause = format!("a column must be one row of numbers or bools, but has shape {shape} and type {dtype}");
        return Err(exception(Error::Value(cause)));
    }
    let floats = py.import("numpy")?.call_method1("require", (array, "float32", "CA"))?;
    PyBuffer::get(&floats)?.to_vec(py)
}

pub fn to_python<'py, T: Element>(py: Python<'py>, column: &[T], dtype: &str) -> PyResult<Object<'py>> {
    let array = py.import("numpy")?.call_method1("empty", (column.len(), dtype))?;
    PyBuffer::get(&array)?.copy_from_slice(py, column)?;
    Ok(array)
}
