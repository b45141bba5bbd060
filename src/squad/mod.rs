//! Orders, and the parties that run them: formations, and the handing out of goals.

mod abilities;
mod actions;
mod blackboard;
mod crowd_edge;
mod directors;
mod fetching;
mod following;
mod formations;
mod goals;
mod marching;
mod names;
mod news;
mod orders;
mod pairing;
mod party;
mod performing;
mod polyline;
mod queries;
mod reservations;
mod searching;
mod tick;
mod view;
mod visits;

pub(crate) use blackboard::Blackboard;
pub(crate) use names::Squad;
pub(crate) use news::{ActionRequest, PendingEvent};
pub use news::{OrderId, StepReport};
pub(crate) use orders::{OrderBook, UnfinishedOrder};
pub(crate) use party::{Party, ScriptContext};
pub(crate) use queries::SpotFinder;
pub(crate) use view::SquadView;
pub(crate) use visits::Visits;
