//! From what stopped a script to a failure's report.

use redwire::{BlockPos, GameTicks, SimError};

use super::{Halt, Interpreter};
use crate::machine::listed;
use crate::script::{Call, Expr, Function, Line, Operation, Script, Statement, Takes, Values};
use crate::site::Shape;
use crate::source::Slip;
use crate::{Failure, FailureKind, Mistake, failure};

/// How many containers a failure shows if its line names none, and how many calls that led to it.
const SHOWN: usize = 8;

/// Whose fault it is that the simulation could not go on, and a hint.
pub(super) fn whose(error: &SimError) -> (FailureKind, &'static str) {
    match error {
        SimError::OutOfTime => (
            FailureKind::Mistake,
            "wait for less time: the vectors of a batch, and the rests between them, share one clock",
        ),
        _ => (FailureKind::Stopped, ""),
    }
}

impl Interpreter<'_, '_> {
    pub(super) fn restless(&self, line: &Line, limit: GameTicks) -> Halt {
        let restless = self.driver.restless(limit);
        let help = match self.driver.simulator.run_state().random_tick_speed {
            _ if !restless.feeding.is_empty() => {
                "a feed waits while there is no room, and `stop` ends it"
            }
            0 => "allow more time, or use `wait` if the circuit has a clock",
            _ => "what gets random ticks is never at rest, so use `wait`",
        };
        Halt::Slip(FailureKind::Restless, Slip::new(line.span.clone(), restless.to_string(), help))
    }

    /// Makes a failure of what happened on a line.
    pub(super) fn trace(&self, halt: Halt, script: &Script, line: &Line) -> Halt {
        let time = self.driver.simulator.time();
        let failure =
            |kind, slip: Box<Slip>| Failure::new(kind, line.mistake(&script.source, *slip), time);
        let mut failure = match (halt, &line.statement) {
            (Halt::Skip, _) => return Halt::Skip,
            (Halt::Failed(mut inner), _) => {
                if inner.details.iter().filter(|it| it.0 == "called").count() < SHOWN {
                    let Mistake { file, line: number, .. } =
                        line.mistake(&script.source, *Slip::new(line.span.clone(), "", ""));
                    let text = format!("by `{}` at {file}:{number}", &line.text[line.span.clone()]);
                    inner.details.push(("called".into(), text));
                }
                return Halt::Failed(inner);
            }
            (Halt::Slip(kind, slip), _) => failure(kind, slip),
            (Halt::Sim(error), _) => {
                let (kind, help) = whose(&error);
                failure(kind, Slip::new(line.span.clone(), error.to_string(), help))
            }
            (
                Halt::Unmet(message),
                Statement::Expect { condition, .. } | Statement::Until { condition, .. },
            ) => {
                let culprit = failure::culprit(condition, &self.reading()).unwrap_or(condition);
                let slip = culprit.slip(format!("{message}, at tick {time}"), "");
                let mut failure = failure(FailureKind::Expectation, slip);
                self.explain(&mut failure, line, condition, culprit);
                failure
            }
            (Halt::Unmet(_), _) => unreachable!("only a condition can be unmet"),
        };
        if failure.kind != FailureKind::Mistake {
            self.show_containers(&mut failure, line);
        }
        Halt::Failed(failure.into())
    }

    fn explain(&self, failure: &mut Failure, line: &Line, condition: &Expr, culprit: &Expr) {
        let reading = self.reading();
        failure.mismatch = failure::mismatch(line, culprit, self.driver.fixture.ports(), &reading);
        condition.for_each_name(&mut |name, span| {
            let text = line.text[span.clone()].to_owned();
            match reading.name(name).map(|value| (value, reading.handle(value))) {
                Some((_, Some(crate::script::Handle::Item(item)))) => {
                    failure.add_detail(&text, item.name().into())
                }
                Some((value, None)) if !failure.values.contains(&(text.clone(), value)) => {
                    failure.values.push((text, value));
                }
                _ => {}
            }
        });
        for (call, _) in culprit.questions().into_iter().chain(condition.questions()) {
            // An argument that cannot be worked out was not reached.
            let _ = self.show_question(failure, call);
        }
    }

    fn show_question(&self, failure: &mut Failure, call: &Call) -> Result<(), Box<Slip>> {
        let (reading, driver) = (self.reading(), &*self.driver);
        let (site, origin) = (reading.site_of(call)?, driver.simulator.origin());
        let area = site.and_then(|site| driver.area(site));
        let mut show_places = |label: &str, mut places: Vec<(BlockPos, Vec<_>)>| {
            let (filter, world) =
                (reading.filter_of(call).unwrap_or_default(), driver.simulator.stores());
            places.retain(|(_, stacks)| filter.count(stacks, world) > 0);
            failure.add_detail(label, driver.describe_places(&places));
            if let Some((pos, _)) = places.first() {
                failure.add_position(*pos - origin);
            }
        };
        match (call.function, site.map(|site| (site, driver.shape(site))), &call.picture) {
            (Function::Loose, ..) => show_places("loose", driver.loose(area)),
            (Function::Stored, ..) => show_places("stored", driver.stored(area)),
            (Function::Lost, ..) => {
                show_places("loose", driver.loose(None));
                show_places("stored", driver.stored(None));
                failure.add_detail("lost", driver.describe_losses());
            }
            (Function::Carts | Function::Entities, ..) => {
                let entities = driver.entities_in(area);
                let each = entities
                    .iter()
                    .map(|it| format!("{} at {}", it.kind.name(), it.block_pos() - origin));
                failure.add_detail("entities", listed(each));
            }
            (Function::Block | Function::Level, ..) => {
                let pos = driver.in_world(Expr::position(&call.numbers, &reading)?);
                let state = driver.simulator.block(pos).to_string().replace("minecraft:", "");
                failure.add_detail("block", format!("{state} at {}", pos - origin));
                failure.add_position(pos - origin);
            }
            (_, Some((site, Shape::Screen(screen))), Some(picture)) => {
                let (shown, Ok(wanted)) = (driver.picture(screen), picture.fitted(screen.size))
                else {
                    return Ok(());
                };
                let differing: Vec<_> =
                    (0..shown.lit.len()).filter(|&it| shown.lit[it] != wanted.lit[it]).collect();
                let mut text = "no pixel differs".to_owned();
                if let Some([x, y]) =
                    differing.first().map(|it| [it % screen.size[0], it / screen.size[0]])
                {
                    let pos = driver.in_world(screen.pixel(x, y)) - origin;
                    text = format!(
                        "{} of {} pixels differ, the first at x={x} y={y}, the block at {pos}; \
                         + should be dark, o should be lit",
                        differing.len(),
                        shown.lit.len()
                    );
                    failure.add_position(pos);
                }
                failure.add_detail(
                    &driver.fixture.bench.names.sites[site].name,
                    text + &shown.drawn(&wanted),
                );
            }
            (_, Some((site, _)), _) => self.show_site(failure, site),
            _ => {}
        }
        Ok(())
    }

    fn show_containers(&self, failure: &mut Failure, line: &Line) {
        if let Statement::Machine(operation) = &line.statement
            && let Operation::Give(site, _) | Operation::Take(site, _) = &**operation
            && let Ok(site) = self.reading().site(site, Takes::Container)
        {
            self.show_site(failure, site);
        }
        if failure.positions.is_empty() {
            let sites = self.driver.fixture.bench.names.sites.iter().enumerate();
            let containers =
                sites.filter(|(_, site)| Takes::Container.admits(site)).map(|(index, _)| index);
            let feeding = self.driver.streams.waiting().map(|(site, _)| site);
            feeding.chain(containers).take(SHOWN).for_each(|site| self.show_site(failure, site));
        }
    }

    fn show_site(&self, failure: &mut Failure, site: usize) {
        let driver = &*self.driver;
        failure.add_detail(&driver.fixture.bench.names.sites[site].name, driver.describe(site));
        let first = match driver.shape(site) {
            Shape::Container { .. } => driver.places(site).first().copied(),
            Shape::Area(_) => driver.area(site).map(|area| driver.first_block(area)),
            Shape::Screen(screen) => Some(driver.in_world(screen.top_left)),
        };
        if let Some(pos) = first {
            failure.add_position(pos - driver.simulator.origin());
        }
    }
}
