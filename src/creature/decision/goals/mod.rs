//! The built-in goal kinds. To add one, copy `face.rs` and give it a line below.

use super::scoring::Scorer;
use std::sync::Arc;

macro_rules! built_in {
    ($($name:literal => $file:ident::$kind:ident,)+) => {
        $(mod $file;)+

        pub(super) fn built_in() -> impl Iterator<Item = (&'static str, Arc<dyn Scorer>)> {
            [$(($name, Arc::new($file::$kind) as Arc<dyn Scorer>),)+].into_iter()
        }
    };
}

// `KindId::MOVE` is the first. Of reactions that score the same, the earlier kind wins.
built_in! {
    "move" => moving::Move,
    "attack" => attack::Attack,
    "avoid" => avoid::Avoid,
    "get_item" => get_item::GetItem,
    "face" => face::Face,
    "use_ability" => use_ability::UseAbility,
    "orbit" => orbit::Orbit,
}
