//! A state as one version of the game writes it.

use std::fmt;

use crate::state_text::write_state;
use crate::{BlockState, Game, Property, Value, layout};

/// A state with the name and the properties that a version gives it. It displays as that text.
///
/// A value that the version cannot express is kept, so the text always parses as the same state.
///
/// ```
/// use redwire_blocks::{Block, Game};
///
/// let barrier = Block::BARRIER.default_state();
/// assert_eq!(barrier.in_game(Game::V1_20).to_string(), "minecraft:barrier");
/// assert_eq!(barrier.in_game(Game::V1_21).to_string(), "minecraft:barrier[waterlogged=false]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateInGame {
    state: BlockState,
    game: Game,
}

impl BlockState {
    /// The state as a version writes it.
    pub fn in_game(self, game: Game) -> StateInGame {
        StateInGame { state: self, game }
    }
}

impl StateInGame {
    /// The block's name without its namespace.
    pub fn name(self) -> &'static str {
        self.state.block().name_in(self.game)
    }

    /// Each property with its value, sorted by name.
    pub fn properties(self) -> impl Iterator<Item = (Property, Value)> {
        let mut properties: Vec<_> = self.state.properties().collect();
        for gain in layout::gains(self.state.block()) {
            let Some(implied) = gain.implied else { continue };
            if self.game < gain.since {
                properties.retain(|&pair| pair != (gain.property, implied));
            } else if self.state.get(gain.property).is_none() {
                properties.push((gain.property, implied));
            }
        }
        properties.sort_by_key(|(property, _)| property.name());
        properties.into_iter()
    }
}

impl fmt::Display for StateInGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_state(f, self.name(), self.properties())
    }
}
