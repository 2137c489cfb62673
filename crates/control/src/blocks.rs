//! Reading and editing blocks by their positions.

use base64::prelude::{BASE64_STANDARD, Engine};
use redwire::formats::{Case, CaseError, Format};
use redwire::{Action, BlockPos, BlockState};
use serde_json::{Map, Value, json};

use crate::error::refusal;
use crate::source::block_box;
use crate::{Area, Error, Position, Session};

/// The most blocks in one reply.
const MAX_LISTED: usize = 2_000_000;

impl Session {
    pub(crate) fn in_world(&self, pos: Position) -> Result<BlockPos, Error> {
        let (pos, origin) = (BlockPos::from(pos), self.simulator().origin());
        // A sum that wraps around is far outside too.
        Some(origin + pos).filter(|pos| pos.is_in_world()).ok_or_else(|| {
            refusal(format!(
                "{pos} is outside the world, which has y from -64 to 319 and x and z within \
                 30,000,000 of 0; the build's corner is at {origin} in it"
            ))
        })
    }

    pub(crate) fn spelled(&self, state: BlockState) -> String {
        state.in_game(self.simulator().game()).to_string()
    }

    pub(crate) fn apply(&mut self, action: Action) -> Result<Value, Error> {
        Ok(self.driver.apply(action)?.into())
    }

    /// An action that counts as an edit even on the block of an input.
    pub(crate) fn edit(&mut self, action: Action) -> Result<Value, Error> {
        self.apply(action).inspect(|_| self.is_edited = true)
    }

    /// The reader of case files knows every action, with its items and entities.
    pub(crate) fn act(&mut self, written: &Map<String, Value>) -> Result<Value, Error> {
        let mut entry = written.clone();
        if entry.insert("tick".into(), 0.into()).is_some() {
            return Err(refusal("an action is carried out now, so it has no `tick`"));
        }
        let game = self.simulator().game().name();
        let case = json!({ "game": game, "blocks": [], "ticks": 0, "actions": [entry] });
        let mut case = Case::from_json(&case.to_string()).map_err(|error| match error {
            CaseError::Entry { problem, .. } => refusal(problem),
            // The line and column are in a text that the caller has not seen.
            error => refusal(error.to_string().split(" at line ").next().unwrap_or_default()),
        })?;
        let mut action = case.actions.remove(0).action;
        if let Some(pos) = action.pos_mut() {
            *pos = self.in_world((*pos).into())?;
        }
        let Action::Spawn { entity } = &mut action else { return self.apply(action) };
        entity.translate(self.simulator().origin());
        let number = self.simulator().run_state().last_entity.0 + 1;
        self.apply(action).map(|_| number.into())
    }

    pub(crate) fn blocks(&self, area: Option<Area>) -> Result<Value, Error> {
        let (origin, area) = (self.simulator().origin(), area.map(block_box));
        let build = self.to_build();
        let blocks = build.world.blocks().map(|(pos, state)| (pos - origin, state));
        let blocks = blocks.filter(|&(pos, _)| area.is_none_or(|area| area.contains(pos)));
        let mut blocks: Vec<_> = blocks.take(MAX_LISTED + 1).collect();
        if blocks.len() > MAX_LISTED {
            return Err(refusal(format!("there are more than {MAX_LISTED} blocks: give a `box`")));
        }
        blocks.sort_unstable_by_key(|&(pos, _)| pos);
        let entry = |(pos, state)| json!([<[i32; 3]>::from(pos), self.spelled(state)]);
        Ok(blocks.into_iter().map(entry).collect())
    }

    pub(crate) fn export(&mut self, extension: &str) -> Result<Value, Error> {
        let (file, losses) = self.exported(extension)?;
        losses.into_iter().for_each(|loss| self.warn(format!("in a .{extension} file, {loss}")));
        Ok(file.into())
    }

    /// The file in base 64, and what it cannot hold.
    pub(crate) fn exported(&self, extension: &str) -> Result<(String, Vec<String>), Error> {
        let format = Format::for_writing(format!("build.{extension}").as_ref()).map_err(|_| {
            refusal(format!("the format is schem, litematic, nbt or schematic, not `{extension}`"))
        })?;
        let (bytes, losses) = (self.to_build().to_bytes(format))
            .map_err(|error| Error::Format("write the build".into(), error))?;
        Ok((BASE64_STANDARD.encode(bytes), losses))
    }
}
