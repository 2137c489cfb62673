// What adder.schem is meant to do. docs/verilog.md has Yosys compare the two.
module source (input [3:0] a, b, input cin, output [3:0] sum, output cout);
  assign {cout, sum} = a + b + cin;
endmodule
