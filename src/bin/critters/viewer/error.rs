//! What goes wrong in the viewer is only ever shown, so any error will do.

use std::error::Error;

pub type ViewerResult<T = ()> = Result<T, Box<dyn Error>>;
