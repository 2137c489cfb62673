
// The cells.
//
// One turn of the clock has 16 moments, in the order in which the game acts:
//    0       the state as the last game tick left it
//    1       the inputs have changed; the outputs are read here
//    2..13   repeaters, by three priorities and then by delay, the longest (and so oldest) first
//    13      also the comparators that feed another gate
//    14      lamps, buttons and plates
//    15      torches, observers and the other comparators
// A gate reads its inputs as the moment before its own left them. The game orders the gates of one
// moment by their updates, and that order is left out. Where it could matter there is a race.
//
// A signal has 32 bits. Bit m is its value at moment m. Bit 16 + m is 1 if it is on all the way
// from the moment before, and serves only the checks. A strength is 15 signals: the lowest is on
// from 1, and the highest at 15. So | gives the stronger of two, and a shift loses strength.
//
// A loop of gates is no loop bit by bit, since a moment depends only on earlier ones.
// LEVEL is a block's level as it is loaded. If a tick is pending, it fires at MOMENT of tick LEFT.

// Holds N signals, which take their `next` values at the one moment in `when`.
module STEM$store #(parameter N = 1, LEVEL = 0) (
  input clock,
  input [15:0] when,
  input [32*N-1:0] next,
  output [32*N-1:0] out
);
  localparam [32*N-1:0] FIRST = {N{32'd1}};
  reg [32*N-1:0] held = FIRST & ~(FIRST << 32*LEVEL);

  function [32*N-1:0] onwards(input [32*N-1:0] from);
    begin
      onwards = from | from << 1;
      onwards = onwards | onwards << 2;
      onwards = onwards | onwards << 4;
      onwards = (onwards | onwards << 8) & {N{32'hffff}};
    end
  endfunction

  wire [32*N-1:0] old = onwards(held);
  wire [32*N-1:0] level = old ^ onwards((old ^ next) & {N{16'd0, when}});
  assign out = level | (level & level << 1) << 16;
  always @(posedge clock) if (|when) held <= level >> 15 & FIRST;
endmodule

// A block's one pending tick. A block that `asks` gets one, to fire at `moment`, if it is `free` to.
// Only a lamp is EAGER: it is free while its tick waits for its turn in this game tick.
module STEM$timer #(parameter DELAY = 2, LEFT = 0, MOMENT = 0, EAGER = 0) (
  input clock,
  input [15:0] asks, moment,
  output [15:0] fires, free
);
  localparam BITS = DELAY < 4 ? 2 : DELAY < 8 ? 3 : 5;
  reg [BITS-1:0] left = LEFT;
  reg [15:0] booked = LEFT == 0 ? 16'd0 : 16'd1 << MOMENT;
  wire [15:0] taken = asks & free;
  wire is_busy = |{left, taken};
  assign fires = left == 1 ? booked : 16'd0;
  assign free = left == 0 ? 16'hffff : left != 1 ? 16'd0 : EAGER ? 16'hfffc : -booked;
  always @(posedge clock)
    if (is_busy) begin
      // An input changes before this game tick, so this one counts towards the delay.
      left <= taken[1] ? DELAY - 1 : |taken ? DELAY : left - 1'd1;
      if (|taken) booked <= moment;
    end
endmodule

// The moments at which any of N signals changes, and those in which one may blink off and on again.
module STEM$sense #(parameter N = 1) (input [32*N-1:0] in, output [15:0] changes, blinks);
  function [15:0] any(input [32*N-1:0] signals);
    reg [511:0] all;
    begin
      all = signals;
      all = all | all >> 256;
      all = all | all >> 128;
      all = all | all >> 64;
      any = (all[15:0] | all[47:32]) & 16'hfffe;
    end
  endfunction

  assign changes = any(in ^ in << 1);
`ifdef REDWIRE_CHECK
  assign blinks = any(in & in << 1 & ~(in >> 16));
`else
  assign blinks = 16'd0;
`endif
endmodule

// A lever, or a source that a testbench puts in a block's place.
module STEM$lever #(parameter N = 1, LEVEL = 0) (
  input clock,
  input [32*N-1:0] value,
  output [32*N-1:0] out
);
  STEM$store #(N, LEVEL) store(clock, 16'd2, value, out);
endmodule

// A button or a pressure plate. Once it is down it changes only at its tick, where a plate FEELS.
module STEM$button #(parameter N = 1, DELAY = 20, FEELS = 0, LEVEL = 0, LEFT = 0, MOMENT = 0) (
  input clock,
  input [32*N-1:0] value,
  output [32*N-1:0] out
);
  wire [15:0] fires, free;
  wire [15:0] when = out[0] ? fires : {14'd0, value[0], 1'b0};
  STEM$store #(N, LEVEL) store(clock, when, FEELS || !out[0] ? value : {N{32'd0}}, out);
  STEM$timer #(DELAY, LEFT, MOMENT) timer(clock, when & out[15:0], 16'h4000, fires, free);
endmodule

module STEM$repeater #(parameter DELAY = 2, FEEDS_A_GATE = 0, LEVEL = 0, LEFT = 0, MOMENT = 0) (
  input clock,
  input [31:0] front, side,
  output [31:0] out
);
  localparam [15:0] FIRST = 16'd1 << 6 - DELAY / 2;
  wire [15:0] on = out[15:0], powered = front[15:0], locked = side[15:0];
  wire [15:0] fires, free;
  wire [15:0] acts = fires & ~(locked << 1);
  // A pulse shorter than the delay is stretched to it.
  wire [15:0] stretches = on[0] ? 16'd0 : acts & ~(powered << 1);
  wire [15:0] changes = (powered ^ powered << 1 | locked ^ locked << 1) & 16'hfffe;
  wire [15:0] asks = stretches | changes & ~locked & (on ^ powered);
  wire [15:0] moment =
    |stretches ? FIRST << 4 : FEEDS_A_GATE ? FIRST : on[15] ? FIRST << 4 : FIRST << 8;
  STEM$store #(1, LEVEL) store(clock, acts, front << 1 | {32{~on[0]}}, out);
  STEM$timer #(DELAY, LEFT, MOMENT) timer(clock, asks, moment, fires, free);
`ifdef REDWIRE_CHECK
  wire [15:0] front_changes, front_blinks, side_changes, side_blinks;
  STEM$sense at_front(front, front_changes, front_blinks), at_side(side, side_changes, side_blinks);
  wire [15:0] blinks = front_blinks | side_blinks;
  wire [15:0] may_differ = on & ~front[31:16] | ~on & (powered | powered << 1);
  wire [15:0] unsure =
    (blinks | front_changes & side_changes) & may_differ & ~side[31:16] & ~asks & free;
  // A repeater that is off answers any tick with a pulse, unless it is locked.
  wire [15:0] race = fires & (changes | blinks) & ~side[31:16] | (unsure | -unsure) & ~on & ~locked;
  STEM$check #(DELAY) check(clock, race, unsure, changes | blinks, asks & free);
`endif
endmodule

// READING is what it reads from a container, which counts unless its front has 15.
module STEM$comparator #(
  parameter SUBTRACTS = 0, READING = -1, FEEDS_A_GATE = 0, LEVEL = 0, LEFT = 0, MOMENT = 0
) (
  input clock,
  input [479:0] front, side,
  output [479:0] out
);
  function [479:0] output_for(input [479:0] main, other);
    integer k;
    reg [31:0] is_beaten;
    begin
      output_for = 0;
      is_beaten = 0;
      for (k = 0; k < 480; k = k + 32)
        if (SUBTRACTS) output_for = output_for | main >> k & {15{~other[k +: 32]}};
        else is_beaten = is_beaten | other[k +: 32] & ~main[k +: 32];
      if (!SUBTRACTS) output_for = main & {15{~is_beaten}};
    end
  endfunction

  function [15:0] differs(input [479:0] a, b);
    reg [479:0] all;
    begin
      all = a ^ b;
      all = all | all >> 256;
      all = all | all >> 128;
      all = all | all >> 64;
      differs = all[15:0] | all[47:32];
    end
  endfunction

  localparam [479:0] READ = READING < 0 ? 0 : ~({480{1'b1}} << 32*READING);
  wire [479:0] main = READING < 0 ? front : READ | {15{front[479:448]}};
  wire [479:0] due = output_for(main, side);
  wire [15:0] main_changes, main_blinks, side_changes, side_blinks, fires, free;
  STEM$sense #(15) at_main(main, main_changes, main_blinks), at_side(side, side_changes, side_blinks);
  wire [15:0] asks = (main_changes | side_changes) & differs(due, out);
  STEM$store #(15, LEVEL) store(clock, fires, due << 1, out);
  STEM$timer #(2, LEFT, MOMENT) timer(clock, asks, FEEDS_A_GATE ? 16'h2000 : 16'h8000, fires, free);
`ifdef REDWIRE_CHECK
  wire [15:0] blinks = main_blinks | side_blinks | main_changes & side_changes;
  wire [15:0] race = fires & (differs(due, due << 1) | blinks);
  STEM$check #(2) check(clock, race, blinks & ~asks & free, asks, asks & free);
`endif
endmodule

// Bit n of TOGGLES says that it went out n game ticks before it was loaded.
module STEM$torch #(parameter LEVEL = 0, LEFT = 0, MOMENT = 0, parameter [60:0] TOGGLES = 0) (
  input clock,
  input [31:0] front,
  output [31:0] out
);
  wire [15:0] powered = front[15:0];
  wire [15:0] fires, free;
  wire [15:0] changes = (powered ^ powered << 1) & 16'hfffe;
  wire [15:0] asks = changes & ~(out[15:0] ^ powered);
  STEM$store #(1, LEVEL) store(clock, fires, ~front << 1, out);
  STEM$timer #(2, LEFT, MOMENT) timer(clock, asks, 16'h8000, fires, free);
`ifdef REDWIRE_CHECK
  wire [15:0] blinks = powered & powered << 1 & ~front[31:16];
  STEM$check #(2) check(clock, fires & (changes | blinks), blinks & free, asks, asks & free);
  reg [60:0] toggles = TOGGLES;
  integer tick = 0, count, age;
  always @(posedge clock) begin
    tick = tick + 1;
    toggles = {toggles[59:0], out[0] & ~out[15]};
    if (toggles[0]) begin
      count = 0;
      for (age = 0; age <= 60; age = age + 1) count = count + toggles[age];
      if (count == 8) $display("redwire: game tick %0d: %m burns out", tick);
    end
  end
`endif
endmodule

module STEM$lamp #(parameter LEVEL = 0, LEFT = 0, MOMENT = 0) (
  input clock,
  input [31:0] front,
  output [31:0] out
);
  reg was_lit = LEVEL;
  wire [15:0] powered = front[15:0];
  wire [15:0] fires, free;
  wire [15:0] lights = {powered[15:1] & ~powered[14:0], was_lit};
  wire [15:0] two = lights | lights << 1, four = two | two << 2, eight = four | four << 4;
  wire [15:0] so_far = eight | eight << 8;
  wire [15:0] lit = {two[15], lights[14], 14'd0} | so_far & {{2{~fires[14] | powered[13]}}, 14'h3fff};
  wire [15:0] asks = lit & ~powered & powered << 1;
  assign out = {lit & lit << 1, lit};
  always @(posedge clock) was_lit <= lit[15];
  STEM$timer #(4, LEFT, MOMENT, 1) timer(clock, asks, 16'h4000, fires, free);
`ifdef REDWIRE_CHECK
  wire [15:0] blinks = powered & powered << 1 & ~front[31:16];
  // Any update that comes before its tick, in the same game tick, may give it another.
  wire [15:0] unsure = blinks & free | (&front[30:18] ? 16'd0 : fires);
  STEM$check #(4) check(clock, fires & (powered ^ powered << 1 | blinks), unsure, asks, asks & free);
`endif
endmodule

module STEM$bulb #(parameter LEVEL = 0) (input clock, input [31:0] front, output [31:0] out);
  reg was_lit = LEVEL;
  wire [15:0] turns = {front[15:1] & ~front[14:0], was_lit};
  wire [15:0] two = turns ^ turns << 1, four = two ^ two << 2, eight = four ^ four << 4;
  wire [15:0] lit = eight ^ eight << 8;
  assign out = {lit & lit << 1, lit};
  always @(posedge clock) was_lit <= lit[15];
`ifdef REDWIRE_CHECK
  STEM$check check(clock, front[15:0] & front[15:0] << 1 & ~front[31:16], 16'd0, 16'd0, 16'd0);
`endif
endmodule

// It watches the N signals that make up the state of the block in front of it.
module STEM$observer #(parameter N = 1, LEVEL = 0, LEFT = 0, MOMENT = 0) (
  input clock,
  input [32*N-1:0] watched,
  output [31:0] out
);
  wire [15:0] on = out[15:0];
  wire [15:0] changes, blinks, fires, free;
  wire [15:0] asks = on[0] ? changes & ~on & ~fires : changes | fires;
  STEM$sense #(N) sense(watched, changes, blinks);
  STEM$store #(1, LEVEL) store(clock, fires, {32{~on[0]}}, out);
  STEM$timer #(2, LEFT, MOMENT) timer(clock, asks, 16'h8000, fires, free);
`ifdef REDWIRE_CHECK
  wire [15:0] race = on[0] ? fires & (changes | blinks) : blinks & ~asks & free;
  STEM$check check(clock, race, 16'd0, 16'd0, 16'd0);
`endif
endmodule

`ifdef REDWIRE_CHECK
// Reports a gate's first race. Where it is `unsure`, the game may have given it a tick that it did
// not ask for. That does no harm unless it is `stirred` before the tick has fired.
module STEM$check #(parameter DELAY = 0) (input clock, input [15:0] race, unsure, stirred, taken);
  integer tick = 0, unsure_until = 0;
  reg has_reported = 0;
  always @(posedge clock) begin
    tick = tick + 1;
    if (race || tick <= unsure_until && (stirred || unsure) || unsure[1] && stirred[15:2]) begin
      if (!has_reported) $display("redwire: game tick %0d: %m may race", tick);
      has_reported = 1;
    end
    if (unsure && !taken) unsure_until = tick + DELAY;
  end
endmodule
`endif
