//! The compilers on the `PATH`, and their versions.

use std::env;
use std::path::PathBuf;

/// The major and the minor number.
pub type Version = (u32, u32);

/// The programs with a name, alone or before a number as in `g++-14`, in the order of the `PATH`.
pub fn installed(name: &str) -> Vec<PathBuf> {
    let is_named = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let rest = file
            .trim_end_matches(env::consts::EXE_SUFFIX)
            .strip_prefix(name);
        rest.is_some_and(|rest| {
            rest.is_empty()
                || rest
                    .strip_prefix('-')
                    .is_some_and(|number| number.parse::<u32>().is_ok())
        })
    };
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let files = folders
        .iter()
        .filter(|folder| folder.is_absolute())
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let mut programs = Vec::from_iter(files.map(|file| file.path()).filter(is_named));
    let mut seen = std::collections::HashSet::new();
    programs.retain(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)));
    programs
}

/// The first version in what a tool says of itself.
pub fn version_in(text: &str) -> Option<Version> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.')
        .find_map(|word| {
            let mut numbers = word.split('.').map(|number| number.parse().ok());
            numbers.next()?.zip(numbers.next()?)
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn versions_are_read_as_compilers_print_them() {
        let texts = [
            "g++-12 (Debian 12.2.0-14) 12.2.0",
            "go version go1.19.8 linux/amd64",
            "javac 17.0.15",
        ];
        assert_eq!(
            texts.map(super::version_in),
            [(12, 2), (1, 19), (17, 0)].map(Some)
        );
    }
}
