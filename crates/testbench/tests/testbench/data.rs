use crate::*;

/// The entries of a table that is read from a file, with more keys after `file`.
fn table(name: &str, keys: &str, bytes: &[u8]) -> Result<Vec<i128>, Error> {
    let folder = folder(&[(name, bytes)]);
    let text = format!("data.t = {{ file = '{name}'{keys} }}");
    let bench = Testbench::parse(folder.path().join("bench.toml"), &text)?;
    let mut driver = bench.attach(row(&[LEVER]), &OpenOptions::default())?.into_driver();
    (0..driver.value("len(t)")?).map(|index| driver.value(&format!("t[{index}]"))).collect()
}

#[test]
fn an_inline_table_is_indexed_from_zero_and_no_further() {
    let data = "data.t = [7, -1, 0xf0, '0xffff_ffff_ffff_ffff']";
    let script = "expect len(t) == 4 && t[0] + t[1] == 6 && t[2][7:4] == 15 && t[3] + 1 == 1 << 64";
    assert_passes(on_both_engines(&row(&[LEVER]), &format!("{data}{}", test_of(script))));
    for (script, wanted) in [
        ("expect t[4]", "`t` has no entry 4"),
        ("expect t[-1]", "it has 4, numbered from 0"),
        ("expect t", "`t[0]` is its first entry"),
        ("expect len(u)", "expected the name of a table"),
    ] {
        assert_says(mistake(&row(&[LEVER]), &format!("{data}{}", test_of(script))), wanted);
    }
    assert_says(mistake(&row(&[LEVER]), "data.t = ['stnoe']"), "did you mean `stone`?");
}

#[test]
fn one_program_reads_the_same_in_every_form() {
    let wide: Vec<_> =
        "\u{feff}0b 10\r\n00 00 ff\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [(&str, &str, &[u8]); 20] = [
        ("p.hex", "", b"0b 10 00 00 ff"),
        ("P.HEX", "", b"\xef\xbb\xbf0B\r\n10\r\n\r\n0\r\n0\r\nFF\r\n"),
        ("p.hex", "", b"0b # caf\xe9\r10 ; two\r0 // three\r0 -- four\r/* 1\r2 */ ff"),
        ("p.hex", "", &wide),
        ("p.mem", "", b"0b 10 @4 ff"),
        ("p.hex", "", b"00: 0b 10\n02: 00 00\n04: ff"),
        ("p.hex", "", b":020000000B10E3\n:01000400FFFC\n:00000001FF\n"),
        ("p.hex", ", bytes = 1", b"0b100000ff"),
        ("p", "", b"v2.0 raw\nb 10 2*0 ff"),
        ("p.txt", "", b"0b 10 00 00 ff"),
        ("p.txt", "", b"{ 0x0b, 0x10, 0, 0, 0xFF, };"),
        ("p.txt", "", b"00001011\n0001_0000\n00000000\n00000000\n11111111"),
        ("p.csv", ", format = 'decimal'", b"\"11\",16\n0,0\t255"),
        ("p.csv", ", format = 'decimal'", b"11;16;0\r\n0;255;\r\n;;\r\n"),
        ("p.txt", "", b"[[0x0b, 0x10\n], [0, 0, 0xff], # ,,\n]"),
        ("p.mc", "", b"1011 10000 0 0 11111111"),
        ("p.bin", ", format = 'bits'", b"1011 10000 0 0 11111111"),
        ("p.bin", "", b"\x0b\x10\0\0\xff"),
        ("p.dat", ", format = 'raw'", b"\x0b\x10\0\0\xff"),
        ("p.rom", ", bytes = 1", b"\x0b\x10\0\0\xff"),
    ];
    for (name, keys, bytes) in forms {
        let values = table(name, keys, bytes).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(values, [11, 16, 0, 0, 255], "{}", bytes.escape_ascii());
    }
}

#[test]
fn bytes_make_words_in_the_order_that_is_given() {
    for (name, bytes) in [("p.bin", &b"\x01\x02\x03\xff"[..]), ("p.hex", b"01 02 03ff")] {
        assert_eq!(table(name, ", bytes = 2, endian = 'big'", bytes).unwrap(), [0x102, 0x3ff]);
        assert_eq!(table(name, ", bytes = 4, endian = 'little'", bytes).unwrap(), [0xff03_0201]);
    }
}

#[test]
fn addresses_in_decimal_leave_no_gap() {
    let lines: String = (0..12).map(|address| format!("{address}: {address:02x}\n")).collect();
    assert_eq!(table("p.hex", "", lines.as_bytes()).unwrap(), Vec::from_iter(0..12));
}

#[test]
fn a_file_that_is_faulty_or_could_be_misread_is_refused_with_the_cause() {
    let files: [(&str, &str, &[u8], &str); 22] = [
        ("p.txt", "", b"10 20 30", "could be read in several ways"),
        ("p.hex", "", b"00001011\n00010000", "only 0 and 1"),
        ("p.bin", "", b"00001011\n00010000", "it looks like text"),
        ("p.hex", "", b"\x01\x02", "it is not text"),
        ("p.hex", "", b"01;02;03", "put spaces or commas between numbers"),
        ("p.csv", "", b"1,2\n3,,4", "line 2: a number is missing"),
        ("p.csv", "", b";1;2", "line 1: a number is missing"),
        ("p.csv", "", b"1,\"\",2", "line 1: a number is missing"),
        ("p.csv", "", b"1,#REF!,2", "line 1: `#REF!` is a spreadsheet's error"),
        ("p.hex", "", b"01/02", "`01/02` is not"),
        ("p.hex", "", b"01\nProgram", "line 2: `Program` is not a hexadecimal number"),
        ("p.hex", "", b"00: 01\n10: 02", "line 2: `10:` is not the next address"),
        ("p.hex", "", b"1 2 @1 3", "goes back"),
        ("p.hex", "", b"# nothing", "holds no data"),
        ("p.hex", "", b"01 /* open", "has no `*/`"),
        ("p.hex", "", b"0102030405060708090a", "more than 64 bits"),
        ("p.hex", "", b"@ffffffff 1", "more than 1048576 entries"),
        ("p.hex", "", b"99999999999*1", "more than 1048576 entries"),
        ("p.hex", "", b":020000000B10E4\n:00000001FF", "line 1: "),
        ("p.hex", "", b":020000000B10E3\n", "cut short"),
        ("p.bin", ", bytes = 2", b"\x01\x02", "the order of an entry's bytes"),
        ("p.bin", ", bytes = 2, endian = 'big'", b"\x01\x02\x03", "do not make whole entries"),
    ];
    for (name, keys, bytes, wanted) in files {
        assert_says(table(name, keys, bytes).unwrap_err(), wanted);
    }
    assert_says(table("p.bin", "", &vec![0; (16 << 20) + 1]).unwrap_err(), "larger than 16 MiB");
    assert_says(mistake(&row(&[LEVER]), "data.t = 'absent.hex'"), "cannot read absent.hex");
}
