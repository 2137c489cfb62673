// Steps the export of builds/fibonacci-cpu as its testbench does, and prints the trace.
module test;
  reg game_tick = 0;
  reg [3:0] clock = 0;
  wire [7:0] value, pc;
  fibonacci_cpu cpu (.game_tick(game_tick), .clock(clock), .value(value), .pc(pc));

  task flip_and_run(input integer game_ticks);
    begin
      clock = ~clock;
      repeat (game_ticks) begin
        #1 game_tick = 1;
        #1 game_tick = 0;
      end
    end
  endtask

  initial
    repeat (`ROWS) begin
      flip_and_run(4);
      flip_and_run(80);
      $display("[%0d, %0d]", value, pc);
    end
endmodule
