//! `--status`: writes what is on screen to a JSON file, for a script that drives the window.

use super::error::ViewerResult;
use super::frame::DrawList;
use super::game::Game;
use super::net::PeerStatus;
use glam::Vec2;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

/// Refuses a path that holds anything but an earlier status file, such as the scenario that is being played.
pub fn check_path(path: &Path) -> ViewerResult {
    let Ok(existing) = fs::metadata(path) else { return Ok(()) };
    let is_status_file = || {
        let content = File::open(path).ok().map(BufReader::new);
        let json = content.and_then(|content| serde_json::from_reader::<_, Value>(content).ok());
        json.is_some_and(|json| json.get("tick").is_some() && json.get("paused").is_some())
    };
    if existing.is_file() && (existing.len() == 0 || is_status_file()) {
        return Ok(());
    }
    Err(format!("{}: it is not a status file, so it is not written over", path.display()).into())
}

/// Describes what is on screen in a match. `scale` is in pixels per point.
pub fn of_match(game: &Game, frame: &DrawList, scale: f32) -> Value {
    let arena = game.arena();
    let goals = frame.goals.iter().copied().collect::<BTreeMap<_, _>>();
    let creatures = game.bodies.iter().map(|body| {
        json!({
            "id": body.id.to_bits(),
            "squad": arena.fighter(body.id).map(|fighter| arena.squad_of(fighter)),
            "at": body.at,
            "height": body.feet,
            "eye_height": body.eye_height,
            "health": body.health,
            "selected": game.commander.is_selected(body.id),
            "icon": goals.get(&body.id).map(|icon| format!("{icon:?}")),
        })
    });
    json!({
        "tick": arena.ticks(),
        "end": game.playback.timeline.end(),
        "paused": game.playback.is_paused(),
        "facing": game.gunner.as_ref().map(|gunner| gunner.facing()),
        "pitch": game.gunner.as_ref().map(|gunner| gunner.pitch()),
        "storey": game.cutaway.as_ref().map(|cutaway| cutaway.storey().0),
        "origin": game.camera.on_screen(Vec2::ZERO) * scale,
        "cell": game.camera.zoom() * scale,
        "view": game.camera.view().map(|corner| corner * scale),
        "host": if let Some(PeerStatus::Waiting(lobby)) = &game.peer { Some(lobby.address) } else { None },
        "hashes": game.settled_hashes(),
        "dialog": game.dialog.as_ref().map(|dialog| format!("{dialog:?}")),
        "texts": frame.labels.iter().map(|label| &label.words).collect::<Vec<_>>(),
        "connection": game.connection_notice(),
        "notice": game.notice(),
        "diagnostic": game.diagnostic,
        "creatures": creatures.collect::<Vec<_>>(),
    })
}

/// Replaces the status file atomically, so that a reader never finds half of it.
pub fn write(path: &Path, status: &Value) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(status.to_string().as_bytes())?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
