//! Intel HEX.

use ihex::Record;

use super::put;

/// The memory from address 0.
pub(super) fn bytes(text: &str) -> Result<Vec<u8>, String> {
    let (mut memory, mut base) = (Vec::new(), 0);
    for (index, line) in text.lines().enumerate() {
        let line = line.split([';', '#', '/']).next().unwrap_or_default().trim();
        if line.is_empty() {
            continue;
        }
        let on_line = |problem: String| format!("line {}: {problem}", index + 1);
        match Record::from_record_string(line).map_err(|error| on_line(error.to_string()))? {
            Record::Data { offset, value } => {
                for (address, byte) in (base + usize::from(offset)..).zip(value) {
                    put(&mut memory, address, byte).map_err(on_line)?;
                }
            }
            Record::ExtendedSegmentAddress(segment) => base = usize::from(segment) << 4,
            Record::ExtendedLinearAddress(upper) => base = usize::from(upper) << 16,
            Record::EndOfFile => return Ok(memory),
            _ => {}
        }
    }
    Err("it is cut short: Intel HEX ends with `:00000001FF`".into())
}
