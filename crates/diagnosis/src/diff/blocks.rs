//! The blocks that differ between two builds.

use std::fmt;

use redwire::blocks::{Kind, Property, wire};
use redwire::{Block, BlockPos, BlockState, BlockView, Build};
use serde::Serialize;

use crate::place::position;

/// A position at which two builds differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BlockChange {
    /// The position, counted from the first build's minimum corner.
    #[serde(serialize_with = "position")]
    pub pos: BlockPos,
    /// The state in the first build, with any contents or text, or `None` for air.
    pub old: Option<String>,
    /// The same in the second.
    pub new: Option<String>,
}

impl fmt::Display for BlockChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.old.as_deref(), self.new.as_deref()) {
            (Some(old), Some(new)) => write!(f, "~ {} {old} -> {new}", self.pos),
            (Some(old), None) => write!(f, "- {} {old}", self.pos),
            (None, new) => write!(f, "+ {} {}", self.pos, new.unwrap_or_default()),
        }
    }
}

/// For each state, what a builder chose of it: all but what power and neighbours decide.
pub(super) struct Designs(Vec<BlockState>);

impl Designs {
    pub fn new() -> Self {
        Self(BlockState::all().map(design).collect())
    }

    pub fn of(&self, state: BlockState) -> BlockState {
        self.0[usize::from(state.id())]
    }
}

fn design(state: BlockState) -> BlockState {
    use Property::*;
    match state.kind() {
        _ if state.is_air() => BlockState::AIR,
        Kind::Wire if wire::is_dot(state) => Block::REDSTONE_WIRE.default_state(),
        Kind::Wire => Block::REDSTONE_WIRE.default_state().with_number(Power, 1),
        _ => [Power, Powered, Lit, Locked, Enabled, Triggered].into_iter().fold(
            state,
            |state, it| {
                let plain = state.block().default_state().get(it);
                plain.map_or(state, |value| state.with(it, value))
            },
        ),
    }
}

/// The positions that differ in design or contents, and those that differ only in state.
pub(super) fn compare(
    old: &Build,
    new: &Build,
    shift: BlockPos,
    designs: &Designs,
) -> [Vec<BlockChange>; 2] {
    let may_differ = |build: &Build, pos, other: &Build, there| {
        build.world.get(pos) != other.world.get(there)
            || build.world.label(pos) != Default::default()
            || build.world.block_entity(pos).is_some()
    };
    let in_old = old.world.blocks().map(|(pos, _)| pos);
    let in_new = new.world.blocks().map(|(pos, _)| pos);
    let mut positions: Vec<_> = (in_old.filter(|&pos| may_differ(old, pos, new, pos + shift)))
        .chain(in_new.filter(|&pos| may_differ(new, pos, old, pos - shift)).map(|pos| pos - shift))
        .chain(old.world.item_frames().map(|frame| frame.pos))
        .chain(new.world.item_frames().map(|frame| frame.pos - shift))
        .collect();
    positions.sort_unstable();
    positions.dedup();

    let (mut built, mut powered) = (Vec::new(), Vec::new());
    for pos in positions {
        let [before, after] = [Held::at(old, pos), Held::at(new, pos + shift)];
        let is_same_design = designs.of(before.state) == designs.of(after.state)
            && (&before.name, &before.contents) == (&after.name, &after.contents);
        let (old_text, new_text) = (before.text(), after.text());
        if old_text != new_text {
            let change = BlockChange { pos: pos - old.origin, old: old_text, new: new_text };
            if is_same_design { &mut powered } else { &mut built }.push(change);
        }
    }
    [built, powered]
}

/// All that is at a position.
struct Held {
    state: BlockState,
    /// The file's own name for a block that redwire does not know.
    name: Option<String>,
    contents: Vec<String>,
    output: Option<redwire::Power>,
}

impl Held {
    fn at(build: &Build, pos: BlockPos) -> Self {
        let (world, state) = (&build.world, build.world.get(pos));
        let name = (world.label(pos) != Default::default())
            .then(|| build.block_name(pos).replace("minecraft:", ""))
            .filter(|name| Block::from_name(name) != Some(state.block()));
        let mut contents: Vec<_> = world.items(pos).iter().map(stack_text).collect();
        if let Some(entity) = world.block_entity(pos) {
            contents.extend(entity.record.map(|disc| disc.name().to_owned()));
            contents.extend(entity.book.map(|it| format!("page {} of {}", it.page + 1, it.pages)));
            let disabled = (0..9).filter(|&slot| entity.is_disabled(slot));
            contents.extend(disabled.map(|slot| format!("slot {slot} disabled")));
        }
        let lines = build.sign_text(pos).filter(|lines| !lines.is_empty());
        contents.extend(lines.map(|lines| format!("{:?}", lines.join("\n"))));
        let sides = redwire::Direction::QUERY_ORDER.into_iter();
        let frames = sides.filter_map(|side| world.item_frame_signal(pos, side));
        contents.extend(frames.map(|signal| format!("an item frame that reads {signal}")));
        let output = (state.kind() == Kind::Comparator).then(|| world.comparator_output(pos));
        Self { state, name, contents, output }
    }

    fn text(&self) -> Option<String> {
        if self.state.is_air() && self.contents.is_empty() {
            return None;
        }
        let mut text =
            (self.name.clone()).unwrap_or_else(|| self.state.to_string().replace("minecraft:", ""));
        if let Some(output) = self.output {
            text += &format!(" giving {output}");
        }
        if !self.contents.is_empty() {
            text += &format!(" with {}", self.contents.join(", "));
        }
        Some(text)
    }
}

fn stack_text(stack: &redwire::ItemStack) -> String {
    let inside: Vec<_> = stack.contents().iter().map(stack_text).collect();
    let inside =
        if inside.is_empty() { String::new() } else { format!(" ({})", inside.join(", ")) };
    format!("{} {}{inside} in slot {}", stack.count, stack.item.name(), stack.slot)
}
