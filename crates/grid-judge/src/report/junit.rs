//! The JUnit XML report.

use std::io;

use anyhow::Result;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::{ElementWriter, Writer};

use super::entry::Entry;
use crate::text;

type Xml = Writer<Vec<u8>>;

/// A test suite for each problem, with the verdict as the type of each failure.
pub(crate) fn junit(entries: &[Entry]) -> Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    counted(&mut xml, "testsuites", "verify", entries).write_inner_content(|xml| {
        for suite in entries.chunk_by(|a, b| a.problem == b.problem) {
            write_suite(xml, suite)?;
        }
        Ok(())
    })?;
    Ok(String::from_utf8(xml.into_inner())? + "\n")
}

/// An element whose attributes count `entries`.
fn counted<'a>(
    xml: &'a mut Xml,
    tag: &'a str,
    name: &str,
    entries: &[Entry],
) -> ElementWriter<'a, Vec<u8>> {
    let errors = entries.iter().filter(|entry| entry.result.is_err()).count();
    let failures = entries.iter().filter(|entry| !entry.passed()).count() - errors;
    xml.create_element(tag)
        .with_attribute(("name", name))
        .with_attribute(("tests", entries.len().to_string().as_str()))
        .with_attribute(("skipped", "0"))
        .with_attribute(("failures", failures.to_string().as_str()))
        .with_attribute(("errors", errors.to_string().as_str()))
}

fn write_suite(xml: &mut Xml, entries: &[Entry]) -> io::Result<()> {
    let problem = text::visible(&entries[0].problem);
    counted(xml, "testsuite", &problem, entries).write_inner_content(|xml| {
        for entry in entries {
            write_case(xml, &problem, entry)?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_case(xml: &mut Xml, problem: &str, entry: &Entry) -> io::Result<()> {
    let mut case = xml
        .create_element("testcase")
        .with_attribute(("name", text::visible(entry.name_and_solver()).as_str()))
        .with_attribute(("classname", problem));
    if let Ok(account) = &entry.result {
        let seconds = format!("{:.3}", account.usage.wall.as_secs_f64());
        case = case.with_attribute(("time", seconds.as_str()));
    }
    if entry.passed() {
        case.write_empty()?;
        return Ok(());
    }
    let tag = if entry.result.is_ok() { "failure" } else { "error" };
    let label = entry.label();
    case.write_inner_content(|xml| {
        xml.create_element(tag)
            .with_attribute(("message", format!("{label}: {}", entry.reason()).as_str()))
            .with_attribute(("type", label.as_str()))
            .write_text_content(BytesText::new(&entry.details()))?;
        Ok(())
    })?;
    Ok(())
}
