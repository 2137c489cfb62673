//! The lectern: comparators read how far its book is open, and turning a page gives a pulse.

use redwire_blocks::{Block, BlockPos, BlockState, Property};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::Book;

use super::Behaviour;
use crate::UpdateFlags;
use crate::level::Level;

const PULSE: GameTicks = GameTicks(2);

pub(super) struct Lectern;

impl Behaviour for Lectern {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        if new.block() == Block::LECTERN {
            return;
        }
        if state.is(Property::HasBook) {
            level.notify_comparators(pos, Block::LECTERN);
        }
        if state.level().is_on() {
            level.notify_neighbors(pos.down(), Block::LECTERN);
        }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        set_powered(level, pos, state, false);
    }
}

/// Says whether there is a book to turn. A page past its end is its last.
pub(crate) fn turn_page(level: &mut Level, pos: BlockPos, state: BlockState, page: u32) -> bool {
    let book = level.data(pos).and_then(|data| data.book).filter(|_| state.is(Property::HasBook));
    let Some(book) = book else { return false };
    let page = page.min(book.pages.saturating_sub(1));
    if page != book.page {
        level.store_reading(pos, |data| data.book = Some(Book { page, ..book }));
        level.notify_comparators(pos, Block::LECTERN);
        set_powered(level, pos, state, true);
        level.schedule(pos, Block::LECTERN, PULSE, TickPriority::Normal);
    }
    true
}

fn set_powered(level: &mut Level, pos: BlockPos, state: BlockState, powered: bool) {
    level.set_block(pos, state.with(Property::Powered, powered), UpdateFlags::NOTIFY_ALL);
    level.notify_neighbors(pos.down(), Block::LECTERN);
}
