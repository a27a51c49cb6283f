//! The `quinta` command.

fn main() -> std::process::ExitCode {
    quinta::quinta_main()
}
