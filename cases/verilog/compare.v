// What logic/compare in the reference data is meant to do.
module source (input [3:0] a, b, output eq, lt, gt);
  assign eq = a == b;
  assign lt = a < b;
  assign gt = a > b;
endmodule
