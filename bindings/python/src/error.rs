//! The library's errors as Python's exceptions.

use pyo3::prelude::*;
use thymos::Error;

use crate::data;

pub fn exception(error: Error) -> PyErr {
    let class = match error {
        Error::Source(_) => "SourceError",
        Error::Name(_) => "BadNameError",
        Error::Value(_) => "BadValueError",
        Error::State(_) => "StateError",
        Error::Snapshot(_) => "SnapshotError",
        _ => "Error",
    };
    let made = Python::attach(|py| {
        let exception = py.import("thymos._errors")?.call_method1(class, (error.to_string(),))?;
        exception.setattr("diagnostics", data::tuple(py, error.diagnostics(), data::diagnostic)?)?;
        Ok(PyErr::from_value(exception))
    });
    made.unwrap_or_else(|failure| failure)
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
