use crate::Folder;

/// Whether `lines` are the `wanted` ones, in which `...` stands for any number of lines.
fn matches(wanted: &[&str], lines: &[&str]) -> bool {
    match wanted {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

#[test]
fn every_command_in_the_tutorial_prints_what_the_tutorial_shows() {
    follow(include_str!("../../../../docs/tutorial.md"));
}

#[test]
fn every_command_in_the_machine_tutorial_prints_what_it_shows() {
    follow(include_str!("../../../../docs/machine-tutorial.md"));
}

fn follow(tutorial: &str) {
    let (folder, mut commands) = (Folder::with_examples(), 0);
    for block in tutorial.split("```toml\n").skip(1) {
        let text = block.split("```").next().unwrap();
        // A block is a file for the reader to save, or else a part of an example.
        match text.lines().next().unwrap().strip_prefix("# Save as ") {
            Some(name) => folder.write(name, text),
            None => {
                let examples =
                    ["adder", "shop"].map(|it| folder.read(&format!("examples/{it}.toml")));
                assert!(examples.iter().any(|example| example.contains(text)), "{text}");
            }
        }
    }
    for block in tutorial.split("```console").skip(1) {
        for session in block.split("```").next().unwrap().split("\n$ ").skip(1) {
            let wanted: Vec<_> = session.lines().collect();
            let mut output = folder.run(wanted[0]);
            if output.status != 0 {
                output.stdout += &format!("[exit status {}]", output.status);
            }
            let lines: Vec<_> = output.stdout.lines().collect();
            assert!(matches(&wanted[1..], &lines), "$ {}\n{}", wanted[0], output.stdout);
            assert_eq!(
                (output.status == 0, &*output.stderr),
                (!session.contains("[exit status"), "")
            );
            commands += 1;
        }
    }
    assert_eq!(commands, tutorial.matches("$ redwire").count());
}

#[test]
fn the_commands_in_the_readme_succeed() {
    let folder = Folder::with_examples();
    let lines = include_str!("../../../../README.md").lines();
    let commands: Vec<_> =
        lines.filter(|line| line.starts_with("redwire ") && line.contains("examples/")).collect();
    assert!(commands.len() > 5);
    for command in commands {
        let output = folder.run(command);
        assert_eq!(output.status, 0, "{command}: {}", output.stderr);
    }
}
