//! Actions to and from their entries in a case file.

use redwire_blocks::{Game, Power};
use redwire_world::{Action, Aim, EntityId};

use super::json;
use super::names::{Named, Spelled};
use super::read::{Checked, position};
use super::{CaseAction, CaseError, entity, stack};

const VERBS: &str = "an action has one of `use`, `set`, `place`, `break`, `fill`, `occupy`, \
                     `hit`, `open`, `turn`, `time_of_day`, `spawn` and `remove`";

pub fn read(mut entry: json::Action, game: Game) -> Checked<CaseAction> {
    let places = [
        entry.click,
        entry.set,
        entry.place,
        entry.mine,
        entry.fill,
        entry.occupy,
        entry.hit,
        entry.open,
        entry.turn,
    ];
    let others = [entry.time_of_day.is_some(), entry.spawn.is_some(), entry.remove.is_some()];
    if places.map(|pos| pos.is_some()).into_iter().chain(others).filter(|&it| it).count() > 1 {
        return Err(VERBS.into());
    }
    let action = take_action(&mut entry, game)?;
    let left_over = [
        (entry.state.is_some(), "state", "set` or `place"),
        (entry.looking.is_some(), "looking", "place"),
        (entry.high.is_some(), "high", "looking"),
        (entry.flags.is_some(), "flags", "set"),
        (entry.items.is_some(), "items", "fill"),
        (entry.entities.is_some(), "entities", "occupy"),
        (entry.power.is_some(), "power", "hit"),
        (entry.arrow.is_some(), "arrow", "hit"),
        (entry.players.is_some(), "players", "open"),
        (entry.page.is_some(), "page", "turn"),
    ];
    match left_over.into_iter().find(|&(given, ..)| given) {
        Some((_, key, verb)) => Err(format!("`{key}` goes only with `{verb}`")),
        None => Ok(CaseAction { tick: entry.tick, action }),
    }
}

/// Takes out of the entry the keys that its verb uses.
fn take_action(entry: &mut json::Action, game: Game) -> Checked<Action> {
    Ok(if let Some(pos) = entry.click {
        Action::Click { pos: position(pos)? }
    } else if let Some(pos) = entry.set {
        let (pos, state) = (position(pos)?, entry.state.take().ok_or("`set` needs `state`")?.0);
        match entry.flags.take() {
            Some(flags) => Action::Write { pos, state, flags },
            None => Action::SetBlock { pos, state },
        }
    } else if let Some(pos) = entry.place {
        let state = entry.state.take().ok_or("`place` needs `state`")?.0;
        let aim = (entry.looking.take())
            .map(|way| Aim { looking: way.0, is_high: entry.high.take().unwrap_or(false) });
        Action::Place { pos: position(pos)?, state, aim }
    } else if let Some(pos) = entry.mine {
        Action::Break { pos: position(pos)? }
    } else if let Some(pos) = entry.fill {
        let items = stack::read(entry.items.take().ok_or("`fill` needs `items`")?)?;
        Action::Fill { pos: position(pos)?, items }
    } else if let Some(pos) = entry.occupy {
        let entities = entry.entities.take().ok_or("`occupy` needs `entities`")?;
        Action::Occupy { pos: position(pos)?, entities }
    } else if let Some(pos) = entry.hit {
        let power = entry.power.take().filter(|power| (1..=15).contains(power));
        let power = Power(power.ok_or("`hit` needs a `power` from 1 to 15")?);
        Action::Hit { pos: position(pos)?, power, arrow: entry.arrow.take().unwrap_or(false) }
    } else if let Some(pos) = entry.open {
        let players = entry.players.take().ok_or("`open` needs `players`")?;
        Action::Open { pos: position(pos)?, players }
    } else if let Some(pos) = entry.turn {
        let page = entry.page.take().ok_or("`turn` needs `page`")?;
        Action::TurnPage { pos: position(pos)?, page }
    } else if let Some(spawned) = entry.spawn.take() {
        Action::Spawn { entity: Box::new(entity::read(spawned, game)?) }
    } else if let Some(number) = entry.remove {
        Action::RemoveEntity { id: EntityId(number) }
    } else {
        Action::SetTimeOfDay { time: entry.time_of_day.ok_or(VERBS)? }
    })
}

pub fn write(
    CaseAction { tick, action }: &CaseAction,
    game: Game,
) -> Result<json::Action, CaseError> {
    let mut entry = json::Action { tick: *tick, ..Default::default() };
    let pos = action.pos().map(Into::into);
    match *action {
        Action::Click { .. } => entry.click = pos,
        Action::SetBlock { state, .. } => {
            (entry.set, entry.state) = (pos, Some(Spelled(state, game)))
        }
        Action::Write { state, flags, .. } => {
            (entry.set, entry.state, entry.flags) = (pos, Some(Spelled(state, game)), Some(flags));
        }
        Action::Place { state, aim, .. } => {
            (entry.place, entry.state) = (pos, Some(Spelled(state, game)));
            (entry.looking, entry.high) = aim.map(|aim| (Named(aim.looking), aim.is_high)).unzip();
        }
        Action::Break { .. } => entry.mine = pos,
        Action::Fill { ref items, .. } => {
            (entry.fill, entry.items) = (pos, Some(stack::write(items, game)));
        }
        Action::Occupy { entities, .. } => (entry.occupy, entry.entities) = (pos, Some(entities)),
        Action::Hit { power, arrow, .. } => {
            (entry.hit, entry.power, entry.arrow) = (pos, Some(power.0), Some(arrow));
        }
        Action::Open { players, .. } => (entry.open, entry.players) = (pos, Some(players)),
        Action::TurnPage { page, .. } => (entry.turn, entry.page) = (pos, Some(page)),
        Action::SetTimeOfDay { time } => entry.time_of_day = Some(time),
        Action::Spawn { ref entity } => entry.spawn = Some(entity::write(entity, game)),
        Action::RemoveEntity { id } => entry.remove = Some(id.0),
        _ => return Err(CaseError::Unwritable(format!("the action {action:?}"))),
    }
    Ok(entry)
}
