// Runs the export of counter.toml, which must count 40 presses of its button.
module test;
  reg game_tick = 0, button = 0;
  wire [3:0] count;
  counter counter (.game_tick(game_tick), .clock(button), .count(count));

  task run(input integer game_ticks);
    repeat (game_ticks) begin
      #1 game_tick = 1;
      #1 game_tick = 0;
    end
  endtask

  integer presses;
  initial begin
    for (presses = 1; presses <= 40; presses = presses + 1) begin
      button = 1;
      run(1);
      button = 0;
      run(79);
      if (count !== presses % 16) $fatal(1, "%0d presses gave %0d", presses, count);
    end
    $display("counted 40 presses");
  end
endmodule
