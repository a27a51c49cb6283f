//! The engine alone, under the name that Gomocup managers look for.

fn main() -> std::process::ExitCode {
    quinta::brain_main()
}
