//! Getting there: path following, the guided random walk, links and obstacle avoidance.

mod corridor;
mod danger;
mod flight;
mod lag;
mod legs;
pub(crate) mod link_queue;
mod obstacle_avoidance;
mod parameters;
mod path_following;
mod path_queue;
mod rating;
mod request;
mod review;
mod right_of_way;
mod stuck;
mod walk;
mod way_costs;
mod weave;
mod yielding;

pub(crate) use corridor::PathCorridor;
pub(crate) use flight::Flight;
pub(crate) use lag::Lag;
pub(crate) use legs::{Leg, Ring, STAND};
pub(crate) use obstacle_avoidance::{Motion, Steering};
pub(crate) use path_following::{Path, RouteState};
pub(crate) use path_queue::PathQueue;
pub(crate) use rating::rate;
pub(crate) use request::WalkRequest;
pub(crate) use review::Circumstances;
pub(crate) use right_of_way::Precedence;
pub(crate) use stuck::{Queue, StuckDetector};
pub(crate) use walk::{Stride, Walk};
pub(crate) use way_costs::{Outlook, WayCosts};
pub(crate) use weave::Weave;
