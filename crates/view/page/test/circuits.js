// The circuits that the tests view, and the colours that they look for.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./browser.js";
import { rowSchematic, schematic } from "./schematic.js";

export const LIT_LAMP = [0xff, 0xe2, 0x7a];
export const UNLIT_LAMP_TOP = [0x7c, 0x56, 0x34];
export const STONE_TOP = [0x9a, 0x9a, 0x9c];
export const ITEM = [0x30, 0xe0, 0xc0];
export const CYAN = [0x4f, 0xd6, 0xff];
export const CONNECTED = [0xa8, 0xff, 0x3c];
export const FAILED = [0xff, 0x6b, 0x6b];
export const MARKUP = `</script><img src=x onerror="throw 1"> & @RECORDING@ é`;

const LEVER = "lever[face=floor]";
const WIRE = "redstone_wire[east=side,west=side]";
const cube = (side, block) => Array(side).fill(Array(side).fill(Array(side).fill(block)));
const buried = JSON.parse(JSON.stringify(cube(7, "stone")));
buried[2][1][1] = "redstone_lamp";
buried[2][4][2] = "redstone_wire";
const narrow = Array.from({ length: 16 }, (_, x) => `outputs.o${x} = { at = [${x + 64}, 1, 0] }`);
const files = {
  "buried.schem": schematic(buried),
  "chain.schem": rowSchematic([
    LEVER,
    ...Array(130).fill("repeater[facing=west]"),
    "redstone_lamp",
  ]),
  "item.schem": schematic(
    [[["hopper", "stone"]], [["air", "air"]], [["air", "air"]], [["air", "stone"]]],
    {},
    [[0.5, 3.5, 0.5]],
  ),
  "hoppers.schem": rowSchematic(["hopper[facing=east]", "barrel"]),
  "hoppers.toml": `
    build = "hoppers.schem"
    containers.input = { at = [0, 1, 0] }
    containers.output = { at = [1, 1, 0] }
    [[test]]
    name = "fails"
    script = """
    feed input stone 3
    settle 40gt
    expect count(output) == 4
    """`,
  "busy.schem": rowSchematic([LEVER, ...Array(15).fill(WIRE)]),
  "long.schem": rowSchematic([
    LEVER,
    WIRE,
    "repeater[facing=west]",
    ...Array(17).fill(WIRE),
    "redstone_lamp",
  ]),
  "door.schem": rowSchematic([LEVER, "sticky_piston[facing=east]", "stone", "air"]),
  "stale.schem": rowSchematic([LEVER, "redstone_lamp[lit=true]", "redstone_wire[power=9]"]),
  "sign.schem": schematic(
    [
      [["lever[face=wall,facing=west]", "piston[facing=east]", "stone", "air"]],
      [["air", "air", "oak_sign", "air"]],
    ],
    { 2: "words" },
  ),
  "ports.schem": rowSchematic([
    ...Array(64).fill("lever[face=floor,powered=true]"),
    ...Array(17).fill("redstone_lamp"),
  ]),
  "ports.toml": `
    build = "ports.schem"
    inputs.wide = { at = [0, 1, 0], step = [1, 0, 0], bits = 64 }
    ${narrow.join("\n")}
    outputs.y = { at = [80, 1, 0] }
    [[test]]
    name = "fails"
    script = """
    wait 8gt
    expect y == 1
    """`,
  "line.schem": rowSchematic(
    [
      LEVER,
      "repeater[facing=west]",
      WIRE,
      "repeater[facing=west,delay=2]",
      "redstone_lamp",
      "oak_sign",
    ],
    { 5: MARKUP },
  ),
  "fork.schem": rowSchematic([
    "command_block",
    "comparator[facing=east]",
    LEVER,
    "repeater[facing=west]",
    "note_block",
  ]),
  "line.toml": `
    build = "line.schem"
    inputs.a = { at = [0, 1, 0] }
    outputs.y = { at = [4, 1, 0] }
    [[test]]
    name = "passes"
    script = "expect y == 0"
    [[test]]
    name = '${MARKUP}'
    vary = ["a"]
    script = """
    wait 8gt
    expect y == 0
    """`,
};
for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
export const LINE = ["line.schem", "--use", "0,1,0", "--ticks", "10"];
