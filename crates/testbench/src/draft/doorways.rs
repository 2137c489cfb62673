//! Doorways, found by working each input and watching which blocks give way to air.
//!
//! Pistons also leave gaps inside a mechanism and on its outside. A doorway differs from those: it
//! has a frame around it, and a player could walk or fall straight through it.

use std::collections::{BTreeMap, BTreeSet};

use redwire::blocks::Kind;
use redwire::{
    Action, BlockBox, BlockPos, BlockState, Build, Direction, Engine, Event, GameTicks, GameTime,
    Interests, Observer, SimError, Simulator, World,
};

use super::groups;

/// How long a door may take to open.
const LONGEST_MOVE: u64 = 1_200;
/// After this many game ticks with no block moved, the build is looked at.
const PAUSE: u64 = 6;
/// After this many, the input is taken to have no more to move.
const LONGEST_PAUSE: u64 = 80;
/// How many blocks of the way must be clear on each side of a doorway.
const CLEAR_WAY: i32 = 3;
/// With no more inputs than this, each is also tried with each lever turned.
const MOST_FOR_PAIRS: usize = 6;
/// The most events and turns of entities that all the trials may take, which is about a second.
const WORK: u64 = 600_000;

pub(super) struct Doorway {
    pub area: BlockBox,
    /// The first input that was found to work it.
    pub input: BlockPos,
    /// A lever that must be turned first, such as a lock.
    pub lock: Option<BlockPos>,
    pub is_saved_open: bool,
    /// How many of its blocks are air while it is open.
    pub air: usize,
}

/// The doorways, and why some may be missing.
pub(super) fn find(build: &Build, mut inputs: Vec<BlockPos>) -> (Vec<Doorway>, Option<String>) {
    if inputs.is_empty() || !build.world.blocks().any(|(_, state)| state.kind() == Kind::Piston) {
        return (Vec::new(), None);
    }
    let Ok(simulator) = Simulator::with_engine(build.clone(), Engine::Reference) else {
        return (Vec::new(), Some("No doorways were looked for: the build cannot be run.".into()));
    };
    // Buttons are often decoration, so they come last.
    inputs.sort_by_key(|&pos| build.world.get(pos).kind() != Kind::Lever);
    let entities = build.run.entities.len() as u64;
    let mut trials =
        Trials { saved: &build.world, simulator, entities, seen: Seen::default(), found: vec![] };
    let is_tried = |&&input: &&BlockPos| trials.seen.work < WORK && trials.try_input(input).is_ok();
    let (tried, all) = (inputs.iter().take_while(is_tried).count(), inputs.len());
    if all <= MOST_FOR_PAIRS {
        // An error leaves what has been found.
        _ = inputs.iter().try_for_each(|&lock| trials.try_with_lock(lock, &inputs));
    }
    let remark = format!("Doorways were looked for with only the first {tried} of {all} switches.");
    (trials.found, (tried < all).then_some(remark))
}

/// What the pistons have done.
#[derive(Default)]
struct Seen {
    touched: BTreeSet<BlockPos>,
    last_move: GameTime,
    work: u64,
}

impl Observer for Seen {
    fn interests(&self) -> Interests {
        Interests::BLOCK_EVENTS | Interests::TICKS
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.work += 1;
        if let Event::Moved { from, to, .. } = *event {
            self.touched.extend([from, to]);
            self.last_move = time;
        }
    }
}

/// All the inputs are tried on one simulator, since a copy of a big build for each would be slow.
struct Trials<'a> {
    saved: &'a World,
    simulator: Simulator,
    entities: u64,
    seen: Seen,
    found: Vec<Doorway>,
}

impl Trials<'_> {
    /// If no doorway has been found, tries the other inputs while one lever is turned.
    fn try_with_lock(&mut self, lock: BlockPos, inputs: &[BlockPos]) -> Result<(), SimError> {
        if !self.found.is_empty() || self.simulator.block(lock).kind() != Kind::Lever {
            return Ok(());
        }
        self.simulator.click(lock)?;
        self.watch(lock)?;
        inputs.iter().filter(|&&input| input != lock).try_for_each(|&it| self.try_input(it))?;
        self.found.iter_mut().for_each(|doorway| doorway.lock = Some(lock));
        self.simulator.click(lock)?;
        self.watch(lock)
    }

    /// Works an input and then works it again, which puts most doors back.
    fn try_input(&mut self, pos: BlockPos) -> Result<(), SimError> {
        self.seen.touched.clear();
        for entities in [1, 0] {
            let action = match self.simulator.block(pos).kind() {
                Kind::Lever | Kind::Button => Action::Click { pos },
                Kind::PressurePlate | Kind::Tripwire => Action::Occupy { pos, entities },
                _ => break,
            };
            self.simulator.apply_observed(&action, &mut self.seen)?;
            self.watch(pos)?;
        }
        Ok(())
    }

    /// Looks at every pause, since a door on a button shuts again by itself.
    fn watch(&mut self, input: BlockPos) -> Result<(), SimError> {
        self.seen.last_move = self.simulator.time();
        for _ in 0..LONGEST_MOVE {
            self.simulator.run_observed(GameTicks(1), &mut self.seen)?;
            self.seen.work += self.entities;
            let pause = self.simulator.time().since(self.seen.last_move).0;
            if pause == PAUSE {
                self.look(input);
            } else if pause == LONGEST_PAUSE || self.seen.work >= WORK {
                break;
            }
        }
        Ok(())
    }

    fn look(&mut self, input: BlockPos) {
        self.seen.work += self.seen.touched.len() as u64;
        let (saved, now) = (|pos| self.saved.get(pos), |pos| self.simulator.block(pos));
        let opened = openings(&self.seen.touched, &saved, &now).into_iter().map(|it| (it, false));
        let shut = openings(&self.seen.touched, &now, &saved).into_iter().map(|it| (it, true));
        for ((area, air), is_saved_open) in opened.chain(shut) {
            // A large door may open in stages.
            let overlaps = |other: &Doorway| area.positions().any(|pos| other.area.contains(pos));
            if self.found.iter().all(|other| !overlaps(other) || other.air < air) {
                self.found.retain(|other| !overlaps(other));
                self.found.push(Doorway { area, input, lock: None, is_saved_open, air });
            }
        }
    }
}

type Blocks<'a> = &'a dyn Fn(BlockPos) -> BlockState;

/// The doorways that are shut in one state and open in the other, each with its blocks of air.
fn openings(touched: &BTreeSet<BlockPos>, shut: Blocks, open: Blocks) -> Vec<(BlockBox, usize)> {
    let gives_way = |&pos: &BlockPos| {
        let is_part = matches!(shut(pos).kind(), Kind::PistonHead | Kind::MovingPiston);
        open(pos).is_air() && !shut(pos).is_air() && !is_part
    };
    let gaps: Vec<_> = touched.iter().copied().filter(gives_way).collect();
    let around: Vec<_> = BlockBox::new([-1; 3].into(), [1; 3].into()).positions().collect();
    let mut found = BTreeMap::new();
    for way in [Direction::East, Direction::South, Direction::Up] {
        let is_clear = |&pos: &BlockPos| {
            (-CLEAR_WAY..=CLEAR_WAY).all(|step| is_passable(open(pos.offset_by(way, step))))
        };
        for group in groups(gaps.iter().copied().filter(is_clear).collect(), &around) {
            let Some(area) = BlockBox::around(group.iter().copied()) else { continue };
            let fits_a_player = if way.is_horizontal() {
                area.size()[1] > 1
            } else {
                group.len() > area.size()[1] as usize
            };
            if fits_a_player && is_framed(&group, area, way, shut) {
                let air = area.positions().filter(|&pos| open(pos).is_air()).count();
                found.insert((area.min, area.max), (area, air));
            }
        }
    }
    found.into_values().collect()
}

fn is_passable(state: BlockState) -> bool {
    use Kind::*;
    let is_flat = matches!(state.kind(), Button | Lever | PressurePlate | Tripwire | Liquid);
    state.is_air()
        || is_flat
        || ["_sign", "_carpet"].iter().any(|end| state.block().name().ends_with(end))
}

/// Whether, seen along the way, these blocks fill most of their box and it has blocks all round.
fn is_framed(blocks: &[BlockPos], area: BlockBox, way: Direction, shut: Blocks) -> bool {
    let depth = (0..3).map(|axis| area.size()[axis] as i32 * way.step()[axis]).sum::<i32>();
    let face = BlockBox::new(area.min, area.max.offset_by(way, 1 - depth));
    let is_blocked =
        |pos: BlockPos| (0..depth).any(|step| !shut(pos.offset_by(way, step)).is_air());
    let across = Direction::QUERY_ORDER.into_iter().filter(|side| side.axis() != way.axis());
    let around = face.positions().flat_map(|pos| across.clone().map(move |side| pos.offset(side)));
    2 * blocks.len() > face.positions().count()
        && around.filter(|&pos| !face.contains(pos)).all(is_blocked)
}
