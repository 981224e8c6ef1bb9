//! The languages that a solution may be in. Each is an entry here and a harness in `assets/check`.
//!
//! A harness is started with the function's name and a marker. It prints the marker and `ready` on a
//! line. For each line `first second count row...` that it reads, it then prints the marker and the answer, or the
//! marker and `signature` if the function cannot be called so.

use std::path::Path;

use super::toolchain::Version;
use crate::games::Kind;

/// They go before the first line, on it, so that no line's number changes.
pub const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.math.*; import java.io.*; import javafx.util.*; ";

pub struct Language {
    extensions: &'static [&'static str],
    /// What the solution is called beside its harness.
    pub copy: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    /// Adds to a source what the judge does, given the function's name. No line's number changes.
    pub complete: fn(&str, &str) -> String,
    /// What the author of this source should know about how it is run.
    pub caveat: fn(&str) -> Option<&'static str>,
    /// The function as it must be declared, by [`Kind`].
    signatures: [&'static str; 3],
    /// A solution that always answers false, with `{}` for the signature.
    empty: &'static str,
    pub name: &'static str,
    pub build: Option<Tool>,
    /// The oldest compiler that takes what the site's takes.
    pub site_version: Version,
    /// Flags for a C compiler, each used if a program that is built with it runs, and the caveat if not.
    pub wishes: &'static [(&'static str, Option<&'static str>)],
    /// None runs the program that was built.
    pub run: Option<Tool>,
}

pub struct Tool {
    /// In order of preference.
    pub names: &'static [&'static str],
    /// `{}` is the function's name.
    pub arguments: &'static str,
}

const fn tool(names: &'static [&'static str], arguments: &'static str) -> Option<Tool> {
    Some(Tool { names, arguments })
}

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../assets/check/", $name)))),*] };
}

/// What an entry has unless it says otherwise.
const PLAIN: Language = Language {
    extensions: &[],
    copy: "",
    files: &[],
    complete: |source, _| source.into(),
    caveat: |_| None,
    signatures: [""; 3],
    empty: "{} {\n    return false;\n}\n",
    name: "",
    site_version: (0, 0),
    build: None,
    wishes: &[],
    run: None,
};

const NODE: Option<Tool> = tool(&["node", "nodejs"], "--stack-size=7000 harness.cjs");
const SANITIZER: (&str, Option<&str>) = (
    "-fsanitize=address",
    Some(
        "It ran without AddressSanitizer, which does not work here, so a read out of bounds may go unnoticed.",
    ),
);

const UNDEFINED_BEHAVIOUR: (&str, Option<&str>) = (
    "-fsanitize=undefined -fno-sanitize-recover=undefined",
    Some(
        "It ran without UndefinedBehaviorSanitizer, which does not work here, so a signed overflow may go unnoticed.",
    ),
);

static LANGUAGES: [Language; 8] = [
    Language {
        extensions: &["py"],
        name: "Python",
        empty: "class Solution:\n    {}:\n        return False\n",
        copy: "solution.py",
        signatures: [
            "def canMouseWin(self, grid, catJump, mouseJump)",
            "def canReachCheese(self, grid)",
            "def canIWin(self, maxChoosableInteger, desiredTotal)",
        ],
        files: assets!("harness.py"),
        caveat: python_2_caveat,
        run: tool(&["python3", "py", "python"], "-X utf8 harness.py"),
        ..PLAIN
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        name: "C++",
        empty: "class Solution {\npublic:\n    {} {\n        return false;\n    }\n};\n",
        copy: "solution.cpp",
        signatures: [
            "bool Solution::canMouseWin(vector<string>& grid, int catJump, int mouseJump)",
            "bool Solution::canReachCheese(vector<vector<int>>& grid)",
            "bool Solution::canIWin(int maxChoosableInteger, int desiredTotal)",
        ],
        site_version: (14, 0),
        files: assets!("harness.cpp", "bits/stdc++.h"),
        complete: excuse_main,
        build: tool(
            &["g++", "clang++", "c++"],
            "-std=gnu++2a -idirafter . -O2 -g1 -Werror=return-type -DCALL_{} -o program.exe harness.cpp",
        ),
        wishes: &[("-std=gnu++2b", None), SANITIZER, UNDEFINED_BEHAVIOUR],
        ..PLAIN
    },
    Language {
        extensions: &["c"],
        name: "C",
        copy: "solution.c",
        signatures: [
            "bool canMouseWin(char** grid, int gridSize, int catJump, int mouseJump)",
            "bool canReachCheese(int** grid, int gridSize, int* gridColSize)",
            "bool canIWin(int maxChoosableInteger, int desiredTotal)",
        ],
        files: assets!("harness.c"),
        complete: complete_c,
        build: tool(
            &["gcc", "clang", "cc"],
            "-std=gnu17 -O2 -g1 -Werror=return-type -DCALL_{} -o program.exe harness.c -lm",
        ),
        wishes: &[SANITIZER, UNDEFINED_BEHAVIOUR],
        ..PLAIN
    },
    Language {
        extensions: &["java"],
        name: "Java",
        empty: "class Solution {\n    public {} {\n        return false;\n    }\n}\n",
        copy: "Solution.java",
        signatures: [
            "boolean canMouseWin(String[] grid, int catJump, int mouseJump)",
            "boolean canReachCheese(int[][] grid)",
            "boolean canIWin(int maxChoosableInteger, int desiredTotal)",
        ],
        site_version: (21, 0),
        files: assets!("Harness.java", "Pair.java"),
        complete: |source, _| JAVA_IMPORTS.to_owned() + &without_package(source),
        // With this folder for a source path, Pair.java would be taken for a class of the unnamed package.
        build: tool(
            &["javac"],
            "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -sourcepath none -d . \
            Solution.java Harness.java Pair.java",
        ),
        run: tool(&["java"], "-XX:-UsePerfData -XX:+UseSerialGC -cp . Harness"),
        ..PLAIN
    },
    Language {
        extensions: &["js"],
        name: "JavaScript",
        signatures: [
            "function canMouseWin(grid, catJump, mouseJump)",
            "function canReachCheese(grid)",
            "function canIWin(maxChoosableInteger, desiredTotal)",
        ],
        copy: "solution.js",
        files: assets!("harness.cjs"),
        run: NODE,
        ..PLAIN
    },
    Language {
        extensions: &["ts"],
        name: "TypeScript",
        signatures: [
            "function canMouseWin(grid: string[], catJump: number, mouseJump: number): boolean",
            "function canReachCheese(grid: number[][]): boolean",
            "function canIWin(maxChoosableInteger: number, desiredTotal: number): boolean",
        ],
        copy: "solution.ts",
        files: assets!("harness.cjs", "typescript.json"),
        // The browser's declarations would bring `console` too, but they take names such as `Node`.
        complete: |source, _| {
            format!(
                "{source}\ndeclare const console: Record<string, (...values: unknown[]) => void>;\n"
            )
        },
        build: tool(
            if cfg!(windows) {
                &["tsc.cmd"]
            } else {
                &["tsc"]
            },
            "--project typescript.json",
        ),
        run: NODE,
        ..PLAIN
    },
    Language {
        extensions: &["go"],
        name: "Go",
        empty: "{} {\n\treturn false\n}\n",
        copy: "solution.go",
        signatures: [
            "func canMouseWin(grid []string, catJump int, mouseJump int) bool",
            "func canReachCheese(grid [][]int) bool",
            "func canIWin(maxChoosableInteger int, desiredTotal int) bool",
        ],
        site_version: (1, 21),
        files: assets!("harness.go"),
        complete: complete_go,
        build: tool(&["go"], "build -o program.exe harness.go solution.go"),
        ..PLAIN
    },
    Language {
        extensions: &["rs"],
        name: "Rust",
        empty: "impl Solution {\n    pub {} {\n        false\n    }\n}\n",
        copy: "solution.rs",
        signatures: [
            "fn can_mouse_win(grid: Vec<String>, cat_jump: i32, mouse_jump: i32) -> bool",
            "fn can_reach_cheese(grid: Vec<Vec<i32>>) -> bool",
            "fn can_i_win(max_choosable_integer: i32, desired_total: i32) -> bool",
        ],
        site_version: (1, 88),
        files: assets!("harness.rs"),
        complete: |source, _| source.replace("fn main(", "fn solution_main("),
        build: tool(
            &["rustc"],
            "--edition 2024 -O -A warnings --cfg {} -o program.exe harness.rs",
        ),
        ..PLAIN
    },
];

impl Language {
    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// The function as it must be declared, and where.
    pub fn declaration(&self, game: Kind) -> String {
        let is_a_member =
            self.empty.contains("Solution") && !self.signatures[0].contains("Solution");
        format!(
            "{}{}",
            self.signatures[game as usize],
            if is_a_member { ", in Solution" } else { "" }
        )
    }

    /// A solution to start from.
    pub fn empty(&self, game: Kind) -> String {
        self.empty.replace(
            "{}",
            &self.signatures[game as usize].replace("Solution::", ""),
        )
    }

    /// The error says which names are known.
    pub fn of(path: &Path) -> Result<&'static Self, String> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_it = |language: &&Self| language.extensions.iter().any(|&known| extension == known);
        LANGUAGES.iter().find(is_it).ok_or_else(|| {
            let [others @ .., last] = LANGUAGES.each_ref().map(|language| language.extensions[0]);
            format!(
                "a solution's name must end in .{} or .{last}; any other program can be checked as a command",
                others.join(", .")
            )
        })
    }
}

fn python_2_caveat(source: &str) -> Option<&'static str> {
    const SIGNS: [&str; 7] = [
        "xrange(",
        "Solution(object)",
        ":rtype:",
        ".iteritems(",
        ".itervalues(",
        ".has_key(",
        "sys.maxint",
    ];
    let is_print_statement = |line: &str| {
        let rest = line.trim_start().strip_prefix("print ");
        rest.is_some_and(|rest| !rest.trim_start().starts_with(['(', '=']))
    };
    (SIGNS.iter().any(|sign| source.contains(sign)) || source.lines().any(is_print_statement)).then_some(
        "This looks like Python 2, but it ran as Python 3, where / does not round down. Write // to divide integers.",
    )
}

/// The harness renames a solution's own `main`, which thereby loses its right to end with no `return`.
fn excuse_main(source: &str, _function: &str) -> String {
    source.replace(
        "int main(",
        r#"_Pragma("GCC diagnostic ignored \"-Wreturn-type\"") int main("#,
    )
}

/// Some pages give a chase in C the widths of its rows as well.
fn complete_c(source: &str, function: &str) -> String {
    let takes_widths = source
        .split(function)
        .skip(1)
        .filter_map(|rest| rest.split_once(')'))
        .any(|(list, _)| list.trim_start().starts_with('(') && list.matches(',').count() == 4);
    excuse_main(source, function)
        + if takes_widths {
            "\n#define POUNCE_WIDTHS\n"
        } else {
            ""
        }
}

fn without_package(source: &str) -> String {
    let lines = source.lines().map(|line| {
        if line.trim_start().starts_with("package ") {
            ""
        } else {
            line
        }
    });
    Vec::from_iter(lines).join("\n")
}

/// Imports the usual packages that the source uses and does not import.
fn complete_go(source: &str, function: &str) -> String {
    /// Go refuses an unused import, and a comment can look like a use, so each comes with a use of its own.
    const PACKAGES: [(&str, &str); 15] = [
        ("bytes", "Equal"),
        ("cmp", "Less[int]"),
        ("container/heap", "Init"),
        ("container/list", "New"),
        ("fmt", "Sprint"),
        ("maps", "Clone[map[int]int]"),
        ("math", "Abs"),
        ("math/big", "NewInt"),
        ("math/bits", "Len"),
        ("math/rand", "Int"),
        ("slices", "Max[[]int]"),
        ("sort", "Ints"),
        ("strconv", "Itoa"),
        ("strings", "Index"),
        ("unicode", "IsDigit"),
    ];
    let mut head = "package main; ".to_owned();
    let mut tail = format!("\nvar pounceSolution any = {function}\n");
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_used = source
            .match_indices(&format!("{name}."))
            .any(|(at, found)| {
                !source[..at].ends_with(char::is_alphanumeric)
                    && source[at + found.len()..].starts_with(char::is_uppercase)
            });
        let is_its_own = ["func", "var", "const", "type"].iter().any(|word| {
            [' ', '(']
                .iter()
                .any(|next| format!("\n{source}").contains(&format!("\n{word} {name}{next}")))
        });
        if is_used && !is_its_own && !source.contains(&format!("\"{path}\"")) {
            head += &format!("import \"{path}\"; ");
            tail += &format!("var _ = {name}.{member}\n");
        }
    }
    head + &without_package(source).replace("func main(", "func solutionMain(") + &tail
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_2_is_told_from_python_3() {
        for old in [
            "class Solution(object):",
            "for i in xrange(3):",
            "  print grid",
        ] {
            assert!(python_2_caveat(old).is_some(), "{old}");
        }
        assert_eq!(python_2_caveat("class Solution:\n  print (a / b)"), None);
    }

    #[test]
    fn go_gets_only_the_imports_that_it_lacks() {
        let source = "package x\nimport \"sort\"\nfunc f() { sort.Ints(heatmaps.A); bits.Len(1) }";
        let completed = complete_go(source, "f");
        assert!(
            completed.starts_with("package main; import \"math/bits\"; \nimport \"sort\"\nfunc f")
        );
    }
}
