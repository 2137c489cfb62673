//! The `Redwire` tag: what a saved run needs and its format has no place for. Other tools ignore it.
//!
//! Its positions count from the minimum corner of the file's box.

use redwire_blocks::{Block, BlockPos, Game, Kind, Power};
use redwire_world::{BlockEvent, BlockEventKind, EntityId, FallingBlock, TorchToggle};
use valence_nbt::{Compound, compound};

use crate::carried::Standing;
use crate::entity::falling_without_an_entity;
use crate::error::Result;
use crate::export::Export;
use crate::loader::Loader;
use crate::nbt::{self, Encoder, Fields, Outline, XYZ, required};
use crate::ticks::TickLayout;
use crate::{Format, FormatError, grid};

const NAME: &str = "Redwire";
/// The version of a run under 1.18.2 that has no entities.
const FIRST_VERSION: i32 = 1;
/// The version of any other run, which a reader that ignores `Game` or entities must refuse.
const VERSION: i32 = 2;

#[derive(Default)]
pub(crate) struct RunTag<'a> {
    /// Where the minimum corner is in the world, for formats that do not say.
    pub origin: Option<BlockPos>,
    settings: Compound,
    lists: Outline<'a>,
}

const LISTS: [&str; 8] = [
    "BlockTicks",
    "FluidTicks",
    "TorchToggles",
    "Occupied",
    "BlockEvents",
    "Outputs",
    "TickOrder",
    "Falling",
];

impl<'a> RunTag<'a> {
    pub fn take(root: &mut Outline<'a>) -> Result<Self> {
        let Some(mut tag) = root.child(NAME)? else { return Ok(Self::default()) };
        let lists = tag.split_off(&LISTS);
        let mut settings = tag.decode()?;
        match required(settings.take_int("Version"), "Redwire.Version")? {
            FIRST_VERSION | VERSION => {
                Ok(Self { origin: settings.take_pos("Origin"), settings, lists })
            }
            other => Err(FormatError::Unsupported(format!(
                "its saved run has format version {other}, which needs a later redwire"
            ))),
        }
    }

    /// Adds the run to a build whose blocks and block entities have been read.
    pub fn apply(mut self, loader: &mut Loader) -> Result<()> {
        let corner = loader.build.origin;
        for tags in self.lists.entries("BlockTicks")? {
            loader.block_tick(TickLayout::GAME.read(tags?, corner)?)?;
        }
        for (index, tags) in self.lists.entries("FluidTicks")?.enumerate() {
            // MCEdit's own list has them too, but cannot tell a source's tick from its flow's.
            if index == 0 {
                loader.build.run.fluid_ticks.clear();
                loader.build.carried.fluid_ticks.clear();
            }
            loader.fluid_tick(TickLayout::GAME.read(tags?, corner)?)?;
        }
        for list in &LISTS[2..] {
            for tags in self.lists.entries(list)? {
                let mut tags = tags?;
                let pos = corner + required(tags.take_axes(XYZ), "x")?;
                loader.count_records(1)?;
                required(apply_entry(loader, list, pos, &tags), list)?;
            }
        }
        if let Some(name) = self.settings.take_text("Game") {
            loader.build.choose_game(name.parse::<Game>().map_err(|_| {
                FormatError::Unsupported(format!(
                    "it ran under {name}, which needs a later redwire"
                ))
            })?);
        }
        let run = &mut loader.build.run;
        run.seed = self.settings.take_long("Seed").unwrap_or(0) as u64;
        run.last_entity =
            EntityId(self.settings.take_long("LastEntity").unwrap_or(0).max(0) as u64);
        run.entity_seed = self.settings.take_long("EntitySeed").map(|seed| seed as u64);
        run.time_of_day = self.settings.take_int("TimeOfDay").map(|time| time as u32);
        run.daylight_wait = self.settings.take_int("DaylightWait").unwrap_or(0).clamp(0, 19) as u8;
        let speed = self.settings.take_int("RandomTickSpeed").unwrap_or(0);
        run.random_tick_speed = speed.clamp(0, u16::MAX.into()) as u16;
        run.no_block_drops = self.settings.take_int("NoBlockDrops").is_some_and(|flag| flag != 0);
        run.fire_spreads = self.settings.take_int("FireSpreads").is_some_and(|flag| flag != 0);
        Ok(())
    }
}

fn apply_entry(loader: &mut Loader, list: &str, pos: BlockPos, tags: &Compound) -> Option<()> {
    let (run, world) = (&mut loader.build.run, &mut loader.build.world);
    let value = u32::try_from(tags.int("Value")?).ok()?;
    match list {
        "TorchToggles" => run.torch_toggles.push(TorchToggle { pos, age: value }),
        "Occupied" => run.occupied.push((pos, value)),
        "BlockEvents" => run.block_events.push(BlockEvent {
            pos,
            block: Block::from_name(tags.text("Block")?)?,
            kind: BlockEventKind::from_id(value.try_into().ok()?)?,
        }),
        "Falling" => run.falling.push(FallingBlock {
            from: pos,
            state: tags.text("State")?.parse().ok()?,
            age: value.try_into().ok()?,
        }),
        "Outputs" => world.block_entity_or_new(pos).output = Power(value.try_into().ok()?),
        // Block entities tick in the order in which they were added.
        _ => {
            if let Some(entity) = world.remove_block_entity(pos) {
                *world.block_entity_or_new(pos) = entity;
            }
        }
    }
    Some(())
}

impl Export<'_> {
    /// Writes the tag, if there is anything to put in it. `keeps_order` says whether the file lists
    /// the block entities in the order in which they tick.
    pub fn run_tag(&self, out: &mut Encoder, keeps_order: bool) -> Result<()> {
        let (run, world) = (&self.build.run, &self.build.world);
        let mut settings = Compound::new();
        let has_position = matches!(self.format, Format::Sponge | Format::McEdit);
        if !has_position && self.min != grid::default_origin(self.size) {
            settings.insert("Origin", nbt::int_array(self.min));
        }
        let game = self.build.is_game_chosen().then(|| self.build.game());
        // 1.18.2 needs saying only where the file's version or an assumed block could suggest another.
        let is_in_doubt = self.release() > Game::default()
            || self.build.carried.foreign.iter().any(|it| it.standing == Standing::Assumed);
        if let Some(game) = game.filter(|&game| game > Game::default() || is_in_doubt) {
            settings.insert("Game", game.name());
        }
        if run.seed != 0 {
            settings.insert("Seed", run.seed as i64);
        }
        if run.last_entity != EntityId::default() {
            settings.insert("LastEntity", run.last_entity.0 as i64);
        }
        if let Some(seed) = run.entity_seed {
            settings.insert("EntitySeed", seed as i64);
        }
        if let Some(time) = run.time_of_day {
            settings.insert("TimeOfDay", time as i32);
        }
        if run.daylight_wait != 0 {
            settings.insert("DaylightWait", i32::from(run.daylight_wait));
        }
        if run.random_tick_speed != 0 {
            settings.insert("RandomTickSpeed", i32::from(run.random_tick_speed));
        }
        if run.no_block_drops {
            settings.insert("NoBlockDrops", 1);
        }
        if run.fire_spreads {
            settings.insert("FireSpreads", 1);
        }

        let ticks = [
            (self.block_ticks(), matches!(self.format, Format::Litematic | Format::McEdit)),
            (self.fluid_ticks(), self.format == Format::Litematic),
        ];
        let [block_ticks, fluid_ticks] = ticks.map(|(ticks, has_ticks)| {
            let ticks = ticks.iter().filter(|_| !has_ticks);
            ticks.map(|tick| TickLayout::GAME.write(tick, self.min)).collect()
        });
        let entry = |pos: BlockPos, value: u32| {
            let mut tags = nbt::axes(pos - self.min);
            tags.insert("Value", value.min(i32::MAX as u32) as i32);
            tags
        };
        let event = |event: &BlockEvent| {
            let mut tags = entry(event.pos, event.kind.id().into());
            tags.insert("Block", event.block.to_string());
            tags
        };
        let falling = |block: FallingBlock| {
            let mut tags = entry(block.from, block.age.into());
            tags.insert("State", block.state.to_string());
            tags
        };
        let of_kind = |wanted: fn(Kind) -> bool| {
            world.block_entities().filter(move |&(pos, _)| wanted(world.get(pos).kind()))
        };
        let outputs = of_kind(|kind| !matches!(kind, Kind::Comparator | Kind::CommandBlock))
            .filter(|(_, entity)| entity.output != Power::OFF)
            .map(|(pos, entity)| entry(pos, entity.output.0.into()));
        let ticking = of_kind(|kind| {
            use Kind::*;
            matches!(kind, Hopper | MovingPiston | DaylightDetector | BrewingStand | Furnace)
                || matches!(kind, Crafter | Jukebox | Campfire)
        });
        let lists: [Vec<Compound>; 8] = [
            block_ticks,
            fluid_ticks,
            run.torch_toggles.iter().map(|toggle| entry(toggle.pos, toggle.age)).collect(),
            run.occupied.iter().map(|&(pos, count)| entry(pos, count)).collect(),
            run.block_events.iter().map(event).collect(),
            outputs.collect(),
            ticking.filter(|_| !keeps_order).zip(0..).map(|((pos, _), n)| entry(pos, n)).collect(),
            falling_without_an_entity(run).map(falling).collect(),
        ];
        for (name, list) in LISTS.into_iter().zip(lists).filter(|(_, list)| !list.is_empty()) {
            settings.insert(name, valence_nbt::List::Compound(list));
        }
        if settings.is_empty() {
            return Ok(());
        }
        let is_later = game.is_some_and(|game| game > Game::default())
            || run.entities.iter().any(|entity| entity.id != EntityId::default());
        settings.insert("Version", if is_later { VERSION } else { FIRST_VERSION });
        out.fields(&compound! { NAME => settings })
    }
}
