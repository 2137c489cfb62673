// The files that the tests of the live page open, besides those of the viewer's tests.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../browser.js";
import { MARKUP } from "../circuits.js";
import { rowSchematic, schematic } from "../schematic.js";
import { ROOT } from "./playing.js";

export const example = (name) =>
  ["toml", "schem"].map((it) => join(ROOT, `examples/${name}.${it}`));

export const LEVER = "lever[face=floor]";
const WIRE = "redstone_wire[east=side,west=side]";
const REPEATER = "repeater[facing=west]";
const wall = (block) => Array(4).fill(block);
const ports = `
  inputs.a = { at = [0, 1, 0] }
  outputs.y = { at = [4, 1, 0] }`;

export const files = {
  "line.schem": rowSchematic([LEVER, WIRE, REPEATER, WIRE, "redstone_lamp"]),
  "gap.schem": rowSchematic([LEVER, WIRE, "air", WIRE, "redstone_lamp"]),
  "gap.toml": `build = "gap.schem" ${ports}
    [[test]]
    name = ${JSON.stringify(MARKUP)}
    script = """
    set a = 1
    settle 20gt
    expect y == 1
    """`,
  "clock.schem": rowSchematic(["observer[facing=east]", "observer[facing=west]", "air", LEVER]),
  "endless.toml": `build = "clock.schem"
    [[test]]
    name = "never ends"
    script = """
    break 0,1,0
    place 0,1,0 observer[facing=east]
    wait 1_000_000_000_000gt
    """`,
  "screen.schem": schematic(
    [0, 1, 2, 3].map((y) => [
      y === 3 ? ["lever[face=wall,facing=north]", "air", "air", "air"] : wall("air"),
      wall("redstone_lamp"),
    ]),
  ),
  "sculk.schem": rowSchematic([LEVER, "sculk_sensor"]),
  "markup.schem": rowSchematic(["oak_sign"], { 0: MARKUP }),
  "junk.schem": "This is no schematic.",
  "empty.litematic": "",
  "short.schem": rowSchematic([LEVER]).subarray(0, 60),
  "broken.toml": "build = gap.schem",
};
for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
