//! Ports and other signals.

use redwire::GameTicks;
use redwire_testbench::{Error as BenchError, FailureKind, Port, Subject};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::session::one_line;
use crate::{Error, Session, Signal, Vectors};

/// As between the vectors of a test: long enough for torches to forget that they have flipped.
const DEFAULT_REST: u64 = 62;

impl Signal {
    pub(crate) fn subject(&self) -> Result<Subject, Error> {
        let text = match self {
            Self::Block(pos) => return Ok(Subject::Block((*pos).into())),
            Self::Port(text) => text,
        };
        let Some((name, rest)) = text.split_once('[') else {
            return Ok(Subject::Port(text.clone()));
        };
        match rest.strip_suffix(']').map(str::parse) {
            Some(Ok(bit)) => Ok(Subject::Bit(name.into(), bit)),
            _ => Err(refusal(format!("`{text}` is neither a port nor a bit such as sum[3]"))),
        }
    }
}

impl Session {
    pub(crate) fn ports(&self) -> &[Port] {
        self.driver.fixture().ports()
    }

    /// Tells a name that is no port's from the other things that can go wrong with one.
    pub(crate) fn about_port<T>(
        &self,
        name: &str,
        result: Result<T, BenchError>,
    ) -> Result<T, Error> {
        result.map_err(|error| match self.ports().iter().any(|port| port.name() == name) {
            true => error.into(),
            false => Error::UnknownPort(error.to_string()),
        })
    }

    /// A port that reads each signal.
    pub(crate) fn ports_of(&self, signals: &[Signal]) -> Result<Vec<Port>, Error> {
        if signals.is_empty() {
            return Err(refusal("give at least one port or position"));
        }
        let port_of = |signal: &Signal| {
            let subject = signal.subject()?;
            let found = subject.port(self.ports()).map(|(_, port)| port);
            match &subject {
                Subject::Port(name) | Subject::Bit(name, _) => self.about_port(name, found),
                Subject::Block(pos) => self.in_world((*pos).into()).and(found.map_err(Error::from)),
                _ => Ok(found?),
            }
        };
        signals.iter().map(port_of).collect()
    }

    pub(crate) fn describe_ports(&self) -> Value {
        let describe = |port: &Port| {
            let positions: Vec<[i32; 3]> = port.positions().iter().map(|&pos| pos.into()).collect();
            json!({
                "name": port.name(),
                "input": port.is_input(),
                "level": port.is_level(),
                "bits": port.bits(),
                "positions": positions,
            })
        };
        self.ports().iter().map(describe).collect()
    }

    pub(crate) fn until(&mut self, condition: &str, within: GameTicks) -> Result<Value, Error> {
        let (condition, start) = (one_line(condition)?, self.driver.time());
        match self.driver.execute(&format!("until ({condition}) within {within}")) {
            Err(BenchError::Failed(failure)) if failure.kind == FailureKind::Expectation => {
                Err(Error::TimeLimit(failure.to_string()))
            }
            result => Ok(result.map(|_| self.driver.time().since(start).0)?.into()),
        }
    }

    pub(crate) fn apply_vectors(&mut self, vectors: &Vectors) -> Result<Value, Error> {
        let count = self.check_vectors(vectors)?;
        let names = || self.ports().iter().map(Port::name);
        let inputs: Vec<_> =
            names().filter_map(|name| vectors.inputs.get_key_value(name)).collect();
        let outputs = vectors.outputs.clone().unwrap_or_else(|| {
            let outputs = self.ports().iter().filter(|port| !port.is_input());
            outputs.map(|port| port.name().to_owned()).collect()
        });
        let rest = vectors.rest.unwrap_or(if vectors.ticks.is_some() { 0 } else { DEFAULT_REST });
        let each = vectors.ticks.map_or(self.limit(vectors.within), |it| self.duration(it))?;
        self.duration(each.0.saturating_add(rest).saturating_mul(count as u64))?;

        let mut columns = vec![Vec::with_capacity(count); outputs.len()];
        for index in 0..count {
            self.driver.wait(GameTicks(if index == 0 { 0 } else { rest }))?;
            inputs.iter().try_for_each(|(name, values)| self.driver.set(name, values[index]))?;
            vectors.press.iter().try_for_each(|name| self.driver.press(name))?;
            let ran = match vectors.ticks {
                Some(_) => self.driver.wait(each),
                None => self.driver.settle(each).map(drop),
            };
            if let Err(BenchError::Restless(restless)) = ran {
                return Err(Error::TimeLimit(format!("in vector {index}, {restless}")));
            }
            ran?;
            for (name, column) in outputs.iter().zip(&mut columns) {
                column.push(self.driver.get(name)?);
            }
        }
        Ok(outputs.into_iter().zip(columns).collect())
    }

    /// How many there are, if none of them would be refused.
    fn check_vectors(&self, vectors: &Vectors) -> Result<usize, Error> {
        let Some((first, count)) = vectors.inputs.iter().next().map(|it| (it.0, it.1.len())) else {
            return Err(refusal("give the values of at least one input"));
        };
        if vectors.ticks.is_some() && vectors.within.is_some() {
            return Err(refusal("a vector runs for `ticks` or settles `within` a time, not both"));
        }
        for (name, values) in &vectors.inputs {
            if values.len() != count {
                let own = values.len();
                return Err(refusal(format!(
                    "`{name}` has {own} values, and `{first}` has {count}"
                )));
            }
            let largest = values.iter().copied().max().unwrap_or(0);
            self.about_port(name, self.driver.check_value(name, largest))?;
        }
        for name in vectors.press.iter().chain(vectors.outputs.iter().flatten()) {
            self.about_port(name, self.driver.get(name))?;
        }
        let mut outputs = self.ports().iter().filter(|port| !port.is_input()).map(Port::name);
        match outputs.find(|output| vectors.press.iter().any(|name| name == output)) {
            Some(output) => {
                Err(refusal(format!("`{output}` is an output, so it cannot be pressed")))
            }
            None => Ok(count),
        }
    }
}
