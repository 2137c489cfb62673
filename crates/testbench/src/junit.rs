//! Results in the JUnit XML that CI services read.

use std::io::{self, Write};
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::{FailureKind, Outcome};

/// The results of one testbench.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Suite {
    /// The testbench's name.
    pub name: String,
    /// Each test's outcome, with the time that it took.
    pub tests: Vec<(Outcome, Duration)>,
}

/// Writes a JUnit report.
pub fn junit(suites: &[Suite], file: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(file, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    writeln!(xml.get_mut())?;
    xml.get_mut().flush()
}

/// The element that says what went wrong, if anything did.
fn verdict(outcome: &Outcome) -> Option<&'static str> {
    match outcome.failure.as_ref().map(|failure| failure.kind) {
        Some(FailureKind::Mistake) => Some("error"),
        Some(_) => Some("failure"),
        None => (outcome.vectors == 0).then_some("skipped"),
    }
}

fn write_suite(xml: &mut Writer<impl Write>, suite: &Suite) -> io::Result<()> {
    let count = |wanted| suite.tests.iter().filter(|test| verdict(&test.0) == Some(wanted)).count();
    xml.create_element("testsuite")
        .with_attribute(("name", &*legal(&suite.name)))
        .with_attribute(("tests", &*suite.tests.len().to_string()))
        .with_attribute(("failures", &*count("failure").to_string()))
        .with_attribute(("errors", &*count("error").to_string()))
        .with_attribute(("skipped", &*count("skipped").to_string()))
        .with_attribute(("time", &*seconds(suite.tests.iter().map(|test| test.1).sum())))
        .write_inner_content(|xml| {
            suite
                .tests
                .iter()
                .try_for_each(|(outcome, time)| write_case(xml, suite, outcome, *time))
        })?;
    Ok(())
}

fn write_case(
    xml: &mut Writer<impl Write>,
    suite: &Suite,
    outcome: &Outcome,
    time: Duration,
) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attribute(("name", &*legal(&outcome.name)))
        .with_attribute(("classname", &*legal(&suite.name)))
        .with_attribute(("time", &*seconds(time)));
    if verdict(outcome).is_none() && outcome.printed.is_empty() {
        return case.write_empty().map(drop);
    }
    case.write_inner_content(|xml| {
        if let Some(verdict) = verdict(outcome) {
            let element = xml.create_element(verdict);
            match &outcome.failure {
                Some(failure) => element
                    .with_attribute(("message", &*legal(&failure.cause.message)))
                    .write_text_content(BytesText::new(&legal(&failure.to_string()))),
                None => element.write_empty(),
            }?;
        }
        if !outcome.printed.is_empty() {
            let printed = legal(&outcome.printed.join("\n"));
            xml.create_element("system-out").write_text_content(BytesText::new(&printed))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// XML cannot hold most control characters, even escaped.
fn legal(text: &str) -> String {
    let is_barred =
        |c| c < ' ' && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, "\u{fffd}")
}
