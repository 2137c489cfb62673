//! The `redwire` command. Its body is a library, so that the Python package can run it too.

fn main() -> std::process::ExitCode {
    redwire_cli::main(std::env::args_os().collect())
}
