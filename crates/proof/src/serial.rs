//! How the types of other crates are written in reports.

use std::fmt::Display;

use redwire::{BlockPos, GameTicks};
use redwire_testbench::Failure;
use serde::{Serialize, Serializer};

use crate::{Doubt, LongestPath, OutputPath, Settling, Values};

/// A value that has a plain form.
pub(crate) trait Plain {
    fn plain(&self) -> impl Serialize;
}

pub(crate) fn plain<S: Serializer>(value: &impl Plain, out: S) -> Result<S::Ok, S::Error> {
    value.plain().serialize(out)
}

pub(crate) fn text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

impl<T: Plain> Plain for Option<T> {
    fn plain(&self) -> impl Serialize {
        self.as_ref().map(Plain::plain)
    }
}

impl Plain for BlockPos {
    fn plain(&self) -> impl Serialize {
        <[i32; 3]>::from(*self)
    }
}

impl Plain for GameTicks {
    fn plain(&self) -> impl Serialize {
        self.0
    }
}

/// Text if it has more than 64 bits, which few readers take exactly.
struct Number(i128);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (u64::try_from(self.0), i64::try_from(self.0)) {
            (Ok(number), _) => out.serialize_u64(number),
            (_, Ok(number)) => out.serialize_i64(number),
            _ => out.collect_str(&self.0),
        }
    }
}

struct ByName<'a>(&'a Values);

impl Serialize for ByName<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, Number(*value))))
    }
}

impl Plain for Values {
    fn plain(&self) -> impl Serialize {
        ByName(self)
    }
}

impl Plain for Failure {
    fn plain(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a> {
            message: &'a str,
            line: usize,
            expected: Option<Number>,
            actual: Option<Number>,
        }
        Fields {
            message: &self.cause.message,
            line: self.cause.line,
            expected: self.mismatch.as_ref().map(|it| Number(it.expected)),
            actual: self.mismatch.as_ref().map(|it| Number(it.actual)),
        }
    }
}

impl Serialize for Settling {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            proved: bool,
            allowed: Option<u64>,
            bound: Option<u64>,
            #[serde(flatten)]
            doubt: &'a Option<Doubt>,
        }
        let [allowed, bound] = [self.allowed, self.bound].map(|ticks| ticks.map(|it| it.0));
        Fields { proved: self.doubt.is_none(), allowed, bound, doubt: &self.doubt }.serialize(out)
    }
}

impl Serialize for OutputPath {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            name: &'a str,
            longest: Option<&'a LongestPath>,
            doubt: Option<&'a Doubt>,
        }
        let longest = self.longest.as_ref().ok().and_then(Option::as_ref);
        Fields { name: &self.name, longest, doubt: self.longest.as_ref().err() }.serialize(out)
    }
}
