//! Which of the rules that differ between versions could change what a build does.
//!
//! It goes by the blocks as they stand, and errs towards yes where pistons could rearrange them.

use std::collections::BTreeMap;

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Property, Rule};
use redwire_formats::Build;
use redwire_world::World;

/// The blocks that stand on a floor and break without it.
const COMPONENTS: [Kind; 3] = [Kind::Wire, Kind::Repeater, Kind::Comparator];

pub(super) struct Blocks<'a> {
    world: &'a World,
    by_kind: BTreeMap<Kind, Vec<BlockPos>>,
    has_entities: bool,
}

impl<'a> Blocks<'a> {
    pub fn of(build: &'a Build) -> Self {
        let world = &build.world;
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for (pos, state) in world.blocks().filter(|(_, state)| state.kind() != Kind::Inert) {
            by_kind.entry(state.kind()).or_default().push(pos);
        }
        Self { world, by_kind, has_entities: !build.run.entities.is_empty() }
    }

    pub fn could_feel(&self, rule: Rule) -> bool {
        self.judge(rule).unwrap_or(true)
    }

    /// `None` for a rule that is not known here.
    fn judge(&self, rule: Rule) -> Option<bool> {
        use Kind::*;
        let has_pistons = self.has(&[Piston]);
        let moves_entities = self.has_entities || self.has(&[Dispenser, Crafter]);
        let stands_on = |kinds: &[Kind], floor| {
            self.any(&[floor], |pos, _| kinds.contains(&self.world.get(pos.up()).kind()))
        };
        let is_wet = |_, state: BlockState| state.is(Property::Waterlogged);
        Some(match rule {
            // Other blocks do nothing after sending their updates, unless they break meanwhile.
            Rule::QueuedUpdates => {
                self.has(&[Piston, Rail, TripwireHook, Sponge])
                    || [Trapdoor, Tnt].into_iter().any(|floor| stands_on(&COMPONENTS, floor))
            }
            Rule::DiagonalUpdatesReachOnlyWire => self.any(&[Wire], |pos, _| {
                let beside = Direction::HORIZONTAL_ORDER.map(|side| pos.offset(side));
                let mut diagonal = beside.into_iter().flat_map(|pos| [pos.up(), pos.down()]);
                diagonal.any(|pos| self.would_act_on_a_tick(pos, has_pistons))
            }),
            Rule::VinesHoldOnSupportingFaces => self.any(&[BubbleSource], |pos, _| {
                let clings =
                    |it: BlockState| [Block::VINE, Block::GLOW_LICHEN].contains(&it.block());
                self.neighbors(pos).any(clings)
            }),
            Rule::LeavesHoldWater => {
                self.any(&[Leaves], is_wet) || self.touch(Leaves, &[Dispenser])
            }
            Rule::JukeboxPlays => {
                self.touch(Jukebox, &[Wire, Hopper, Dispenser])
                    || self.any(&[Jukebox], |_, state| state.is(Property::HasRecord))
            }
            Rule::BrewingUpdatesComparators => self.has(&[BrewingStand]) && self.has(&[Comparator]),
            Rule::RefuellingRoundsProgressUp => {
                self.touch(Furnace, &[Hopper, Dispenser, Crafter])
                    || self.any(&[Furnace], |pos, _| self.world.items(pos).len() > 1)
            }
            Rule::WireClimbsTrapdoors => stands_on(&[Wire], Trapdoor),
            Rule::HeadsTuneNoteBlocks => stands_on(&[Head], NoteBlock),
            Rule::SpongeReachesSix => self.has(&[Sponge]) && self.has(&[Liquid, Dispenser]),
            Rule::ShapeUpdatesBreakComponents => {
                has_pistons && self.has(&COMPONENTS) || stands_on(&COMPONENTS, Trapdoor)
            }
            Rule::HeadsFollowPower => self.touch(Head, &[Observer]),
            Rule::BarriersHoldWater => {
                self.any(&[Waterlogged], |_, state| state.block() == Block::BARRIER)
            }
            Rule::PotsHoldItems => self.touch(DecoratedPot, &[Hopper, Dispenser, Comparator]),
            Rule::FailedPullRestoresSilently => {
                let pulls = |pos: BlockPos, _| self.world.get(pos.up()).block().slots().is_some();
                self.has(&[Comparator]) && self.any(&[Hopper], pulls)
            }
            // It is about what is done to a build, and not what the build does.
            Rule::SetblockKeepsNamedProperties => false,
            Rule::CutStringStaysCut | Rule::HookStopsWhenGone => {
                self.has(&[TripwireHook]) && self.has(&[Tripwire])
            }
            Rule::RemovalFollowsFlags => {
                let others =
                    [Torch, Lever, Button, PressurePlate, TripwireHook, Tripwire, ShulkerBox];
                has_pistons && (self.has(&COMPONENTS) || self.has(&others))
            }
            Rule::LightningRodArrivesOn => {
                has_pistons && self.any(&[LightningRod], |_, state| state.is(Property::Powered))
            }
            Rule::CopperPlaysTrumpets => self.any(&[NoteBlock], |pos, _| {
                self.world.get(pos.down()).block().name().contains("copper")
            }),
            Rule::WaterStartsBubbles => {
                self.has(&[BubbleSource]) && self.has(&[Liquid, BubbleColumn, Dispenser])
            }
            // It moves TNT by a millionth of a block.
            Rule::DragIsSingle => false,
            Rule::ReleasedStringRests => self.has(&[Tripwire]),
            Rule::CartsDropWhole | Rule::HopperCartsTryEveryItem => self.has(&[Rail]),
            Rule::BoatsClearDispensers => self.dispenses(&["_boat", "_raft"]),
            Rule::LeftoversStack => self.dispenses(&["glass_bottle"]),
            Rule::HeadsAreThrown => self.dispenses(&["_head", "skeleton_skull"]),
            Rule::NearestBlockIsTheFloor | Rule::TinyStepsCount => moves_entities,
            Rule::PlatesFeelFurther => moves_entities && self.has(&[PressurePlate]),
            Rule::FullBlocksCoverHoppers => {
                let is_covered = |pos: BlockPos, _| self.world.get(pos.up()).is_full_cube();
                moves_entities && self.any(&[Hopper], is_covered)
            }
            _ => return None,
        })
    }

    /// Whether a block answers a shape update with a tick that may do something.
    fn would_act_on_a_tick(&self, pos: BlockPos, has_pistons: bool) -> bool {
        let state = self.world.get(pos);
        match state.kind() {
            Kind::Falling => has_pistons || self.world.get(pos.down()).is_air(),
            Kind::Leaves | Kind::Scaffolding | Kind::Liquid | Kind::BubbleColumn => true,
            _ => state.is(Property::Waterlogged),
        }
    }

    /// Whether a dispenser holds an item whose name has one of these endings.
    fn dispenses(&self, endings: &[&str]) -> bool {
        self.any(&[Kind::Dispenser], |pos, state| {
            let mut names = self.world.items(pos).iter().map(|stack| stack.item.name());
            state.block() == Block::DISPENSER
                && names.any(|name| endings.iter().any(|ending| name.ends_with(ending)))
        })
    }

    fn has(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.by_kind.contains_key(kind))
    }

    fn any(&self, kinds: &[Kind], test: impl Fn(BlockPos, BlockState) -> bool) -> bool {
        let mut positions = kinds.iter().filter_map(|kind| self.by_kind.get(kind)).flatten();
        positions.any(|&pos| test(pos, self.world.get(pos)))
    }

    fn touch(&self, kind: Kind, others: &[Kind]) -> bool {
        self.any(&[kind], |pos, _| self.neighbors(pos).any(|state| others.contains(&state.kind())))
    }

    fn neighbors(&self, pos: BlockPos) -> impl Iterator<Item = BlockState> {
        Direction::QUERY_ORDER.into_iter().map(move |side| self.world.get(pos.offset(side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules that these blocks could feel, if they stand one on another.
    fn felt_by(column: &[&str]) -> Vec<Rule> {
        let mut world = World::new();
        for (y, state) in (0..).zip(column) {
            world.set([0, y, 0].into(), state.parse().unwrap());
        }
        let build = Build::new(world);
        let blocks = Blocks::of(&build);
        Rule::all().filter(|&rule| blocks.could_feel(rule)).collect()
    }

    #[test]
    fn plain_logic_feels_no_rule() {
        let logic = ["redstone_wire", "redstone_torch", "repeater", "comparator", "observer"];
        let rest = ["barrel", "redstone_lamp", "lever", "sand", "note_block", "stone", "jukebox"];
        assert_eq!(felt_by(&[&logic[..], &rest].concat()), []);
    }

    #[test]
    fn a_rule_is_felt_by_the_blocks_that_it_is_about() {
        use Rule::*;
        assert_eq!(felt_by(&["jukebox", "hopper"]), [JukeboxPlays]);
        assert_eq!(felt_by(&["piston"]), [QueuedUpdates]);
        assert_eq!(
            felt_by(&["oak_trapdoor", "redstone_wire"]),
            [QueuedUpdates, WireClimbsTrapdoors, ShapeUpdatesBreakComponents]
        );
        assert_eq!(
            felt_by(&["copper_block", "note_block", "zombie_head", "observer"]),
            [HeadsTuneNoteBlocks, HeadsFollowPower, CopperPlaysTrumpets]
        );
        assert_eq!(felt_by(&["hopper", "chest", "comparator"]), [FailedPullRestoresSilently]);
    }
}
