//! Results and messages: their form, and where they go.

mod console;
mod descriptor;
mod destination;
mod guard;
pub mod json;
mod kind;
mod printer;
mod progress;
mod sink;
pub mod verdict;

pub use self::console::{Console, complain, counted};
pub use self::guard::Guard;
pub use self::printer::Printer;
