//! Probes: positions whose level is followed from game tick to game tick, at full speed.

use redwire_blocks::{BlockPos, BlockView, Kind, Power, Property, power};

slotmap::new_key_type! {
    /// Names a probe of one simulator and of its clones.
    pub struct ProbeId;
}

/// A probe whose level differs from the one last reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbeChange {
    /// The probe.
    pub probe: ProbeId,
    /// Its level now.
    pub level: Power,
}

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub pos: BlockPos,
    pub reported: Power,
}

pub(crate) fn level(view: &impl BlockView, pos: BlockPos) -> Power {
    let state = view.block(pos);
    match state.kind() {
        Kind::Door | Kind::Trapdoor | Kind::FenceGate => Power::full_if(state.is(Property::Open)),
        Kind::CopperBulb => Power::full_if(state.is(Property::Lit)),
        Kind::Lamp | Kind::NoteBlock | Kind::Rail | Kind::Tripwire => state.level(),
        Kind::Target => state.level().max(power::strong_received(view, pos)),
        Kind::Jukebox => power::output(view, pos, state).max(power::strong_received(view, pos)),
        _ if power::is_source(state) => power::output(view, pos, state),
        _ if state.conducts() => power::strong_received(view, pos),
        _ => power::weak_received(view, pos),
    }
}
