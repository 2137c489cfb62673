//! Expressions for what reaches a pin, in the signals and strengths that `cells.v` defines.

use redwire_proof::circuit::Pin;

use crate::design::Design;
use crate::frame::any_of;

/// Between a port's 4 bits and a strength. An output is read at moment 1.
pub(super) const FUNCTIONS: &str = "  function [479:0] strength$(input [3:0] number);
    strength$ = ~({480{1'b1}} << {number, 5'd0});
  endfunction
  function [3:0] number$(input [479:0] strength);
    integer k;
    begin
      number$ = 0;
      for (k = 1; k < 480; k = k + 32) number$ = number$ + strength[k];
    end
  endfunction

";

/// The signal that says whether it has power.
pub(super) fn signal(design: &Design, pin: &Pin) -> String {
    let term = |&(driver, loss): &(usize, u8)| match design.name(driver) {
        name if design.is_analog(driver) => format!("{name}[{} +: 32]", 32 * u32::from(loss)),
        name => name,
    };
    if pin.floor.is_on() { "~32'd0".into() } else { any_of(pin.drivers.iter().map(term), "32'd0") }
}

/// Whether it has power as the outputs are read.
pub(super) fn is_on(design: &Design, pin: &Pin) -> String {
    // A signal that is not a strength is on wherever it arrives.
    let term = |&(driver, loss): &(usize, u8)| {
        let lost = if design.is_analog(driver) { 32 * u32::from(loss) } else { 0 };
        format!("{}[{}]", design.name(driver), lost + 1)
    };
    if pin.floor.is_on() { "1'b1".into() } else { any_of(pin.drivers.iter().map(term), "1'b0") }
}

pub(super) fn strength(design: &Design, pin: &Pin) -> String {
    let term = |&(driver, loss): &(usize, u8)| match design.name(driver) {
        name if !design.is_analog(driver) => at_strength(&name, 15 - loss),
        name if loss == 0 => name,
        name => format!("{name} >> {}", 32 * u32::from(loss)),
    };
    let floor = pin.floor.is_on().then(|| at_strength("~32'd0", pin.floor.0));
    any_of(pin.drivers.iter().map(term).chain(floor), "480'd0")
}

/// The strength that is `level` while a signal is on.
pub(super) fn at_strength(signal: &str, level: u8) -> String {
    match level {
        15.. => format!("{{15{{{signal}}}}}"),
        _ => format!("{{{}'d0, {{{level}{{{signal}}}}}}}", 32 * u32::from(15 - level)),
    }
}
