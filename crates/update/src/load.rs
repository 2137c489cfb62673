//! What is worked out from a world when an engine takes it. No update is sent.

use redwire_blocks::{Block, BlockView, Game, Kind, Power, power};
use redwire_world::RunState;

use crate::behaviour::cooking;
use crate::behaviour::daylight_detector::INTERVAL;
use crate::burnout::Burnout;
use crate::entities::Entities;
use crate::level::{Level, Run};
use crate::living::Living;
use crate::random::Random;
use crate::{WarningKind, block_entities};

impl Run {
    pub fn restore(&mut self, state: &RunState, game: Game) {
        self.burnout = Burnout::restore(self.time, &state.torch_toggles);
        self.occupied = state.occupied.iter().copied().collect();
        for &event in &state.block_events {
            self.block_events.push(event);
        }
        self.living = Living::restore(self.time, state);
        self.entities = Entities::restore(self.time, state, game);
        self.random = Random(state.seed);
        self.time_of_day = state.time_of_day;
        self.daylight_phase = (self.time.0 + 1 + i64::from(state.daylight_wait)) % INTERVAL;
    }

    pub fn save(&self) -> RunState {
        let mut state = RunState::default();
        state.torch_toggles = self.burnout.save(self.time);
        state.occupied = self.occupied.iter().map(|(&pos, &count)| (pos, count)).collect();
        state.block_events = self.block_events.save();
        self.living.save(self.time, &mut state);
        self.entities.save(self.time, &mut state);
        state.seed = self.random.0;
        state.time_of_day = self.time_of_day;
        if self.time_of_day.is_some() {
            let wait = (self.daylight_phase - 1 - self.time.0 % INTERVAL).rem_euclid(INTERVAL);
            state.daylight_wait = wait as u8;
        }
        state
    }
}

impl Level<'_> {
    /// Wakes the block entities that have work, and warns of what would already be under way.
    pub fn take_up_block_entities(&mut self) {
        let is_of_interest = |kind| {
            block_entities::ticks(kind)
                || matches!(kind, Kind::Chest | Kind::CommandBlock | Kind::StructureBlock)
        };
        for pos in self.positions_of(|state| is_of_interest(state.kind())) {
            let state = self.block(pos);
            if block_entities::ticks(state.kind()) {
                self.enrol(pos, state);
                cooking::warn_of_unknown_items(self, pos);
            }
            if state.block() == Block::TRAPPED_CHEST {
                self.store_comparator_output(pos, Power(self.occupants(pos).min(15) as u8));
            }
            let warning = match state.kind() {
                Kind::MovingPiston if self.data(pos).is_none_or(|data| data.moving.is_none()) => {
                    WarningKind::NothingCarried
                }
                Kind::CommandBlock | Kind::StructureBlock if power::is_receiving(self, pos) => {
                    WarningKind::Powered
                }
                _ => continue,
            };
            self.warn(pos, state.block(), warning);
        }
    }
}
