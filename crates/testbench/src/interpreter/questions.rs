//! The values of names and functions, as the circuit and the script stand.

use redwire::{BlockPos, BlockState, EntityKind, ItemStack};

use super::State;
use crate::Driver;
use crate::machine::{Flow, Room, is_box};
use crate::script::{Call, Expr, Function, Handle, Name, Takes, Values};
use crate::site::Shape;
use crate::source::Slip;

pub(super) struct Reading<'a, 'f> {
    pub driver: &'a Driver<'f>,
    pub state: &'a State,
}

impl Values for Reading<'_, '_> {
    fn name(&self, name: Name) -> Option<i128> {
        match name {
            Name::Port(port) => Some(self.driver.read(port).into()),
            Name::Variable(variable) => self.state.variables[variable],
        }
    }

    fn call(&self, call: &Call, whole: &Expr) -> Result<i128, Box<Slip>> {
        let (driver, simulator) = (self.driver, &self.driver.simulator);
        let position = || Expr::position(&call.numbers, self).map(|pos| driver.in_world(pos));
        Ok(match call.function {
            Function::Now => driver.time().0.into(),
            Function::Took => driver.took.map(|ticks| ticks.0.into()).ok_or_else(|| {
                whole.slip(
                    "nothing has been timed yet",
                    "it is the time of the last `until` or `settle`",
                )
            })?,
            Function::Period => self.state.period.map(|ticks| ticks.0.into()).ok_or_else(|| {
                whole.slip(
                    "there is no `period` here",
                    "give the test one, as in `period = \"20gt\"`",
                )
            })?,
            Function::Random => {
                let low = call.numbers[0].within(
                    self,
                    "the low end",
                    i64::MIN.into(),
                    i128::from(u64::MAX),
                )?;
                let high = call.numbers[1].within(
                    self,
                    "the high end",
                    low,
                    low + i128::from(u64::MAX),
                )?;
                let mut random = self.state.random.get();
                let drawn = random.between(0, (high - low) as u64);
                self.state.random.set(random);
                low + i128::from(drawn)
            }
            Function::Level => simulator.level(position()?).0.into(),
            Function::Block => self.blocks_of(call)?(simulator.block(position()?)).into(),
            Function::Lost => self.lost(call, whole)?,
            _ => self.ask_site(call, whole)?,
        })
    }
}

impl Reading<'_, '_> {
    pub fn handle(&self, value: i128) -> Option<Handle> {
        Handle::of(value, &self.driver.fixture.bench.names.sites)
    }

    pub fn site(&self, written: &Expr, takes: Takes) -> Result<usize, Box<Slip>> {
        match self.handle(written.value(self)?) {
            Some(Handle::Site(site))
                if takes.admits(&self.driver.fixture.bench.names.sites[site]) =>
            {
                Ok(site)
            }
            _ => Err(written.slip(
                format!("this is not {}", takes.noun()),
                "pass one to the procedure by its name",
            )),
        }
    }

    /// A variable that stands alone where an area can be left out may hold the item instead.
    pub fn item_for_area(&self, call: &Call) -> Option<redwire::blocks::Item> {
        let is_alone =
            call.sort.is_none() && matches!(call.function, Function::Stored | Function::Loose);
        match self.handle(call.site.as_ref().filter(|_| is_alone)?.value(self).ok()?)? {
            Handle::Item(item) => Some(item),
            Handle::Site(_) => None,
        }
    }

    pub fn site_of(&self, call: &Call) -> Result<Option<usize>, Box<Slip>> {
        let written = call.site.as_ref().filter(|_| self.item_for_area(call).is_none());
        written.map(|site| self.site(site, call.function.takes())).transpose()
    }

    fn blocks_of(&self, call: &Call) -> Result<impl Fn(BlockState) -> bool, Box<Slip>> {
        let blocks = call.sort.as_ref().map(|sort| self.blocks(sort)).transpose()?;
        Ok(move |state: BlockState| blocks.as_ref().map_or(!state.is_air(), |it| it.matches(state)))
    }

    fn lost(&self, call: &Call, whole: &Expr) -> Result<i128, Box<Slip>> {
        let filter = self.filter_of(call)?;
        if filter.name.is_some() || filter.data.is_some() || filter.contents.is_some() {
            return Err(whole.slip(
                "`lost` goes by an item's id alone",
                "leave out its name, data and contents",
            ));
        }
        let account =
            self.driver.account().into_iter().map(|(item, [due, held])| (item, due - held));
        Ok(match filter.item {
            Some(wanted) => account.filter(|it| it.0 == wanted).map(|it| it.1).sum(),
            None if filter.is_any_box => account.filter(|it| is_box(it.0)).map(|it| it.1).sum(),
            None => account.map(|it| it.1.max(0)).sum(),
        })
    }

    fn ask_site(&self, call: &Call, whole: &Expr) -> Result<i128, Box<Slip>> {
        let (driver, site) = (self.driver, self.site_of(call)?);
        let (world, area) = (driver.simulator.stores(), site.and_then(|site| driver.area(site)));
        if let Some(Shape::Screen(screen)) = site.map(|site| driver.shape(site)) {
            return self.ask_screen(screen, call, whole);
        }
        if let (Function::Count, Some(area)) = (call.function, area) {
            let (is_wanted, states) = (self.blocks_of(call)?, driver.states(area));
            let states = states.map_err(|problem| whole.slip(problem, ""))?;
            return Ok(states.filter(|&state| is_wanted(state)).count() as i128);
        }
        let filter = self.filter_of(call)?;
        let total = |places: Vec<(BlockPos, Vec<ItemStack>)>| {
            places.iter().map(|(_, stacks)| i128::from(filter.count(stacks, world))).sum()
        };
        let count = |flow: Option<&Flow>| flow.map_or(0, |flow| flow.count(&filter, world));
        Ok(match (call.function, site) {
            (Function::Count, Some(site)) => filter.count(&driver.stacks(site), world).into(),
            (Function::Slot, Some(site)) => {
                let rooms = driver.holders(site).1;
                let stack = Room::stack_in(&rooms, self.slot(&call.numbers[0], &rooms)?);
                stack.filter(|it| filter.matches(it, world)).map_or(0, |it| it.count.into())
            }
            (Function::Fed, Some(site)) => count(driver.ledger.fed.get(&site)),
            (Function::Drained, Some(site)) => count(driver.ledger.drained.get(&site)),
            (Function::Rate, Some(site)) => {
                driver.ledger.drained.get(&site).map_or(0, |it| it.rate(&filter, world))
            }
            (Function::Waiting, _) => {
                driver.streams.waiting().find(|it| Some(it.0) == site).map_or(0, |it| it.1.into())
            }
            (Function::Stored, _) => total(driver.stored(area)),
            (Function::Loose, _) => total(driver.loose(area)),
            (function, _) => {
                let is_wanted = |kind: &EntityKind| {
                    (function == Function::Entities || matches!(kind, EntityKind::Cart(_)))
                        && call.kind.as_ref().is_none_or(|name| name == kind.name())
                };
                driver.entities_in(area).iter().filter(|entity| is_wanted(&entity.kind)).count()
                    as i128
            }
        })
    }

    fn ask_screen(
        &self,
        screen: &crate::site::Screen,
        call: &Call,
        whole: &Expr,
    ) -> Result<i128, Box<Slip>> {
        Ok(match (&call.numbers[..], &call.picture, &call.sort) {
            ([x, y], ..) => {
                let x = x.within(self, "x", 0, screen.size[0] - 1)?;
                let pos = screen.pixel(x, y.within(self, "y", 0, screen.size[1] - 1)?);
                self.driver.simulator.level(self.driver.in_world(pos)).is_on().into()
            }
            (_, Some(picture), _) => {
                let wanted =
                    picture.fitted(screen.size).map_err(|problem| whole.slip(problem, ""))?;
                (self.driver.picture(screen) == wanted).into()
            }
            (.., Some(sort)) => {
                return Err(
                    sort.slip("a screen has only its lit pixels to count", "leave this out")
                );
            }
            _ => self.driver.picture(screen).lit.iter().filter(|&&is_lit| is_lit).count() as i128,
        })
    }
}
