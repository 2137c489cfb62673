//! One build laid over another.

use ahash::AHashSet;
use redwire_blocks::{BlockPos, BlockState};

use crate::carried::{Foreign, Standing};
use crate::entity::{falling_without_an_entity, forget_progress};
use crate::export::Export;
use crate::loader::Cell;
use crate::ticks::NamedTick;
use crate::versions::{self, FLATTENING};
use crate::{Build, Format, FormatError};

const NEWER_BLOCKS: &str = "the pasted build has blocks of a later version than this build's";
const NEWER_STATES: &str = "blocks that lose a property of a later version than this build's";
const OLDER_HOST: &str = "the pasted build is of a later version than this build's, which may \
    lack some of its blocks and items";

impl Build {
    /// Writes the blocks of another build over this one's, with its minimum corner at the absolute
    /// position `corner`. Its air leaves what is there, nothing is updated, and the box stays as it is.
    ///
    /// Its block entities, entities and pending ticks come along, and those of the blocks that it
    /// replaces go. They take the form of this build's version, and a warning names what cannot.
    pub fn paste(&mut self, other: &Build, corner: BlockPos) -> Result<(), FormatError> {
        let shift = corner - other.origin;
        let mut export = Export::new(other, Format::Sponge);
        export.version = versions::effective(&self.carried);
        let (from, to) = (export.source_version, export.version);
        let host = versions::release(to);
        let blocks: Vec<_> = other.world.blocks().filter(|(_, state)| !state.is_air()).collect();
        let covered: AHashSet<_> = blocks.iter().map(|&(pos, _)| pos + shift).collect();
        self.forget(&covered);

        self.edit(|loader| {
            for &(pos, state) in &blocks {
                let cell = match other.carried.foreign_at(&other.world, pos) {
                    Some(foreign) if !matches!(foreign.standing, Standing::Renamed(_)) => {
                        let original = versions::respelled(foreign.original.clone(), from, to);
                        Cell { state, ..loader.label(Foreign { original, ..foreign.clone() })? }
                    }
                    _ if state.since() <= host => state.into(),
                    _ if state.block().since() > host => {
                        loader.warn(NEWER_BLOCKS.into());
                        state.into()
                    }
                    // WorldEdit drops a block with a property that the version lacks.
                    _ => {
                        export.losses.add(NEWER_STATES, pos);
                        versions::lowered(state, host).into()
                    }
                };
                loader.build.world.set(pos + shift, BlockState::AIR);
                loader.place(pos + shift, cell)?;
            }
            for (pos, entity) in export.block_entities() {
                if covered.contains(&(pos + shift)) {
                    loader.block_entity(pos + shift, export.block_entity(pos, entity)?)?;
                }
            }
            for entry in export.entities()? {
                let mut tags = export.entity(&entry, entry.base)?;
                forget_progress(&mut tags);
                loader.entity(entry.base + shift, entry.point, &tags)?;
            }
            let moved = |tick: NamedTick| NamedTick { pos: tick.pos + shift, ..tick };
            export.block_ticks().into_iter().try_for_each(|tick| loader.block_tick(moved(tick)))?;
            export.fluid_ticks().into_iter().try_for_each(|tick| loader.fluid_tick(moved(tick)))?;
            Ok(())
        })?;

        let mut run = other.run.clone();
        run.translate(shift);
        self.run.falling.extend(falling_without_an_entity(&run));
        self.run.torch_toggles.extend(run.torch_toggles);
        self.run.torch_toggles.sort_by_key(|toggle| (std::cmp::Reverse(toggle.age), toggle.pos));
        self.run.occupied.extend(run.occupied);
        self.run.occupied.sort_unstable();
        self.run.block_events.extend(run.block_events);

        let outside = covered.iter().filter(|&&pos| !self.contains(pos));
        if let Some(first) = outside.clone().min() {
            let (count, first) = (outside.count(), *first - self.origin);
            let warning = format!("pasted blocks outside the box: {count}, the first at {first}");
            self.carried.warnings.push(warning);
        }
        if (FLATTENING..versions::OURS.min(from)).contains(&to) {
            self.carried.warnings.push(OLDER_HOST.into());
        }
        let theirs = other.warnings().iter().cloned().chain(export.losses.lines(other.origin));
        let theirs = theirs.map(|warning| format!("in the pasted build, {warning}"));
        self.carried.warnings.extend(theirs);
        Ok(())
    }

    /// Drops what a run remembers about these positions.
    fn forget(&mut self, positions: &AHashSet<BlockPos>) {
        let (run, origin) = (&mut self.run, self.origin);
        self.pending.retain(|tick| !positions.contains(&tick.pos));
        run.torch_toggles.retain(|toggle| !positions.contains(&toggle.pos));
        run.occupied.retain(|(pos, _)| !positions.contains(pos));
        run.block_events.retain(|event| !positions.contains(&event.pos));
        run.fluid_ticks.retain(|tick| !positions.contains(&tick.pos));
        for ticks in [&mut self.carried.foreign_ticks, &mut self.carried.fluid_ticks] {
            ticks.retain(|tick| !positions.contains(&(origin + tick.pos)));
        }
    }
}
