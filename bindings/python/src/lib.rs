//! The native part of the Python package. Its plain data and exceptions are declared in Python, beside its stubs.

mod agent;
mod character;
mod column;
mod crowd;
mod data;
mod definition;
mod error;
mod member;
mod value;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<agent::Agent>()?;
    module.add_class::<character::Character>()?;
    module.add_class::<crowd::Crowd>()?;
    module.add_class::<definition::Definition>()?;
    module.add_class::<member::Member>()?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
