//! Runs the statements that change blocks and move items.

use redwire::blocks::Kind;
use redwire::{Action, BlockPos, BlockState, Cart, Entity, EntityKind, SimError};

use super::items::MAX_AMOUNT;
use super::{Halt, Interpreter};
use crate::FailureKind;
use crate::machine::{Drain, Feed, Room};
use crate::script::{
    Coordinate, Duration, Edit, Expr, Feeding, Launch, Line, Lot, Operation, Order, Position, Sort,
    Takes,
};
use crate::source::Slip;
use crate::vectors::Random;

const HOPPER_TICKS: u64 = 8;
/// The most stacks of one `drop`, and the most items of one `batch`.
const MAX_AT_ONCE: u64 = 10_000;
/// How far a cart on a rail is above the floor.
const RAIL_HEIGHT: f64 = 0.0625;

impl Interpreter<'_, '_> {
    pub(super) fn edit(&mut self, line: &Line, at: &Position, edit: &Edit) -> Result<(), Halt> {
        const HELP: &str = "positions count from the build's minimum corner";
        let (written, frame) = (at.value(&self.reading())?, self.driver.fixture.bench.frame);
        let mut action = match *edit {
            Edit::Place(state, aim) => Action::Place { pos: written, state, aim },
            Edit::Break => Action::Break { pos: written },
            Edit::Use => Action::Click { pos: written },
            Edit::Set(state) => Action::SetBlock { pos: written, state },
            Edit::Remove(ref blocks) => {
                let found = self.driver.simulator.block(self.driver.in_world(written));
                if !blocks.clone().turned(frame.orientation).matches(found) {
                    let message =
                        format!("the block at {written} is {found}, not the one that is named");
                    return Err(Slip::new(line.span.clone(), message, HELP).into());
                }
                Action::SetBlock { pos: written, state: BlockState::AIR }
            }
        };
        crate::sweep::turn(&mut action, frame.orientation, |pos| frame.position(pos));
        let result = match action {
            Action::SetBlock { .. } | Action::Place { .. } => self.driver.replace_block(action),
            _ => self.driver.act(action),
        };
        result.map_err(|error| self.misplaced(line, error, HELP))
    }

    /// An error that the script's own position or items have caused.
    fn misplaced(&self, line: &Line, mut error: SimError, help: &str) -> Halt {
        use SimError::{BadSlot, CannotPlace, WrongBlock};
        match &mut error {
            CannotPlace { pos, .. } | WrongBlock { pos, .. } | BadSlot { pos, .. } => {
                *pos = *pos - self.driver.simulator.origin();
            }
            SimError::BadEntity { .. } => {}
            _ => return Halt::Sim(error),
        }
        Slip::new(line.span.clone(), error.to_string(), help).into()
    }

    pub(super) fn operate(&mut self, line: &Line, operation: &Operation) -> Result<(), Halt> {
        let either = |site| self.reading().site(site, Takes::ContainerOrArea);
        let result = match operation {
            Operation::Give(site, lots) => {
                let (site, mut rooms) = self.rooms(site)?;
                if let Some(overflow) = self.reading().pack(lots, &mut rooms)? {
                    return Err(Halt::Slip(FailureKind::Expectation, overflow));
                }
                self.driver.refill(site, rooms)
            }
            Operation::Take(site, lots) => {
                let (site, mut rooms) = self.rooms(site)?;
                self.unpack(lots, &mut rooms)?;
                self.driver.refill(site, rooms)
            }
            Operation::Feed(site, feeding) => {
                self.driver.start_feed(either(site)?, self.feed(line, feeding)?)
            }
            Operation::Drain { site, takes_all, amount, every } => {
                let site = either(site)?;
                let takes_all = *takes_all || amount.is_none() && self.driver.area(site).is_some();
                let amount = amount
                    .as_ref()
                    .map(|it| it.within(&self.reading(), "an amount", 1, MAX_AMOUNT));
                let every = every.as_ref().map(|every| self.interval(line, every)).transpose()?;
                let drain = Drain {
                    amount: amount.transpose()?.unwrap_or(if takes_all { u64::MAX } else { 1 }),
                    every: every.unwrap_or(if takes_all { 1 } else { HOPPER_TICKS }),
                };
                self.driver.start_drain(site, drain)
            }
            Operation::Stop(site) => {
                let site = either(site)?;
                self.driver.streams.stop(site);
                Ok(())
            }
            Operation::Drop(launch, lots) => self
                .loose_items(launch, lots)?
                .into_iter()
                .try_for_each(|it| self.driver.launch(it)),
            Operation::Cart { launch, cart, is_locked } => {
                self.driver.launch(self.cart(launch, cart, *is_locked)?)
            }
        };
        result.map_err(|error| self.misplaced(line, error, ""))
    }

    fn rooms(&self, site: &Expr) -> Result<(usize, Vec<Room>), Box<Slip>> {
        let site = self.reading().site(site, Takes::Container)?;
        Ok((site, self.driver.holders(site).1))
    }

    fn unpack(&self, lots: &[Lot], rooms: &mut [Room]) -> Result<(), Halt> {
        let (reading, world) = (self.reading(), self.driver.simulator.stores());
        if lots.is_empty() {
            Room::take(rooms, |_| true, u64::MAX, None);
        }
        for lot in lots {
            let (filter, amount) = (reading.filter(&lot.sort)?, reading.amount(lot)?);
            for slot in reading.slots(lot, rooms)? {
                let taken = Room::take(
                    rooms,
                    |it| filter.matches(it, world),
                    amount.unwrap_or(u64::MAX),
                    slot,
                );
                if let Some(amount) = amount.filter(|&amount| taken < amount) {
                    let message = format!("cannot take {amount} of these: there are {taken}");
                    let slip = lot
                        .sort
                        .slip(message, "what is inside a shulker box goes only with the box");
                    return Err(Halt::Slip(FailureKind::Expectation, slip));
                }
            }
        }
        Ok(())
    }

    fn interval(&self, line: &Line, every: &Duration) -> Result<u64, Box<Slip>> {
        match every.value(&self.reading())?.0 {
            0 => Err(Slip::new(line.span.clone(), "`every` needs at least 1gt", "")),
            ticks => Ok(ticks),
        }
    }

    fn feed(&self, line: &Line, feeding: &Feeding) -> Result<Feed, Box<Slip>> {
        let reading = self.reading();
        let lot = |lot: &Lot| Ok((reading.stack(&lot.sort)?, reading.amount(lot)?.unwrap_or(1)));
        let lots: Vec<_> = feeding.lots.iter().map(lot).collect::<Result<_, Box<Slip>>>()?;
        let order = match &feeding.order {
            Order::Listed => Order::Listed,
            Order::Shuffled => Order::Shuffled,
            Order::Mix(count) if lots.iter().all(|lot| lot.1 == 0) => {
                return Err(count.slip("every weight of this mix is 0", ""));
            }
            Order::Mix(count) => Order::Mix(count.within(&reading, "an amount", 0, MAX_AMOUNT)?),
        };
        let mut every = [HOPPER_TICKS; 2];
        if let Some((least, most)) = &feeding.every {
            every = [self.interval(line, least)?; 2];
            every[1] = most.as_ref().map_or(Ok(every[0]), |most| self.interval(line, most))?;
            every.sort_unstable();
        }
        let batch = feeding
            .batch
            .as_ref()
            .map_or(Ok(1), |it| it.within(&reading, "a batch", 1, MAX_AT_ONCE))?;
        let mut random = self.state.random.get();
        let own = Random::new(random.next(), 0);
        self.state.random.set(random);
        let Feeding { face, as_dropper, .. } = *feeding;
        Ok(Feed { lots, order, every, batch, face, as_dropper, random: own, chosen: None })
    }

    fn entity(&self, launch: &Launch, kind: EntityKind) -> Result<Entity, Box<Slip>> {
        let mut point = [0.0; 3];
        for (axis, coordinate) in launch.point.iter().enumerate() {
            point[axis] = match coordinate {
                Coordinate::Exact(exact) => *exact,
                Coordinate::Block(block) => {
                    f64::from(block.coordinate(&self.reading())?) + [0.5, 0.0, 0.5][axis]
                }
            };
        }
        let floor = self.driver.simulator.block(self.driver.in_world(BlockPos::containing(point)));
        if matches!(
            (&kind, &launch.point[1], floor.kind()),
            (EntityKind::Cart(_), Coordinate::Block(_), Kind::Rail)
        ) {
            point[1] += RAIL_HEIGHT;
        }
        let mut entity = Entity::new(kind, point);
        entity.velocity = launch.velocity;
        Ok(entity)
    }

    fn loose_items(&self, launch: &Launch, lots: &[Lot]) -> Result<Vec<Entity>, Box<Slip>> {
        let (reading, mut entities) = (self.reading(), Vec::new());
        for lot in lots {
            let (one, amount) = (reading.stack(&lot.sort)?, reading.amount(lot)?.unwrap_or(1));
            let size = u64::from(one.stack_size());
            if amount.div_ceil(size) > MAX_AT_ONCE {
                return Err(lot
                    .sort
                    .slip(format!("at most {MAX_AT_ONCE} stacks can be dropped at once"), ""));
            }
            for done in (0..amount).step_by(size as usize) {
                let stack = one.part(0, size.min(amount - done) as u8);
                entities
                    .push(self.entity(launch, EntityKind::Item(redwire::LooseItem::new(stack)))?);
            }
        }
        Ok(entities)
    }

    fn cart(&self, launch: &Launch, sort: &Sort, is_locked: bool) -> Result<Entity, Box<Slip>> {
        let reading = self.reading();
        let mut cart =
            Cart::from_name(reading.item(sort)?.name()).ok_or_else(|| sort.not_a_cart())?;
        if sort.name.is_some() || sort.data.is_some() {
            return Err(sort.slip("a cart cannot be given a name or data", ""));
        }
        cart.items = reading.packed(sort, Room::of_slots(cart.slots().unwrap_or(0), false))?;
        cart.is_locked = is_locked;
        self.entity(launch, EntityKind::Cart(cart))
    }
}
