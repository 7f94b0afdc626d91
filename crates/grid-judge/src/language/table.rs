//! The table of languages.

use std::fmt;
use std::path::Path;

/// A language that programs can be built from.
pub struct Language {
    name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// The compiler or the interpreter.
    pub(super) tool: ToolNames,
    /// What runs the compiler's output, if the machine cannot.
    pub(super) runtime: Option<ToolNames>,
    /// The variable that holds the user's own flags.
    pub(super) flags_variable: Option<&'static str>,
    /// Variables that the tool reads, and that can change what it builds.
    pub(super) variables: &'static [&'static str],
    /// Files, in the current folder, above it or at home, that choose the tool's version.
    pub(super) version_files: &'static [&'static str],
    is_slow: bool,
    pub(super) recipe: Recipe,
}

/// The ways of building, each of which has a function.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    CFamily,
    Rust,
    Go,
    Java,
    Kotlin,
    Python,
    JavaScript,
}

/// How to find a compiler, an interpreter or a runtime.
pub(super) struct ToolNames {
    /// What messages call it.
    pub(super) what: &'static str,
    /// The variable in which the user may name it.
    pub(super) variable: &'static str,
    /// Its usual names, the preferred one first.
    pub(super) names: &'static [&'static str],
}

const JAVA: ToolNames = ToolNames { what: "Java runtime", variable: "JAVA", names: &["java"] };

/// Stands in for Python's tool where a source asks for it.
pub(super) const PYTHON_2: ToolNames = ToolNames {
    what: "Python 2 interpreter",
    variable: "PYTHON2",
    names: &["python2", "python2.7", "pypy"],
};

static LANGUAGES: [Language; 8] = [
    Language {
        name: "c",
        extensions: &["c"],
        tool: ToolNames {
            what: "C compiler",
            variable: "CC",
            names: &["cc", "gcc", "clang", "cl"],
        },
        runtime: None,
        flags_variable: Some("CFLAGS"),
        variables: &["CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "INCLUDE", "SDKROOT"],
        version_files: &[],
        is_slow: false,
        recipe: Recipe::CFamily,
    },
    Language {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tool: ToolNames {
            what: "C++ compiler",
            variable: "CXX",
            names: &["c++", "g++", "clang++", "cl"],
        },
        runtime: None,
        flags_variable: Some("CXXFLAGS"),
        variables: &["CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "INCLUDE", "SDKROOT"],
        version_files: &[],
        is_slow: false,
        recipe: Recipe::CFamily,
    },
    Language {
        name: "rust",
        extensions: &["rs"],
        tool: ToolNames { what: "Rust compiler", variable: "RUSTC", names: &["rustc"] },
        runtime: None,
        flags_variable: None,
        variables: &["RUSTUP_TOOLCHAIN", "RUSTUP_HOME"],
        version_files: &["rust-toolchain", "rust-toolchain.toml", ".rustup/settings.toml"],
        is_slow: false,
        recipe: Recipe::Rust,
    },
    Language {
        name: "java",
        extensions: &["java"],
        tool: ToolNames { what: "Java compiler", variable: "JAVAC", names: &["javac"] },
        runtime: Some(JAVA),
        flags_variable: None,
        variables: &["JAVA_HOME", "JDK_JAVAC_OPTIONS"],
        version_files: &[".java-version"],
        is_slow: true,
        recipe: Recipe::Java,
    },
    Language {
        name: "python",
        extensions: &["py", "py3", "py2"],
        tool: ToolNames {
            what: "Python interpreter",
            variable: "PYTHON",
            names: if cfg!(windows) { &["py", "python"] } else { &["python3", "python", "pypy3"] },
        },
        runtime: None,
        flags_variable: None,
        variables: &["PYENV_VERSION", "PYTHONPATH", "VIRTUAL_ENV", "PY_PYTHON"],
        version_files: &[".python-version", ".pyenv/version"],
        is_slow: true,
        recipe: Recipe::Python,
    },
    Language {
        name: "javascript",
        extensions: &["js", "mjs", "cjs"],
        tool: ToolNames {
            what: "JavaScript runtime",
            variable: "NODE",
            names: &["node", "nodejs"],
        },
        runtime: None,
        flags_variable: None,
        variables: &[],
        version_files: &[],
        is_slow: true,
        recipe: Recipe::JavaScript,
    },
    Language {
        name: "go",
        extensions: &["go"],
        tool: ToolNames { what: "Go compiler", variable: "GO", names: &["go"] },
        runtime: None,
        flags_variable: None,
        variables: &["GOFLAGS", "GOROOT", "GOTOOLCHAIN", "GOARCH", "GOAMD64", "CGO_ENABLED"],
        version_files: &[".go-version"],
        is_slow: false,
        recipe: Recipe::Go,
    },
    Language {
        name: "kotlin",
        extensions: &["kt"],
        tool: ToolNames { what: "Kotlin compiler", variable: "KOTLINC", names: &["kotlinc"] },
        runtime: Some(JAVA),
        flags_variable: None,
        variables: &["JAVA_HOME"],
        version_files: &[".java-version"],
        is_slow: true,
        recipe: Recipe::Kotlin,
    },
];

impl Language {
    /// Every language.
    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// The language that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// The language that the Kattis format has this code for.
    pub(super) fn with_code(code: &str) -> Option<&'static Self> {
        Self::named(if code.starts_with("python") { "python" } else { code })
    }

    /// What a problem's settings call it, such as `cpp`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether a program in this language may have files in `other`.
    pub(super) fn takes_in(&self, other: &Self) -> bool {
        self == other || (self.name, other.name) == ("cpp", "c")
    }

    /// Whether judges usually allow it more time.
    pub(crate) fn is_slow(&self) -> bool {
        self.is_slow
    }

    pub(crate) fn of_file(file: &Path) -> Option<&'static Self> {
        let with = |extension: &str| {
            LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
        };
        // The case matters only to `.C`, which is C++.
        let extension = file.extension()?.to_str()?;
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// A guess for a command line: by the source file in it, or else by its runtime.
    pub(super) fn of_command(executable: &Path, arguments: &[&str]) -> Option<&'static Self> {
        let by_source = arguments.iter().find_map(|word| Self::of_file(Path::new(word)));
        by_source.or_else(|| {
            let name = executable.file_stem()?.to_str()?;
            LANGUAGES.iter().find(|language| {
                language.runtime.as_ref().unwrap_or(&language.tool).names.contains(&name)
            })
        })
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Language {}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
