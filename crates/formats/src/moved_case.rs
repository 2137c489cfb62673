//! A case somewhere else in the world.

use redwire_blocks::{BlockBox, BlockPos};
use redwire_world::Action;

use crate::{Case, FormatError};

impl Case {
    /// Moves the experiment so that its build's minimum corner is at `origin`. It then expects
    /// nothing, since the order of updates and the rounding of entities' paths depend on position.
    pub fn move_to(&mut self, origin: BlockPos) -> Result<(), FormatError> {
        let offset = origin - self.build.origin;
        if !self.chunks.is_empty() && (offset.x | offset.z) & 15 != 0 {
            let problem = "a case that pauses chunks can move only by whole chunks";
            return Err(FormatError::Unsupported(problem.into()));
        }
        for step in &mut self.actions {
            if let Action::Spawn { entity } = &mut step.action {
                entity.translate(offset);
            } else if let Some(pos) = step.action.pos_mut() {
                *pos = *pos + offset;
            }
        }
        for change in &mut self.chunks {
            change.chunk.x = change.chunk.x.wrapping_add(offset.chunk().x);
            change.chunk.z = change.chunk.z.wrapping_add(offset.chunk().z);
        }
        self.watch = self.watch.map(|area| BlockBox::new(area.min + offset, area.max + offset));
        self.build.move_to(origin);
        self.expect.clear();
        Ok(())
    }
}
