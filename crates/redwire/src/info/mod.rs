//! What can be said about a build without running it.

mod unrest;

use std::collections::BTreeMap;

use redwire_blocks::{Block, BlockPos, Kind};
use redwire_formats::{Build, UnknownBlock};

use crate::game;

/// A description of a build, which need not be one that can be simulated. Its positions count from
/// the build's minimum corner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Info {
    /// How many blocks there are of each namespaced name, as the file spells it, leaving out air.
    pub counts: BTreeMap<String, usize>,
    /// The levers, buttons and pressure plates, sorted by position.
    pub inputs: Vec<(BlockPos, Block)>,
    /// The lamps, copper bulbs, note blocks, doors and trapdoors, sorted by position.
    pub outputs: Vec<(BlockPos, Block)>,
    /// The blocks that keep it from being simulated, sorted by name.
    pub unsupported: Vec<UnknownBlock>,
    /// Whether nothing is pending, no entity would move, and every block agrees with the power that it gets.
    pub at_rest: bool,
    /// What was doubtful in the file, and what is in its rules and in the circuit.
    pub warnings: Vec<String>,
}

impl Info {
    /// Describes a build.
    pub fn of(build: &Build) -> Self {
        let build = &*game::decided(build);
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (pos, state) in build.world.blocks() {
            let list = match state.kind() {
                Kind::Lever | Kind::Button | Kind::PressurePlate => &mut inputs,
                Kind::Lamp | Kind::CopperBulb => &mut outputs,
                Kind::NoteBlock | Kind::Door | Kind::Trapdoor => &mut outputs,
                _ => continue,
            };
            list.push((pos - build.origin, state.block()));
        }
        inputs.sort_unstable();
        outputs.sort_unstable();
        let survey = unrest::Survey::of(build);
        Self {
            counts: build.block_counts(),
            inputs,
            outputs,
            unsupported: unsupported(build),
            at_rest: survey.is_at_rest(),
            warnings: [
                build.warnings(),
                game::warning(build).as_slice(),
                &survey.warnings(build.origin),
            ]
            .concat(),
        }
    }

    /// The warnings about a circuit that is not at rest or whose blocks do not fit together. They are
    /// those that [`of`](Self::of) gives last.
    pub fn circuit_warnings(build: &Build) -> Vec<String> {
        circuit_warnings(&game::decided(build))
    }
}

pub(crate) fn circuit_warnings(build: &Build) -> Vec<String> {
    unrest::Survey::of(build).warnings(build.origin)
}

pub(crate) fn unsupported(build: &Build) -> Vec<UnknownBlock> {
    let mut all = build.unknown_blocks();
    for found in redwire_update::unsupported(&build.world) {
        let name = found.block.to_string();
        let mut block = UnknownBlock::new(name, found.count, found.first - build.origin);
        // The engines also see the stand-ins of the unknown blocks.
        if found.block == Block::SCULK_SENSOR {
            let real = (build.world.blocks())
                .filter(|&(pos, state)| {
                    state.block() == found.block && build.block_name(pos) == block.name
                })
                .map(|(pos, _)| pos - build.origin);
            let real: Vec<_> = real.collect();
            let Some(&first) = real.iter().min() else { continue };
            (block.count, block.first) = (real.len(), first);
        }
        all.push(block);
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}
