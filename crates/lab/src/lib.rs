//! The benchmark lab behind `hashlanes bench` and `cargo bench`: one set of cases, timed in core
//! cycles, and the reports made from them.
//!
//! Only [`BenchArgs`], [`run`] and [`Error`] are a stable API.

mod args;
mod clock;
mod command;
mod error;
mod filter;
mod host;
mod label;
mod measure;
mod model;
mod openssl;
mod published;

#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod sampler;

#[doc(hidden)]
pub use hashlanes_cases as case;
use hashlanes_cases::primitives;

pub use args::BenchArgs;
pub use command::run;
pub use error::Error;
