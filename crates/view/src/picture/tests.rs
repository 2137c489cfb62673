use std::io::Cursor;
use std::num::NonZeroU64;

use super::*;
use crate::MAX_FRAMES;
use crate::model::Colour;
use crate::samples::{LAMP, LEVER, ORIGIN, REPEATER, clicked, row, stone_item, world};

const LIT: &str = "redstone_lamp[lit=true]";
const CORNERS: [Corner; 4] =
    [Corner::SouthEast, Corner::SouthWest, Corner::NorthWest, Corner::NorthEast];

fn picture(viewpoint: Viewpoint) -> Picture {
    Picture { viewpoint, scale: Some(8), ..Picture::default() }
}

/// The columns and rows of the pixels that have a lit lamp's colour.
fn lit_pixels(image: &Image) -> Vec<(usize, usize)> {
    let lit = (0..image.pixels.len()).filter(|&at| image.pixels[at] == Colour::LAMP_ON.0[..3]);
    lit.map(|at| (at % image.width, at / image.width)).collect()
}

fn text(world: &World, side: Option<Direction>) -> Vec<String> {
    Screen::find(world, ORIGIN, side, None).unwrap().text(world, [80, 24], false)
}

#[test]
fn a_block_is_hidden_by_those_in_front_of_it_from_every_corner() {
    for corner in CORNERS {
        let [x, z] = corner.signs().map(|sign| sign as i32);
        let shell = BlockBox::new([0, 0, 0].into(), [x, 1, z].into()).positions();
        let world = world(shell.map(|pos| (pos.into(), "stone")).chain([([0, 0, 0], LIT)]));
        for from in CORNERS {
            let image = picture(Viewpoint::Isometric(from)).draw(&world, ORIGIN).unwrap();
            assert_eq!(lit_pixels(&image).is_empty(), from == corner, "{corner:?} from {from:?}");
        }
        let stripped = Picture { hide_inert: true, ..picture(Viewpoint::Isometric(corner)) };
        assert!(!lit_pixels(&stripped.draw(&world, ORIGIN).unwrap()).is_empty());
    }
}

#[test]
fn a_layer_has_north_at_the_top_and_nothing_from_above_it() {
    let world = world([([0, 1, 5], "stone"), ([5, 1, 0], LIT), ([5, 2, 0], "stone")]);
    let image = picture(Viewpoint::Layer(1)).draw(&world, ORIGIN).unwrap();
    let ([width, height], lit) = (image.size().map(|side| side as usize), lit_pixels(&image));
    assert!(!lit.is_empty() && lit.iter().all(|&(x, y)| x > width / 2 && y < height / 2));
    assert!(lit_pixels(&picture(Viewpoint::Layer(2)).draw(&world, ORIGIN).unwrap()).is_empty());
}

#[test]
fn every_block_can_be_drawn_at_the_smallest_scales() {
    let mut world = World::new();
    for (block, x) in redwire::Block::all().zip(0..) {
        world.set(BlockPos::new(x % 30, 0, x / 30), block.default_state());
    }
    for viewpoint in CORNERS.map(Viewpoint::Isometric).into_iter().chain([Viewpoint::Layer(0)]) {
        for scale in [1, 2, 3] {
            let picture = Picture { scale: Some(scale), ..picture(viewpoint) };
            assert!(picture.draw(&world, BlockPos::default()).unwrap().size()[0] > 30 * scale);
        }
    }
}

#[test]
fn a_screen_closes_the_gaps_between_its_pixels_and_is_mirrored_from_behind() {
    let pixels = [([0, 2, 0], LIT), ([2, 2, 0], LAMP), ([0, 0, 0], LIT), ([2, 0, 0], LIT)];
    let world = world(pixels.into_iter().chain([([20, 0, 0], LAMP)]));
    assert_eq!(text(&world, Some(Direction::South)), ["█▄ ·"]);
    assert_eq!(text(&world, Some(Direction::North)), ["· ▄█"]);
    assert_eq!(text(&world, Some(Direction::East)), ["·"]);
    assert_eq!(text(&world, Some(Direction::West)), ["█"]);
}

#[test]
fn a_screen_is_seen_from_the_side_that_its_wiring_does_not_cover() {
    for (wiring, front) in [(1, Direction::West), (-1, Direction::East)] {
        let wall = BlockBox::new([0, 0, 0].into(), [0, 1, 1].into()).positions();
        let blocks = wall.flat_map(|p| [([0, p.y, p.z], LAMP), ([wiring, p.y, p.z], "stone")]);
        assert_eq!(Screen::find(&world(blocks), ORIGIN, None, None).unwrap().side(), front);
    }
}

#[test]
fn each_frame_of_an_animation_is_the_still_picture_of_its_tick() {
    let recording = clicked(row(&[LEVER, REPEATER, LAMP]), &[0, 4], 13);
    for picture in [Viewpoint::default(), Viewpoint::Layer(1), Viewpoint::Lamps(None)].map(picture)
    {
        let every = NonZeroU64::new(2).unwrap();
        let mut file = Vec::new();
        let animation = Animation::record(&picture, &recording, None, every).unwrap();
        let [width, height] = animation.write_png(&mut file, 5).unwrap().map(|side| side as usize);

        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        assert_eq!(reader.info().animation_control.unwrap().num_frames, 8);
        let (mut shown, mut frame) = (vec![0; width * height * 3], vec![0; width * height * 3]);
        let mut lit = Vec::new();
        for tick in [0, 2, 4, 6, 8, 10, 12, 13] {
            let info = reader.next_frame(&mut frame).unwrap();
            let place = reader.info().frame_control.unwrap();
            for (y, line) in frame[..info.buffer_size()].chunks(info.line_size).enumerate() {
                let start = ((place.y_offset as usize + y) * width + place.x_offset as usize) * 3;
                shown[start..start + line.len()].copy_from_slice(line);
            }
            let still = picture.draw_at(&recording, Some(GameTime(tick))).unwrap().0;
            assert!(shown == still.pixels.as_flattened(), "{picture:?} at tick {tick}");
            lit.extend((!lit_pixels(&still).is_empty()).then_some(tick));
        }
        assert_eq!(lit, [2, 4, 6, 8]);
    }
}

#[test]
fn hiding_inert_blocks_keeps_slime_and_what_a_piston_moves() {
    let stripped = Picture { hide_inert: true, ..picture(Viewpoint::default()) };
    let sticky = stripped.select(&row(&["slime_block", "honey_block", "stone"]), &[], ORIGIN);
    assert_eq!(sticky.len(), 2);

    let door = row(&[LEVER, "sticky_piston[facing=east]", "gold_block"]);
    let file = |picture: &Picture| {
        let (recording, mut file) = (clicked(door.clone(), &[2], 8), Vec::new());
        let animation = Animation::record(picture, &recording, None, NonZeroU64::MIN).unwrap();
        animation.write_png(&mut file, 5).unwrap();
        file
    };
    let above_floor = Some(BlockBox::new([0, 1, 0].into(), [9, 1, 0].into()));
    let whole = Picture { within: above_floor, ..picture(Viewpoint::default()) };
    assert!(file(&stripped) == file(&whole));
}

#[test]
fn what_is_too_large_or_empty_is_refused_with_a_remedy() {
    let apart = world([([0, 0, 0], "stone"), ([9000, 0, 9000], "stone")]);
    let refusal = |picture: Picture| picture.draw(&apart, ORIGIN).unwrap_err().to_string();
    assert!(refusal(picture(Viewpoint::Layer(0))).contains("lower --scale"));
    assert!(refusal(picture(Viewpoint::Layer(7))).ends_with("lies in 0,0,0:9000,0,9000"));
    assert!(refusal(picture(Viewpoint::Lamps(None))).starts_with("there are no lamps"));

    let long = clicked(row(&[LEVER]), &[], MAX_FRAMES as i64);
    let error = Animation::record(&Picture::default(), &long, None, NonZeroU64::MIN).unwrap_err();
    assert!(error.to_string().contains("2001 frames"));
}

#[test]
fn an_entity_is_drawn_as_its_box_unless_a_block_hides_it() {
    let item_pixels = |roof: &'static str| {
        let mut build = Build::new(world([([0, 0, 0], "stone"), ([0, 1, 0], roof)]));
        // It reaches into four positions.
        build.run.entities = vec![stone_item([1., 1., 1.]), stone_item([0.5, -500., 0.5])];
        let picture = Picture { scale: Some(16), ..picture(Viewpoint::Layer(1)) };
        let image = picture.draw_build(&build).unwrap();
        image.pixels.iter().filter(|&&pixel| pixel == Colour::ITEM.0[..3]).count()
    };
    assert_eq!((item_pixels("air"), item_pixels("stone")), (16, 12));
}
