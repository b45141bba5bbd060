//! The actions that keys can trigger, and the key bindings.

use crate::viewer::error::ViewerResult;
pub use ggez::winit::keyboard::KeyCode;
use glam::Vec2;
use ron::extensions::Extensions;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

const STANDARD: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/keys.ron"));
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 16;

/// The side that a player controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PlayerSide {
    Commander,
    Gunner,
}

/// Declares each action once: the side that has it, its name in code and in a file, and its line in the help.
macro_rules! actions {
    ($($side:expr => { $($action:ident $field:ident $label:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum InputAction { $($($action,)*)* }

        impl InputAction {
            pub const ALL: &[Self] = &[$($(Self::$action,)*)*];

            /// The side on which the action is available, or `None` for both sides.
            pub fn side(self) -> Option<PlayerSide> {
                match self { $($(Self::$action => $side,)*)* }
            }

            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)*)* }
            }

            fn field(self) -> &'static str {
                match self { $($(Self::$action => stringify!($field),)*)* }
            }
        }

        #[derive(Deserialize)]
        #[serde(rename = "Keys", deny_unknown_fields)]
        struct KeysFile { version: Option<u32>, $($($field: Option<Vec<KeyCode>>,)*)* }

        impl KeysFile {
            fn listed(self) -> impl Iterator<Item = (InputAction, Vec<KeyCode>)> {
                [$($(self.$field.map(|keys| (InputAction::$action, keys)),)*)*].into_iter().flatten()
            }
        }
    };
}

actions! {
    Some(PlayerSide::Commander) => {
        AttackMove attack_move "Attack-move",
        Patrol patrol "Patrol",
        Guard guard "Guard",
        Ambush ambush "Ambush",
        Hold hold "Hold",
        Stop stop "Stop",
        Stance stance "Next stance",
        Together together "Keep together",
        Build build "Build, or the next building",
        Ability1 ability_1 "First ability",
        Ability2 ability_2 "Second ability",
        Ability3 ability_3 "Third ability",
        Ability4 ability_4 "Fourth ability",
        SelectAll select_all "Select all",
        Centre centre "Look at the selection",
        WholeMap whole_map "Show the whole map",
        PanUp pan_up "Pan up",
        PanLeft pan_left "Pan left",
        PanDown pan_down "Pan down",
        PanRight pan_right "Pan right",
        FloorUp floor_up "Show the floor above",
        FloorDown floor_down "Cut this floor away",
        PokeMove poke_move "Put the creature elsewhere",
        PokeNoise poke_noise "Make a noise",
    }
    Some(PlayerSide::Gunner) => {
        Forward forward "Forward",
        Left left "Left",
        Back back "Back",
        Right right "Right",
        TurnLeft turn_left "Turn left",
        TurnRight turn_right "Turn right",
        Jump jump "Jump",
        Crouch crouch "Crouch",
        GunnerAbility1 gunner_ability_1 "First ability",
        GunnerAbility2 gunner_ability_2 "Second ability",
        GunnerAbility3 gunner_ability_3 "Third ability",
        GunnerAbility4 gunner_ability_4 "Fourth ability",
        GunnerPause gunner_pause "Pause",
    }
    None => {
        SwitchSide switch_side "Commander or gunner",
        Debugger debugger "Debugger",
        Reveal reveal "Reveal every team",
        Breakpoint breakpoint "Breakpoint on its step",
        PokeKill poke_kill "Kill the creature",
        Pause pause "Pause",
        Step step "One tick",
        Rewind rewind "Back five seconds",
        Slower slower "Slower",
        Faster faster "Faster",
        QuickSave quick_save "Quick save",
        QuickLoad quick_load "Quick load",
        SaveReplay save_replay "Save a replay",
        PlayReplay play_replay "Watch from the start",
        Restart restart "Restart",
        Screenshot screenshot "Screenshot",
        Help help "Help",
        Menu menu "Cancel, or the menu",
    }
}

impl InputAction {
    pub const ABILITIES: [Self; 4] = [Self::Ability1, Self::Ability2, Self::Ability3, Self::Ability4];
    pub const GUNNER_ABILITIES: [Self; 4] =
        [Self::GunnerAbility1, Self::GunnerAbility2, Self::GunnerAbility3, Self::GunnerAbility4];

    /// Whether the action is disabled in a two-player match.
    pub fn is_for_one_player(self) -> bool {
        use InputAction::*;
        let pokes = [PokeMove, PokeNoise, PokeKill];
        let files = [QuickSave, QuickLoad, Restart];
        let others = [SwitchSide, Reveal, Breakpoint, Pause, GunnerPause, Step, Rewind, Slower, Faster, PlayReplay];
        pokes.contains(&self) || files.contains(&self) || others.contains(&self)
    }

    /// Whether the action happens again each time that its held key repeats.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Rewind)
    }

    fn is_for(self, side: PlayerSide) -> bool {
        self.side().is_none_or(|own| own == side)
    }

    /// Whether two actions may not have the same key.
    fn clashes_with(self, other: Self) -> bool {
        let shares_a_side = other.side().is_none_or(|side| self.is_for(side));
        self != other && shares_a_side && !self.yields_to(other) && !other.yields_to(self)
    }

    /// Whether this action may share its key with `other`, a gunner's action, which then wins in first person.
    fn yields_to(self, other: Self) -> bool {
        let is_for_debugging: bool = matches!(self, Self::Debugger | Self::Reveal);
        (is_for_debugging && other.side() == Some(PlayerSide::Gunner)) || (self, other) == (Self::Pause, Self::Jump)
    }
}

/// The key bindings, and the labels of the keys.
#[derive(Clone, Default)]
pub struct KeyBindings {
    bound: Vec<(KeyCode, InputAction)>,
    /// The character that each key types in the player's keyboard layout, where that is known.
    letters: BTreeMap<KeyCode, char>,
}

impl KeyBindings {
    pub fn standard() -> Self {
        Self::default().changed("keys.ron", STANDARD).expect("the standard keys are valid")
    }

    /// Loads a key file, and applies its changes to the standard bindings.
    pub fn load(path: &Path) -> ViewerResult<Self> {
        let name = path.display().to_string();
        let mut text = String::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text))
            .map_err(|error| format!("{name}: {error}"))?;
        if text.len() as u64 > MAX_BYTES {
            return Err(format!("{name}: a file of keys has at most {MAX_BYTES} bytes").into());
        }
        Ok(Self::standard().changed(&name, text.trim_start_matches('\u{feff}'))?)
    }

    /// Applies the text of a key file. Each listed action loses its old keys, and takes its new keys from other
    /// actions.
    fn changed(mut self, file: &str, text: &str) -> Result<Self, String> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let written: KeysFile = options
            .from_str(text)
            .map_err(|error| format!("{file}:{}:{}: {}", error.span.start.line, error.span.start.col, error.code))?;
        if let Some(version) = written.version.filter(|version| *version != VERSION) {
            return Err(format!("{file}: it has format version {version}, and this release reads {VERSION}"));
        }
        let mut new: Vec<(KeyCode, InputAction)> = Vec::new();
        for (action, keys) in written.listed() {
            let clashes = |(key, other): &(KeyCode, InputAction)| keys.contains(key) && other.clashes_with(action);
            if let Some((key, other)) = new.iter().find(|bound| clashes(bound)) {
                return Err(format!("{file}: `{}` and `{}` both have {key:?}", other.field(), action.field()));
            }
            // A player who names a key for pausing means it on both sides, unless the file gives it to the jump too.
            let is_taken_back = |&(key, other): &(KeyCode, InputAction)| {
                keys.contains(&key) && (action, other) == (InputAction::Pause, InputAction::Jump)
            };
            self.bound.retain(|bound| bound.1 != action && !clashes(bound) && !is_taken_back(bound));
            new.extend(keys.iter().map(|key| (*key, action)));
        }
        self.bound.extend(new);
        Ok(self)
    }

    /// The action that a key triggers on a side. An action of that side alone wins over one of both sides.
    pub fn action(&self, key: KeyCode, side: PlayerSide) -> Option<InputAction> {
        let actions = self.bound.iter().filter(|(bound, action)| *bound == key && action.is_for(side));
        actions.map(|(_, action)| *action).min_by_key(|action| action.side().is_none())
    }

    /// The actions of the keys that are down.
    pub fn held(&self, keys: &[KeyCode], side: PlayerSide) -> HeldActions {
        HeldActions(keys.iter().filter_map(|key| self.action(*key, side)).collect())
    }

    /// Every key that is bound to an action.
    pub fn all(&self) -> impl Iterator<Item = KeyCode> {
        self.bound.iter().map(|(key, _)| *key)
    }

    /// Records the character that a key types without modifiers. Digits and number pad keys keep their usual names.
    pub fn learn(&mut self, key: KeyCode, letter: char) {
        if !letter.is_whitespace()
            && !letter.is_control()
            && digit(key).is_none()
            && !format!("{key:?}").starts_with("Numpad")
        {
            self.letters.insert(key, letter);
        }
    }

    /// An action's first key, as it is printed on the keyboard.
    pub fn name(&self, action: InputAction) -> String {
        let Some((key, _)) = self.bound.iter().find(|bound| bound.1 == action) else { return String::new() };
        let name = self.letters.get(key).map_or_else(|| format!("{key:?}"), |letter| letter.to_uppercase().collect());
        let short = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
        short.unwrap_or(if name == "Escape" { "Esc" } else { &name }).to_owned()
    }
}

/// The actions whose keys are down.
pub struct HeldActions(Vec<InputAction>);

impl HeldActions {
    pub fn contains(&self, action: InputAction) -> bool {
        self.0.contains(&action)
    }

    /// -1 while only `less` is held, 1 while only `more` is held, and otherwise 0.
    pub fn axis(&self, less: InputAction, more: InputAction) -> f32 {
        f32::from(self.contains(more)) - f32::from(self.contains(less))
    }

    /// The direction in which the keys pan the map.
    pub fn pan(&self) -> Vec2 {
        Vec2::new(
            self.axis(InputAction::PanLeft, InputAction::PanRight),
            self.axis(InputAction::PanUp, InputAction::PanDown),
        )
    }
}

/// Whether a key is Ctrl, Alt or the system's own modifier, with which other keys make shortcuts.
pub fn is_shortcut_modifier(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(key, ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight)
}

/// The number on a key of the top row.
pub fn digit(key: KeyCode) -> Option<usize> {
    use KeyCode::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
        .iter()
        .position(|digit| *digit == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_standard_key() {
        let keys = KeyBindings::standard();
        assert!(InputAction::ALL.iter().all(|action| !keys.name(*action).is_empty()));
        assert_eq!(keys.action(KeyCode::KeyA, PlayerSide::Commander), Some(InputAction::AttackMove));
        assert_eq!(keys.action(KeyCode::KeyA, PlayerSide::Gunner), Some(InputAction::Left));
    }

    #[test]
    fn a_rebound_key_leaves_its_old_action_on_that_side_alone() {
        let keys = KeyBindings::standard().changed("mine.ron", "Keys(patrol: [KeyA])").unwrap();
        assert_eq!(keys.action(KeyCode::KeyA, PlayerSide::Commander), Some(InputAction::Patrol));
        assert_eq!(keys.action(KeyCode::KeyP, PlayerSide::Commander), None);
        assert_eq!(keys.action(KeyCode::KeyA, PlayerSide::Gunner), Some(InputAction::Left));
    }

    #[test]
    fn a_file_of_version_1_opens_and_a_newer_one_is_refused() {
        let keys = KeyBindings::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/keys_v1.ron")).unwrap();
        assert_eq!(keys.action(KeyCode::KeyQ, PlayerSide::Commander), Some(InputAction::Patrol));
        assert!(keys.changed("new.ron", "Keys(version: 2)").err().unwrap().contains("version 2"));
    }

    #[test]
    fn a_file_with_keys_for_abilities_and_floors_opens() {
        let keys =
            KeyBindings::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/more_keys_v1.ron")).unwrap();
        assert_eq!(keys.action(KeyCode::KeyU, PlayerSide::Commander), Some(InputAction::Ability1));
        assert_eq!(keys.action(KeyCode::Insert, PlayerSide::Commander), Some(InputAction::FloorUp));
        assert_eq!(keys.action(KeyCode::KeyJ, PlayerSide::Gunner), Some(InputAction::Breakpoint));
    }

    #[test]
    fn a_file_may_give_the_debuggers_key_to_the_gunner_too() {
        let keys = KeyBindings::standard().changed("mine.ron", "Keys(debugger: [KeyX], forward: [KeyX])").unwrap();
        let actions = [PlayerSide::Commander, PlayerSide::Gunner].map(|side| keys.action(KeyCode::KeyX, side));
        assert_eq!(actions, [Some(InputAction::Debugger), Some(InputAction::Forward)]);
    }

    #[test]
    fn space_jumps_in_first_person_unless_a_file_names_it_for_pausing() {
        let in_first_person = |text| {
            KeyBindings::standard().changed("mine.ron", text).unwrap().action(KeyCode::Space, PlayerSide::Gunner)
        };
        assert_eq!(
            ["Keys()", "Keys(pause: [Space])"].map(in_first_person),
            [InputAction::Jump, InputAction::Pause].map(Some)
        );
    }

    #[test]
    fn a_key_is_named_as_the_layout_has_it() {
        let mut keys = KeyBindings::standard();
        for (key, letter) in [(KeyCode::KeyA, 'q'), (KeyCode::Space, ' ')] {
            keys.learn(key, letter);
        }
        assert_eq!([InputAction::AttackMove, InputAction::Pause].map(|action| keys.name(action)), ["Q", "Space"]);
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text| KeyBindings::standard().changed("mine.ron", text).err().unwrap();
        assert!(error("Keys(\n  patorl: [KeyA])").starts_with("mine.ron:2:"));
        assert!(error("Keys(patrol: [Kay])").contains("Kay"));
        assert!(error("Keys(patrol: [KeyA], patrol: [KeyB])").contains("patrol"));
        assert_eq!(error("Keys(patrol: [KeyQ], pause: [KeyQ])"), "mine.ron: `patrol` and `pause` both have KeyQ");
    }
}
