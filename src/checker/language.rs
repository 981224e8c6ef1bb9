//! Wraps a solution in a harness from `assets/check`, and builds it with the user's own tools.
//!
//! A harness is started with the function's name and a marker. It prints the marker and `ready` on a
//! line. For each line `first second count row...` that it reads, it then prints the marker and the answer.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::process::{Event, MARKER, Process};
use super::submission::CheckError;
use crate::base::control::Control;
use crate::base::text;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// They go before the first line, on it, so that no line's number changes.
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.math.*; import java.io.*; import javafx.util.*; ";

struct Language {
    extensions: &'static [&'static str],
    /// What the solution is called beside its harness.
    copy: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// The names that a tool may have, and its arguments. `{}` is the function's name.
    build: Option<(&'static [&'static str], &'static str)>,
    /// With no names, the program that was built.
    run: (&'static [&'static str], &'static str),
}

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../assets/check/", $name)))),*] };
}

const LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["py"],
        copy: "solution.py",
        files: assets!("harness.py"),
        build: None,
        run: (&["python3", "python"], "-X utf8 harness.py"),
    },
    Language {
        extensions: &["js"],
        copy: "solution.js",
        files: assets!("harness.cjs"),
        build: None,
        run: (&["node", "nodejs"], "--stack-size=7000 harness.cjs"),
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        copy: "solution.cpp",
        files: assets!("harness.cpp"),
        build: Some((
            &["g++", "clang++", "c++"],
            "-std=gnu++20 -O2 -w -DCALL_{} -o program.exe harness.cpp",
        )),
        run: (&[], ""),
    },
    Language {
        extensions: &["c"],
        copy: "solution.c",
        files: assets!("harness.c"),
        build: Some((
            &["gcc", "clang", "cc"],
            "-std=gnu17 -O2 -w -DCALL_{} -o program.exe harness.c -lm",
        )),
        run: (&[], ""),
    },
    Language {
        extensions: &["java"],
        copy: "Solution.java",
        files: assets!("Harness.java", "Pair.java"),
        build: Some((
            &["javac"],
            "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d . Solution.java Harness.java Pair.java",
        )),
        run: (&["java"], "-XX:-UsePerfData -XX:+UseSerialGC -cp . Harness"),
    },
];

/// A solution that is ready to run, in a folder that goes when this does.
pub struct Built {
    folder: TempDir,
    language: &'static Language,
    function: &'static str,
    /// The file's name as its user knows it.
    name: String,
}

/// The text of a solution. A paste from a web page brings spaces that no compiler takes.
pub fn source(path: &Path) -> Result<String, CheckError> {
    let bytes = crate::formats::load(path).map_err(|error| CheckError::Setup(error.to_string()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace('\u{a0}', " "))
}

impl Built {
    pub fn new(path: &Path, function: &'static str, control: &Control) -> Result<Self, CheckError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let unknown = || {
            CheckError::Setup("a solution's name must end in .py, .cpp, .c, .java or .js; any other program can be checked as a command".into())
        };
        let language = LANGUAGES
            .iter()
            .find(|language| language.extensions.iter().any(|&known| extension == known))
            .ok_or_else(unknown)?;
        let mut source = source(path)?;
        if !source.contains(function) {
            return Err(CheckError::Setup(format!(
                "the solution has no function {function}; is it for another game?"
            )));
        } else if extension == "java" {
            let without_package = source.lines().map(|line| {
                if line.trim_start().starts_with("package ") {
                    ""
                } else {
                    line
                }
            });
            source = JAVA_IMPORTS.to_owned() + &Vec::from_iter(without_package).join("\n");
        }
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        let built = Self {
            folder: tempfile::Builder::new().prefix("pounce-check-").tempdir()?,
            language,
            function,
            name,
        };
        for (file, text) in language
            .files
            .iter()
            .chain([&(language.copy, source.as_str())])
        {
            fs::write(built.folder.path().join(file), text)?;
        }
        if let Some((tools, arguments)) = language.build {
            let mut compiler = built.launch(tools, &arguments.replace("{}", function))?;
            match compiler.wait(BUILD_TIME, control)? {
                Event::Exited(status) if status.success() => {}
                _ => {
                    return Err(CheckError::Broken(
                        "compile",
                        built.in_own_terms(&compiler.printed().concat()),
                    ));
                }
            }
        }
        Ok(built)
    }

    pub fn start(&self) -> Result<Process, CheckError> {
        let (tools, arguments) = self.language.run;
        self.launch(tools, &format!("{arguments} {} {MARKER}", self.function))
    }

    fn launch(&self, tools: &[&str], arguments: &str) -> Result<Process, CheckError> {
        let own = tools
            .is_empty()
            .then(|| self.folder.path().join("program.exe"));
        for program in tools.iter().map(PathBuf::from).chain(own) {
            let mut command = Command::new(program);
            // A compiler that is killed leaves its temporary files behind.
            command
                .args(arguments.split_whitespace())
                .current_dir(self.folder.path())
                .env("TMPDIR", self.folder.path());
            match Process::start(command) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                started => return Ok(started?),
            }
        }
        Err(CheckError::Setup(format!(
            "it needs {}, which is not installed or not on the PATH",
            tools.first().unwrap_or(&"its program")
        )))
    }

    /// A tool's message, about the user's file and not its copy.
    pub fn in_own_terms(&self, message: &str) -> String {
        let folder = format!(
            "{}{}",
            self.folder.path().display(),
            std::path::MAIN_SEPARATOR
        );
        let message = message
            .replace(&folder, "")
            .replace(self.language.copy, &self.name)
            .replace(JAVA_IMPORTS, "");
        Vec::from_iter(
            message
                .lines()
                .filter(|line| !line.starts_with("In file included from harness"))
                .map(text::one_line),
        )
        .join("\n")
    }
}
