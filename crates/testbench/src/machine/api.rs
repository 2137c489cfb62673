//! What a program can do to a machine. Items are named as scripts name them.

use std::sync::Arc;

use redwire::{BlockPos, GameTicks, ItemStack};

use crate::file::DEFAULT_TURNS;
use crate::script::{Reader, Script, Takes};
use crate::source::Source;
use crate::{Driver, Error, fit, interpreter};

impl Driver<'_> {
    /// Runs the lines of a script, and gives the value of its `return`. Its variables end with it,
    /// and its feeds and drains go on.
    ///
    /// A check that does not hold, or items that do not fit, are an [`Error::Failed`].
    pub fn execute(&mut self, script: &str) -> Result<Option<i128>, Error> {
        let source = Arc::new(Source::new("script".into(), script));
        let script = Reader::new(&source, &self.fixture.bench.names).read_bare()?;
        fit::check_script(&self.fixture.bench, &self.fixture.drives, &script)?;
        self.run_script(&script)
    }

    pub(crate) fn run_script(&mut self, script: &Script) -> Result<Option<i128>, Error> {
        interpreter::run_alone(self, script, DEFAULT_TURNS).map_err(Error::from)
    }

    /// The value of an expression, such as `lost()` or `count(doorway, air)`.
    pub fn value(&mut self, expression: &str) -> Result<i128, Error> {
        Ok(self.execute(&format!("return {expression}"))?.unwrap_or_default())
    }

    /// Adds items to a container at once, or none if they do not all fit.
    pub fn give(&mut self, container: &str, item: &str, count: u64) -> Result<(), Error> {
        self.execute(&format!("give {container} {item} {count}")).map(drop)
    }

    /// Removes items from a container at once, or none if there are fewer.
    pub fn take(&mut self, container: &str, item: &str, count: u64) -> Result<(), Error> {
        self.execute(&format!("take {container} {item} {count}")).map(drop)
    }

    /// Counts an item in a container, inside shulker boxes too, or a block in an area.
    pub fn count(&mut self, name: &str, id: &str) -> Result<u64, Error> {
        self.value(&format!("count({name}, {id})")).map(|count| count as u64)
    }

    /// Starts to feed a container or an area with one item at a time. A hopper takes 8 game ticks.
    pub fn feed(
        &mut self,
        name: &str,
        item: &str,
        count: u64,
        every: GameTicks,
    ) -> Result<(), Error> {
        self.execute(&format!("feed {name} {item} {count} every {}gt", every.0)).map(drop)
    }

    /// Starts to drain a container at the speed of a hopper, or an area of its loose items.
    pub fn drain(&mut self, name: &str) -> Result<(), Error> {
        self.execute(&format!("drain {name}")).map(drop)
    }

    /// Ends the feeds and the drain of a container or an area.
    pub fn stop(&mut self, name: &str) -> Result<(), Error> {
        self.execute(&format!("stop {name}")).map(drop)
    }

    /// Lets loose items go in a block, counted from the build's minimum corner.
    pub fn drop_items(&mut self, pos: BlockPos, item: &str, count: u64) -> Result<(), Error> {
        self.execute(&format!("drop {pos} {item} {count}")).map(drop)
    }

    /// Adds a minecart, such as `chest_minecart{stone 64}`.
    pub fn add_cart(&mut self, pos: BlockPos, cart: &str) -> Result<(), Error> {
        self.execute(&format!("cart {pos} {cart}")).map(drop)
    }

    /// The stacks in a container, each with its slot in its own block or cart.
    pub fn contents(&self, container: &str) -> Result<Vec<ItemStack>, Error> {
        let bench = &self.fixture.bench;
        let site = bench
            .names
            .site(container)
            .filter(|&it| Takes::Container.admits(&bench.names.sites[it]));
        Ok(self.stacks(
            site.ok_or_else(|| Error::unknown("container", container, bench.containers()))?,
        ))
    }

    /// The name of each container, area and screen, and what is in it, in words.
    pub fn sites(&self) -> Vec<(String, String)> {
        let sites = self.fixture.bench.names.sites.iter().enumerate();
        sites.map(|(index, site)| (site.name.clone(), self.describe(index))).collect()
    }

    /// Takes the lines that scripts have printed since the last call.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.printed)
    }
}
