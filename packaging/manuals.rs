//! Writes the manual pages and the shell completions into the folder that is its argument.

use clap_complete::Shell;

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| ".".into());
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut pounce::internal::command(), "pounce", &folder)?;
    }
    clap_mangen::generate_to(pounce::internal::command(), folder)
}
