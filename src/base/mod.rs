//! What every layer needs: ids, errors, the clock, plane geometry, locations, sorting, the spatial hash and threads.

mod area_index;
mod clock;
mod cow_arc;
mod error;
mod failure;
mod fault;
mod id;
mod lazy_list;
mod location;
mod origin;
pub(crate) mod parallel;
mod parameters;
pub(crate) mod plane;
mod rect;
mod sorting;
mod spatial_hash;
mod wrapped_grid;

pub(crate) use area_index::AreaIndex;
pub(crate) use clock::TickClock;
pub(crate) use cow_arc::CowArc;
pub use error::Error;
pub(crate) use error::require;
pub use failure::Failure;
pub use fault::Choices;
pub(crate) use fault::{DefinitionFault, did_you_mean};
pub use id::{Id, Team};
pub(crate) use id::{Name, name_key};
pub(crate) use lazy_list::LazyList;
pub use location::Location;
pub use origin::Origin;
pub(crate) use origin::WithOrigin;
pub(crate) use parameters::parameters;
pub(crate) use rect::{Rect, cells_between};
pub(crate) use sorting::{sort_by_number, sorted_keys};
pub(crate) use spatial_hash::SpatialHash;
pub(crate) use wrapped_grid::{CellBlock, WrappedGrid};
