//! The `pounce` program.

fn main() -> std::process::ExitCode {
    pounce::internal::main()
}
