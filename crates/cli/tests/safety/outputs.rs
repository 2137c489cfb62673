//! Outputs are checked before the work, and written whole or not at all.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::Folder;

/// Each way to write a file, with the extension that it needs. `IN` is a build and `BENCH` names it.
const WRITERS: [(&str, &str); 10] = [
    ("run IN --ticks 1 --save", "schem"),
    ("run IN --ticks 1 --probe 0,1,0 --csv", "csv"),
    ("run IN --ticks 1 --probe 0,1,0 --vcd", "vcd"),
    ("convert IN", "nbt"),
    ("test BENCH --junit", "xml"),
    ("test BENCH --csv", "csv"),
    ("eval BENCH --vcd", "vcd"),
    ("view BENCH -o", "html"),
    ("view IN -o", "htm"),
    ("render BENCH -o", "png"),
];

fn for_each_writer(check: impl Fn(&Folder, &str, &str)) {
    for (line, extension) in WRITERS {
        let line = line.replace("IN", "line.schem").replace("BENCH", "line.toml");
        check(&Folder::new(), &line, &format!("out.{extension}"));
    }
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    for_each_writer(|folder, line, out| {
        let refused = |line: String| {
            folder.refuses(&line, "it is the input");
            fs::remove_file(folder.path(out)).unwrap();
        };
        let may_update = line.contains("--save") || line.contains("convert");
        if !may_update {
            fs::hard_link(folder.path("line.schem"), folder.path(out)).unwrap();
            refused(format!("{line} {out}"));
            symlink("line.schem", folder.path(out)).unwrap();
            refused(format!("{line} ./{out}"));
        }
        fs::copy(folder.path("line.schem"), folder.path(out)).unwrap();
        refused(format!("{line} {out} --paste {out}@0,0,0"));
    });
    let folder = Folder::new();
    fs::rename(folder.path("line.toml"), folder.path("a.bench")).unwrap();
    folder.refuses("test a.bench --junit a.bench", "it is the input a.bench");
    fs::rename(folder.path("line.schem"), folder.path("a.bak")).unwrap();
    folder.refuses("run a.bak --ticks 1 --probe 0,1,0 --csv a.bak", "it is the input a.bak");
}

#[test]
fn a_build_can_be_saved_over_its_own_file() {
    let folder = Folder::new();
    folder.run("run line.schem --ticks 1 --use 0,1,0 --save line.schem", 0);
    folder.run("convert line.schem ./line.schem", 0);
    assert_eq!(folder.json("run line.schem --ticks 1")["lamps_lit"], 1);
}

#[test]
fn the_files_of_a_world_are_inputs() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("world/region")).unwrap();
    for name in ["level.dat", "region/r.0.0.mca", "region/c.0.0.mcc"] {
        folder.write(&format!("world/{name}"), name);
    }
    fs::hard_link(folder.path("world/region/r.0.0.mca"), folder.path("link")).unwrap();
    for input in ["world", "world/level.dat", "world/region", "world/region/r.0.0.mca"] {
        for out in ["world/level.dat", "world/region/c.0.0.mcc", "link"] {
            folder.refuses(
                &format!("run {input} --ticks 1 --probe 0,0,0 --csv {out}"),
                "it is the input",
            );
        }
    }
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::new();
    symlink("new.nbt", folder.path("dangling")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    folder.write("old", "old");
    fs::hard_link(folder.path("old"), folder.path("twin")).unwrap();
    for line in [
        "eval line.toml --vcd w --csv ./w",
        "eval line.toml --vcd old --csv twin",
        "eval line.toml --vcd /dev/stdout --csv /dev/fd/1",
        "test line.toml --junit w --csv here/w",
        "run line.schem --ticks 1 --probe 0,1,0 --save new.nbt --csv dangling",
    ] {
        folder.refuses(line, "the same file as the output");
    }
    folder.run("test line.toml --junit /dev/null --csv /dev/null", 0);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_build_is_read() {
    for_each_writer(|folder, line, out| {
        fs::remove_file(folder.path("line.schem")).unwrap();
        folder.refuses(&format!("{line} missing/{out}"), "no such folder");
        // Not even the superuser can make a file there.
        folder.refuses(&format!("{line} /proc/{out}"), "cannot write /proc/");
        folder.refuses(&format!("{line} {out}/"), "it is a folder");
        folder.write(out, "old");
        fs::set_permissions(folder.path(out), Permissions::from_mode(0o444)).unwrap();
        folder.refuses(&format!("{line} {out}"), "read-only");
        fs::remove_file(folder.path(out)).unwrap();
        fs::create_dir(folder.path(out)).unwrap();
        folder.refuses(&format!("{line} {out}"), "it is a folder");
    });
}

#[test]
fn the_old_file_outlasts_a_failed_write_and_a_failed_load() {
    for_each_writer(|folder, line, out| {
        folder.write(out, "old");
        let before = folder.contents();
        // No file may grow, as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line} {out}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_redwire")]).current_dir(&folder.0);
        let output = shell.output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.contains(out), "{line}: {stderr}");
        assert!(folder.contents() == before, "{line}");

        folder.write("line.schem", "damaged");
        folder.refuses(&format!("{line} {out}"), "cannot read line.schem");
    });
}

#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    let folder = Folder::new();
    symlink("target", folder.path("link.schem")).unwrap();
    folder.run("convert line.schem link.schem", 0);
    fs::set_permissions(folder.path("target"), Permissions::from_mode(0o640)).unwrap();
    folder.run("convert chest.schem link.schem", 0);
    assert_eq!(folder.json("info target")["counts"]["minecraft:chest"], 1);
    assert_eq!(fs::metadata(folder.path("target")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn standard_output_and_pipes_take_a_waveform() {
    let folder = Folder::new();
    let (line, table) =
        ("run line.schem --ticks 9 --use 0,1,0 --probe y=2,1,0 --csv", "tick,y\n0,0\n2,15\n");
    let [piped, _] = folder.run(&format!("{line} /dev/stdout"), 0);
    let log = File::create(folder.path("log")).unwrap();
    folder.command(&format!("{line} /dev/stdout")).stdout(log).status().unwrap();
    for printed in [piped, fs::read_to_string(folder.path("log")).unwrap()] {
        assert!(printed.starts_with(&format!("{table}ran ")), "{printed}");
    }

    let pipe = folder.path("pipe");
    Command::new("mkfifo").arg(&pipe).status().unwrap();
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    folder.run(&format!("{line} pipe"), 0);
    assert_eq!(reader.join().unwrap(), table);
}

#[test]
fn a_waveform_that_cannot_be_written_does_not_cost_the_report() {
    let folder = Folder::new();
    let [stdout, stderr] = folder.run("test line.toml --csv /dev/full --junit out.xml", 2);
    assert!(stdout.contains("1 passed") && stderr.contains("/dev/full"), "{stderr}");
    assert!(fs::read_to_string(folder.path("out.xml")).unwrap().contains("</testsuites>"));
}
