//! Numbers as text: plain lists, Verilog's memory files, and Logisim's images.

use super::put;

/// Each would pass for a comment.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"];

/// The entries, or the single bytes if `as_bytes`. `likely` is the radix that the file's name suggests.
pub(super) fn values(
    text: &str,
    stated: Option<u32>,
    likely: Option<u32>,
    as_bytes: bool,
) -> Result<Vec<i128>, String> {
    check_cells(text, |line| {
        let error =
            SPREADSHEET_ERRORS.iter().find(|error| line.split(is_gap).any(|it| it == **error));
        error.map(|error| format!("`{error}` is a spreadsheet's error, and no number"))
    })?;
    let text = without_comments(text)?;
    check_cells(&text, |line| {
        let mut cells = line.trim_end_matches(is_gap).split(',');
        let has_hole =
            cells.clone().count() > 1 && cells.any(|cell| cell.trim().trim_matches('"').is_empty());
        has_hole.then(|| "a number is missing before a comma; write 0 if that is meant".into())
    })?;
    let is_header =
        |line: &str| ["v2.0 raw", "v3.0 hex"].iter().any(|it| line.trim().starts_with(it));
    let lines: Vec<_> = (text.lines().zip(1..))
        .filter(|(line, _)| !is_header(line))
        .map(|(line, number)| (number, words(line)))
        .collect();
    let all = || lines.iter().flat_map(|(_, words)| words).filter(|word| !is_address(word));
    let radix = match stated.or(text.lines().any(is_header).then_some(16)) {
        Some(radix) => radix,
        None => guess(all().copied(), likely)?,
    };
    let (mut memory, mut next) = (Vec::new(), 0);
    for (number, words) in &lines {
        let on_line = |problem: String| format!("line {number}: {problem}");
        for &word in words {
            let unread = || on_line(not_a_number(word, radix));
            if is_address(word) {
                next = address(word, next).map_err(on_line)?;
                continue;
            }
            let (times, word) = word.split_once('*').unwrap_or(("1", word));
            let times = times.parse::<usize>().map_err(|_| unread())?;
            let values =
                if as_bytes { bytes(word, radix) } else { value(word, radix).map(|it| vec![it]) };
            let values = values.ok_or_else(|| match digits(word, radix) {
                (digits, radix)
                    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) =>
                {
                    unread()
                }
                _ if as_bytes => on_line(format!("`{word}` is not a whole number of bytes")),
                _ => on_line("a number has more than 64 bits: `bytes = 1` splits it up".into()),
            })?;
            for &value in values.iter().cycle().take(times.saturating_mul(values.len())) {
                put(&mut memory, next, value).map_err(on_line)?;
                next += 1;
            }
        }
    }
    Ok(memory)
}

/// An entry that was passed over would move all those after it.
fn check_cells(text: &str, problem: impl Fn(&str) -> Option<String>) -> Result<(), String> {
    let first = text.lines().zip(1..).find_map(|(line, number)| Some((number, problem(line)?)));
    first.map_or(Ok(()), |(number, problem)| Err(format!("line {number}: {problem}")))
}

/// It keeps the line breaks, for the numbers of the lines.
fn without_comments(mut text: &str) -> Result<String, String> {
    let mut kept = String::new();
    while let Some(start) = text.find(['/', '-', '#', ';']) {
        let (before, rest) = text.split_at(start);
        kept += before;
        // A spreadsheet puts `;` between numbers, and the rest of its row must not be dropped.
        let is_after_word = kept.ends_with(|c: char| !c.is_whitespace() && !",]}".contains(c));
        let length = if let Some(inside) = rest.strip_prefix("/*") {
            inside.find("*/").ok_or("a comment has no `*/`")? + 4
        } else if ["//", "--", "#"].iter().any(|mark| rest.starts_with(mark))
            || rest.starts_with(';') && !is_after_word
        {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            kept += &rest[..1];
            text = &rest[1..];
            continue;
        };
        kept.extend([" "].into_iter().chain(rest[..length].matches('\n')));
        text = &rest[length..];
    }
    Ok(kept + text)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",[]{}\"".contains(c)
}

fn words(line: &str) -> Vec<&str> {
    line.split(is_gap)
        .flat_map(|word| word.split_inclusive(':'))
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_address(word: &str) -> bool {
    word.starts_with('@') || word.ends_with(':')
}

/// Where the next entry goes. A label such as `10:` may be in hex or in decimal, so it cannot skip.
fn address(word: &str, next: usize) -> Result<usize, String> {
    let read = |digits, radix| value(digits, radix).and_then(|it| usize::try_from(it).ok());
    let Some(digits) = word.strip_prefix('@') else {
        let label = word.trim_end_matches(':');
        return match [16, 10, 2].iter().any(|&radix| read(label, radix) == Some(next)) {
            true => Ok(next),
            false => Err(format!(
                "`{word}` is not the next address, which is {next} or {next:#x}; \
                 to leave a gap, write `@` and an address in hex"
            )),
        };
    };
    match read(digits, 16) {
        Some(address) if address >= next => Ok(address),
        Some(_) => Err(format!("`{word}` goes back before the end of what is above it")),
        None => Err(format!("`{word}` is not an address in hex")),
    }
}

/// The radix of bare digits, where only one can be meant.
fn guess<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    likely: Option<u32>,
) -> Result<u32, String> {
    let mut bare = words.filter(|word| digits(word, 10).1 == 10).peekable();
    let is_bits = |word: &str| word.len() >= 8 && word.chars().all(|c| "01_".contains(c));
    let are_bits = bare.peek().is_some() && bare.clone().all(is_bits);
    match likely {
        Some(16) if are_bits => Err("it has only 0 and 1: add format = \"bits\" or \"hex\"".into()),
        Some(radix) => Ok(radix),
        None if are_bits => Ok(2),
        None if bare.clone().any(|word| word.contains(char::is_alphabetic)) => Ok(16),
        None if bare.all(|word| word.len() == 1 && word.parse::<u8>().is_ok()) => Ok(10),
        None => Err("its numbers could be read in several ways: \
            add format = \"hex\", \"decimal\" or \"bits\""
            .into()),
    }
}

/// A word without the marks of its radix, and that radix.
fn digits(word: &str, radix: u32) -> (String, u32) {
    let word = word.to_lowercase().replace('_', "");
    // In hex, `0b10` is a number like any other.
    let is_binary =
        |rest: &&str| radix != 16 || rest.len() >= 8 && rest.chars().all(|c| c.is_digit(2));
    let hex = (word.strip_prefix("0x").or(word.strip_prefix('$'))).or(word.strip_suffix('h'));
    let binary = word.strip_prefix("0b").filter(is_binary).or(word.strip_prefix('%'));
    match (hex, binary) {
        (Some(digits), _) => (digits.into(), 16),
        (_, Some(digits)) => (digits.into(), 2),
        _ => (word, radix),
    }
}

fn value(word: &str, radix: u32) -> Option<i128> {
    let (digits, radix) = digits(word, radix);
    i128::from_str_radix(&digits, radix).ok().filter(|value| value.unsigned_abs() >> 64 == 0)
}

/// The bytes of a word, in the order in which they are written.
fn bytes(word: &str, radix: u32) -> Option<Vec<i128>> {
    let (digits, radix) = digits(word, radix);
    let width = match radix {
        2 => 8,
        16 => 2,
        _ => digits.len().max(1),
    };
    let byte =
        |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok().map(i128::from);
    let is_whole =
        !digits.is_empty() && (digits.len() < width || digits.len().is_multiple_of(width));
    is_whole.then(|| digits.as_bytes().chunks(width).map(byte).collect())?
}

fn not_a_number(word: &str, radix: u32) -> String {
    const SHOWN_CHARS: usize = 40;
    let kind = match radix {
        2 => "binary",
        10 => "decimal",
        _ => "hexadecimal",
    };
    let help = match word.contains(';') {
        true => "put spaces or commas between numbers, and a space before a comment's `;`",
        false => "start a comment or a heading with `#`",
    };
    format!("`{word:.SHOWN_CHARS$}` is not a {kind} number; {help}")
}
