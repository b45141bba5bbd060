//! Getting there: path following, the guided random walk, links, dodging and obstacle avoidance.

mod areas;
mod corridor;
mod danger;
mod dodge;
mod lag;
mod legs;
pub(crate) mod link_queue;
mod obstacle_avoidance;
mod path_following;
mod path_queue;
mod rating;
mod request;
mod stuck;
mod walk;
mod weave;

pub(crate) use corridor::PathCorridor;
pub(crate) use lag::Lag;
pub(crate) use legs::{Leg, Ring, STAND};
pub(crate) use obstacle_avoidance::{Motion, Steering};
pub(crate) use path_following::{Path, RouteState};
pub(crate) use path_queue::PathQueue;
pub(crate) use rating::rate;
pub(crate) use request::WalkRequest;
pub(crate) use stuck::{Chase, Queue, StuckDetector};
pub(crate) use walk::{Circumstances, Stride, Walk};
pub(crate) use weave::Weave;
