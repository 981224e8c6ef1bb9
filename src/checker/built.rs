//! Wraps a solution in its language's harness, and builds it with the user's own tools.

use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::language::{JAVA_IMPORTS, Language, Tool};
use super::problems;
use super::process::{Event, MARKER, Process};
use super::submission::CheckError;
use super::toolchain::{self, Version};
use crate::base::control::Control;
use crate::base::text;
use crate::games::Kind;

const BUILD_TIME: Duration = Duration::from_secs(120);
const ENVIRONMENT: [(&str, &str); 3] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:print_legend=0:stack_trace_format='    at %S'",
    ),
    ("GOTOOLCHAIN", "local"),
    ("RUST_BACKTRACE", "0"),
];

/// A solution that is ready to run, in a folder that goes when this does.
pub struct Built {
    folder: TempDir,
    #[cfg(unix)]
    _guard: super::guard::Guard,
    language: &'static Language,
    function: &'static str,
    signature: String,
    /// The file's name as its user knows it.
    name: String,
    /// The tool that runs it, and its arguments.
    interpreter: Option<(PathBuf, &'static str)>,
    /// How the run differs from what the solution's author may expect.
    pub caveats: Vec<&'static str>,
}

/// The text of a solution. A paste from a web page brings spaces that no compiler takes.
pub fn source(path: &Path) -> Result<String, CheckError> {
    let bytes = crate::formats::load(path).map_err(|error| CheckError::Setup(error.to_string()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace('\u{a0}', " "))
}

impl Built {
    pub fn new(path: &Path, game: Kind, control: &Control) -> Result<Self, CheckError> {
        let problem = problems::of(game);
        let language = Language::of(path).map_err(CheckError::Setup)?;
        let source = source(path)?;
        let function = problem.function;
        if !problem.is_solved_in(&source) {
            return Err(CheckError::Setup(match problems::game_of(&source) {
                Some(other) => format!(
                    "the solution has no function {function}, but {}, which is for a {}",
                    problems::of(other).function,
                    other.facts().noun
                ),
                None => format!(
                    "the solution has no function {function}; it must be declared as {}",
                    language.declaration(game)
                ),
            }));
        }
        let folder = tempfile::Builder::new().prefix("pounce-check-").tempdir()?;
        let mut built = Self {
            #[cfg(unix)]
            _guard: super::guard::Guard::over_folder(folder.path().as_os_str())?,
            folder,
            language,
            function,
            signature: language.declaration(game),
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            interpreter: None,
            caveats: Vec::from_iter((language.caveat)(&source)),
        };
        let source = (language.complete)(&source, function);
        for (file, text) in language
            .files
            .iter()
            .chain([&(language.copy, source.as_str())])
        {
            let path = built.folder.path().join(file);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
        let compiler = language
            .build
            .as_ref()
            .map(|tool| built.compile(tool, &source, control))
            .transpose()?;
        if let Some(tool) = &language.run {
            let name = built.find(tool, control)?;
            // Of two JDKs, the older would refuse what the newer has built.
            let compiler = compiler.and_then(|compiler| compiler.canonicalize().ok());
            let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
            let beside = compiler.map(|compiler| compiler.with_file_name(file));
            built.interpreter = Some((
                beside.filter(|path| path.is_file()).unwrap_or(name.into()),
                tool.arguments,
            ));
        }
        Ok(built)
    }

    /// Returns the compiler.
    fn compile(
        &mut self,
        tool: &Tool,
        source: &str,
        control: &Control,
    ) -> Result<PathBuf, CheckError> {
        let name = self.find(tool, control)?;
        let compiler = &self.newest(name, control)?;
        let mut arguments = tool.arguments.replace("{}", self.function);
        for &(flag, caveat) in self.language.wishes {
            if self.is_granted(compiler, flag, control)? {
                arguments = format!("{arguments} {flag}");
            } else {
                self.caveats.extend(caveat);
            }
        }
        let mut process = self.launch(compiler, &arguments)?;
        if matches!(process.wait(BUILD_TIME, control)?, Event::Exited(status) if status.success()) {
            return Ok(compiler.clone());
        }
        let said = process.printed().concat();
        // An unclosed brace also shows first in the harness, which follows the solution.
        if is_about_the_harness(&said) && source.matches('{').count() == source.matches('}').count()
        {
            return Err(self.wrong_signature());
        }
        let mut said = self.in_own_terms(&said);
        let site = self.language.site_version;
        if let Some((major, minor)) = self
            .version(compiler, control)?
            .filter(|&version| version < site && !self.is_clang(compiler, control))
        {
            said += &format!(
                "\nThis {name} is {major}.{minor}, older than the site's. If the site takes the code, that is the likely cause: install {}.{} or later.",
                site.0, site.1
            );
        }
        Err(CheckError::Broken("compile", said))
    }

    pub fn wrong_signature(&self) -> CheckError {
        CheckError::Setup(format!(
            "the function must be declared as {}",
            self.signature
        ))
    }

    /// Of equally new ones, the first on the `PATH`.
    fn newest(&self, name: &str, control: &Control) -> Result<PathBuf, CheckError> {
        let (installed, mut newest) = (toolchain::installed(name), (None, PathBuf::from(name)));
        if installed.len() > 1 {
            for path in installed.iter() {
                let version = self.version(path, control)?;
                if version > newest.0 {
                    newest = (version, path.clone());
                }
            }
        }
        Ok(newest.1)
    }

    fn version(&self, compiler: &Path, control: &Control) -> Result<Option<Version>, CheckError> {
        let is_go = compiler.file_stem().is_some_and(|name| name == "go");
        let Ok(mut process) = self.launch(compiler, if is_go { "version" } else { "--version" })
        else {
            return Ok(None);
        };
        process.wait(BUILD_TIME, control)?;
        Ok(toolchain::version_in(&process.printed().concat()))
    }

    /// Its versions are not those of the site's GCC, though on a Mac it is called `g++`.
    fn is_clang(&self, compiler: &Path, control: &Control) -> bool {
        self.launch(compiler, "--version").is_ok_and(|mut process| {
            process.wait(BUILD_TIME, control).is_ok()
                && process.printed().concat().contains("clang")
        })
    }

    /// A sanitizer may link and still not start, as under a limit on address space.
    fn is_granted(
        &self,
        compiler: &Path,
        flag: &str,
        control: &Control,
    ) -> Result<bool, CheckError> {
        let probe = self.language.copy.replace("solution", "probe");
        fs::write(
            self.folder.path().join(&probe),
            "int main(void) { return 0; }\n",
        )?;
        Ok(
            self.succeeds(compiler, &format!("{flag} -o probe.exe {probe}"), control)?
                && self.succeeds(self.folder.path().join("probe.exe"), "", control)?,
        )
    }

    /// A name may be that of a stub, such as the `python3` of Windows that only points to the Store.
    fn find(&self, tool: &Tool, control: &Control) -> Result<&'static str, CheckError> {
        for &name in tool.names {
            if tool.names.len() == 1 || self.succeeds(name, "--version", control)? {
                return Ok(name);
            }
        }
        Err(missing(tool.names[0]))
    }

    fn succeeds(
        &self,
        program: impl AsRef<OsStr>,
        arguments: &str,
        control: &Control,
    ) -> Result<bool, CheckError> {
        let Ok(mut process) = self.launch(program, arguments) else {
            return Ok(false);
        };
        Ok(matches!(process.wait(BUILD_TIME, control)?, Event::Exited(status) if status.success()))
    }

    pub fn start(&self) -> Result<Process, CheckError> {
        let request = format!("{} {MARKER}", self.function);
        match &self.interpreter {
            Some((name, arguments)) => self.launch(name, &format!("{arguments} {request}")),
            None => self.launch(self.folder.path().join("program.exe"), &request),
        }
    }

    fn launch(&self, program: impl AsRef<OsStr>, arguments: &str) -> Result<Process, CheckError> {
        let mut command = Command::new(&program);
        // A compiler that is killed leaves its temporary files behind.
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .envs(ENVIRONMENT)
            .env("TMPDIR", self.folder.path());
        Process::start(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => missing(&program.as_ref().to_string_lossy()),
            _ => error.into(),
        })
    }

    /// A tool's message, about the user's file and not its copy.
    pub fn in_own_terms(&self, message: &str) -> String {
        let folder = format!(
            "{}{}",
            self.folder.path().display(),
            std::path::MAIN_SEPARATOR
        );
        let copy = self.language.copy;
        let message = sanitizer_summary(message, copy)
            .unwrap_or_else(|| message.into())
            .replace(&folder, "")
            .replace(copy, &self.name)
            .replace(JAVA_IMPORTS, "");
        let lines = message
            .lines()
            .filter(|line| !line.starts_with("In file included from harness"));
        Vec::from_iter(lines.map(text::one_line)).join("\n")
    }
}

/// Whether a compiler's first error lies in the harness.
fn is_about_the_harness(message: &str) -> bool {
    let mut places = message
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("-->") || line.contains(": error"));
    places
        .next()
        .is_some_and(|place| place.trim_start_matches("--> ").starts_with("harness."))
}

fn missing(tool: &str) -> CheckError {
    CheckError::Setup(format!(
        "it needs {tool}, which is not installed or not on the PATH"
    ))
}

/// Of AddressSanitizer's pages: what was printed before them, the kind of fault, and the solution's innermost line.
fn sanitizer_summary(message: &str, file: &str) -> Option<String> {
    let (report, summary) = message.rsplit_once("SUMMARY: AddressSanitizer: ")?;
    let kind = summary.split_whitespace().next()?;
    let (before, report) = report
        .rsplit_once("ERROR: AddressSanitizer")
        .unwrap_or(("", report));
    let printed = before
        .lines()
        .filter(|line| !line.starts_with("==") && !line.starts_with("AddressSanitizer"));
    let place = report.lines().find(|line| line.contains(file));
    let heading = format!("AddressSanitizer: {kind}");
    Some(Vec::from_iter(printed.chain([heading.as_str()]).chain(place)).join("\n"))
}
