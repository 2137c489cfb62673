use crate::*;

const SCREEN: &str =
    "screens.s = { at = [0, 2, 0], right = [1, 0, 0], down = [0, -1, 0], width = 3, height = 2 }";
const LIT: &str = "redstone_lamp[lit=true]";

/// Checks a picture against lamps that show `#..` above `##.`.
fn compare(picture: &[u8]) -> Result<Outcome, Error> {
    let top = [([0, 2, 0], LIT), ([1, 2, 0], LAMP), ([2, 2, 0], LAMP)];
    let folder = folder(&[("picture", picture)]);
    let script = "expect count(s) == 3 && pixel(s, 1, 1) && !pixel(s, 1, 0)
                  expect shows(s, \"picture\")";
    let text = format!("{SCREEN}{}", test_of(script));
    let bench = Testbench::parse(folder.path().join("bench.toml"), &text)?;
    let fixture = bench.attach(with(row(&[LIT, LIT, LAMP]), &top), &OpenOptions::default())?;
    Ok(fixture.run_all()?.remove(0))
}

/// A PNG of those lamps, with each `scale` pixels wide.
fn png(scale: usize, colour: png::ColorType, [dark, lit]: [&[u8]; 2]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3 * scale as u32, 2 * scale as u32);
    encoder.set_color(colour);
    let pixel = |x, y| if x / scale <= y / scale { lit } else { dark };
    let rows = (0..2 * scale).flat_map(|y| (0..3 * scale).flat_map(move |x| pixel(x, y)));
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(rows.copied())).unwrap();
    bytes
}

#[test]
fn a_text_matches_however_it_was_typed() {
    for text in [
        "#..\n##.",
        "\u{feff}100\r\n110\r\n\r\n",
        "\n  # . .\n  # # . \n",
        "#\n##",
        "█░░\r██░",
        "1,0,0\n1,1,0",
    ] {
        assert_passes(compare(text.as_bytes()).unwrap());
    }
}

#[test]
fn print_draws_a_screen() {
    let text = SCREEN.replace("0, 2, 0", "0, 1, 0").replace("height = 2", "height = 1");
    let outcome = on_both_engines(&row(&[LIT, LAMP, LIT]), &(text + &test_of("print s")));
    assert_eq!(outcome.printed, ["2 of 3 lit\n          #.#"]);
}

#[test]
fn a_png_matches_at_any_whole_scale() {
    use png::ColorType::{Grayscale, Rgb, Rgba};
    for picture in [
        png(1, Grayscale, [&[0], &[255]]),
        png(4, Rgb, [&[90, 60, 30], &[255, 200, 0]]),
        png(1, Rgba, [&[255, 255, 255, 0], &[255; 4]]),
    ] {
        assert_passes(compare(&picture).unwrap());
    }
}

#[test]
fn a_failure_draws_the_difference_and_points_at_its_first_lamp() {
    let failure = failure(compare(b"#.#\n#..").unwrap());
    assert_says(&failure, "2 of 6 pixels differ, the first at x=2 y=0, the block at 2,2,0");
    assert_says(&failure, "\n          #.o\n          #+.");
    assert_eq!(failure.positions, [[2, 2, 0].into()]);
}

#[test]
fn a_picture_that_cannot_be_compared_is_a_mistake() {
    let whole = png(1, png::ColorType::Grayscale, [&[0], &[255]]);
    for (picture, wanted) in [
        (&b"#...\n##.."[..], "the picture is 4x2, and the screen is 3x2"),
        (b"#.\n##", "the picture is 2x2"),
        (b"#..\n##", "line 2 has 2 pixels, and another has 3"),
        (b"#..\n#?.", "line 2 has '?'"),
        (b"", "it has no pixels"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "neither a PNG nor text"),
        (&whole[..40], "cannot read"),
    ] {
        assert_says(compare(picture).unwrap_err(), wanted);
    }
}

#[test]
fn a_screen_must_be_on_lamps_and_have_two_directions() {
    let lamps = row(&[LAMP; 3]);
    assert_says(mistake(&lamps, SCREEN), "`s` at 0,2,0 is air, not a lamp");
    assert_says(mistake(&lamps, &SCREEN.replace("0, -1", "2, 0")), "all its pixels in one line");
    assert_says(mistake(&lamps, &SCREEN.replace("= 3", "= 9999")), "from 1 to 1024");
}
