// Writes a circuit as a Sponge schematic, version 2.

import { gzipSync } from "node:zlib";

const number = (bytes, value) => {
  const buffer = Buffer.alloc(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
};
const tag = (type, ...body) => ({ type, body: Buffer.concat(body) });
const string = (text) => tag(8, number(2, Buffer.byteLength(text)), Buffer.from(text));
const int = (value) => tag(3, number(4, value));
const short = (value) => tag(2, number(2, value));
const named = ([name, { type, body }]) => Buffer.concat([number(1, type), string(name).body, body]);
const compound = (fields) => tag(10, ...Object.entries(fields).map(named), number(1, 0));
const list = (type, tags) =>
  tag(9, number(1, type), number(4, tags.length), ...tags.map(({ body }) => body));
const double = (value) => {
  const buffer = Buffer.alloc(8);
  buffer.writeDoubleBE(value);
  return tag(6, buffer);
};
const looseStone = (position) =>
  compound({
    Id: string("minecraft:item"),
    Pos: list(6, position.map(double)),
    Item: compound({ id: string("minecraft:stone"), Count: tag(1, number(1, 3)) }),
  });

/** Blocks from west to east at height 1, each on stone. `signs` has a line of text for some x. */
export function rowSchematic(states, signs = {}) {
  return schematic([[states.map(() => "stone")], [states]], signs);
}

/** Layers from the bottom, each of rows from the north, each of blocks from the west. Three stone
 * lie loose at each of the positions in `items`. */
export function schematic(layers, signs = {}, items = []) {
  const blocks = layers.flat(2);
  const palette = [...new Set(blocks)];
  const entities = Object.entries(signs).map(([x, text]) =>
    compound({
      Id: string("minecraft:sign"),
      Pos: tag(11, ...[3, Number(x), 1, 0].map((value) => number(4, value))),
      Text1: string(JSON.stringify({ text })),
    }),
  );
  const root = compound({
    Version: int(2),
    DataVersion: int(2975),
    Width: short(layers[0][0].length),
    Height: short(layers.length),
    Length: short(layers[0].length),
    PaletteMax: int(palette.length),
    Palette: compound(
      Object.fromEntries(palette.map((state, id) => [`minecraft:${state}`, int(id)])),
    ),
    BlockData: tag(
      7,
      number(4, blocks.length),
      Buffer.from(blocks.map((state) => palette.indexOf(state))),
    ),
    Entities: list(10, items.map(looseStone)),
    BlockEntities: list(10, entities),
  });
  return gzipSync(named(["Schematic", root]));
}
