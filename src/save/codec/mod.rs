//! Writes live values as CBOR or into a hash, and reads them back from a tree of untyped values.

mod error;
mod macros;
mod memory;
mod plain;
mod privacy;
mod reader;
mod value;
mod writer;

pub use error::{LoadError, ensure, for_each, in_range};
pub(super) use macros::{fields, records, stored};
pub use memory::MemoryBudget;
pub use privacy::RedactedRonFiles;
pub use reader::{Decode, DecodeContext, empty};
pub use value::{CborParser, CborValue};
pub use writer::{ClosureEncoder, Encode, Encoder, FieldToEncode, MapKind};
