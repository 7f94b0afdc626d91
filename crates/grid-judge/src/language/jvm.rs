//! Building Java and Kotlin, and running them as judges do.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use walkdir::WalkDir;

use super::build::Build;
use super::java_names::JavaNames;
use super::toolchain;
use crate::files::shown;
use crate::process::{Ending, Program, Runtime};

const JVM_OPTIONS: [&str; 8] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    // Up to Java 17 the first of these sets the encoding of stdout; from 19 the others do.
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    // Numbers are read and printed with a decimal point.
    "-Duser.language=en",
    "-Duser.country=US",
];

/// How the flags start that are for the JVM, and not for the compiler.
const JVM_FLAGS: [&str; 7] = ["-Xss", "-Xms", "-Xmx", "-XX:", "-D", "-ea", "-da"];

/// The one flag that both need.
const PREVIEW: &str = "--enable-preview";

/// A class with a `main`.
struct MainClass {
    /// Its name, with its package.
    name: String,
    /// The class that a judge would run has the lowest.
    rank: u8,
}

pub(super) fn java(build: &mut Build) -> Result<Program> {
    let mut copies = Vec::new();
    let mut candidates = Vec::new();
    let mut roots = build.include_folders.clone();
    for (number, source) in build.sources.files.iter().enumerate() {
        // Comments are often in a legacy encoding, and need not survive.
        let bytes = fs::read(source)?;
        let (code, _, _) = encoding_rs::UTF_8.decode(&bytes);
        let names = JavaNames::in_code(&code);
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        // javac wants a public class in a file of its name; judges take `Main` from any file.
        let name = names.public_class.unwrap_or(&stem);
        let copy = build.folder.join(format!("sources/{number}/{name}.java"));
        grid_cli::write_whole(&copy, code.as_bytes())?;
        copies.push(copy);
        candidates.extend(candidates_in(&names, &stem));
        if number == 0 {
            roots.insert(0, package_root(source, names.package).into());
        }
    }

    let classes = build.folder.join("classes");
    fs::create_dir(&classes)?;
    let javac = compiler(build)
        .with_arguments(["-J-XX:+UseSerialGC", "-encoding", "UTF-8"])
        .with_arguments([OsStr::new("-cp"), classes.as_ref(), "-d".as_ref(), classes.as_ref()])
        .with_arguments(compiler_flags(build))
        .with_arguments(copies);
    // Alone first: beside a solution may lie another, whose `List` would hide the library's.
    if toolchain::attempt(&javac, &build.sources.path)?.ending != Ending::Exited(0) {
        build.run(&javac.with_arguments(["-sourcepath".into(), env::join_paths(&roots)?]))?;
        depend_on_sources_of(build, &classes, &roots)?;
    }

    let likeliest = candidates.into_iter().min_by_key(|candidate| candidate.rank);
    let main = build.sources.start.clone().or(likeliest.map(|candidate| candidate.name));
    let main =
        main.with_context(|| format!("{} has no main method", shown(&build.sources.path)))?;
    Ok(jvm(build)?.with_arguments(["-cp".into(), classes.into_os_string(), main.into()]))
}

fn candidates_in(names: &JavaNames, stem: &str) -> Vec<MainClass> {
    let candidate = |class: Option<&str>| {
        // A `main` outside any class belongs to one that is named after the file.
        let class = class.unwrap_or(stem);
        let rank = match class {
            "Main" => 0,
            _ if Some(class) == names.public_class => 1,
            _ if class == stem => 2,
            _ => 3,
        };
        let name = names.package.map_or(class.to_owned(), |package| format!("{package}.{class}"));
        MainClass { name, rank }
    };
    let mut candidates = Vec::from_iter(names.main_classes.iter().copied().map(candidate));
    // A class may inherit its `main`.
    if let Some(class) = names.public_class {
        candidates.push(MainClass { rank: 4, ..candidate(Some(class)) });
    }
    candidates
}

/// The folder from which `source`'s imports are found.
fn package_root<'a>(source: &'a Path, package: Option<&str>) -> &'a Path {
    let folder = source.parent().unwrap_or(source);
    let package = PathBuf::from_iter(package.into_iter().flat_map(|name| name.split('.')));
    if !folder.ends_with(&package) {
        return folder;
    }
    folder.ancestors().nth(package.components().count()).unwrap_or(folder)
}

/// Each source that javac found by itself has become a class file at the same relative path.
fn depend_on_sources_of(build: &mut Build, classes: &Path, roots: &[PathBuf]) -> Result<()> {
    for entry in WalkDir::new(classes) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let source = entry.path().strip_prefix(classes)?.with_extension("java");
            build.dependencies.possible.extend(roots.iter().map(|root| root.join(&source)));
        }
    }
    Ok(())
}

pub(super) fn kotlin(build: &mut Build) -> Result<Program> {
    let jar = build.folder.join("solver.jar");
    let step = compiler(build)
        .with_arguments(["-nowarn", "-include-runtime", "-d"])
        .with_arguments([&jar])
        .with_arguments(compiler_flags(build))
        .with_arguments(&build.sources.files);
    build.run(&step)?;

    if let Some(class) = &build.sources.start {
        return Ok(jvm(build)?.with_arguments(["-cp".as_ref(), jar.as_os_str(), class.as_ref()]));
    }
    // The compiler names the class to run only if there is exactly one `main`.
    let mut archive = zip::ZipArchive::new(fs::File::open(&jar)?)?;
    let manifest = std::io::read_to_string(archive.by_name("META-INF/MANIFEST.MF")?)?;
    if manifest.contains("Main-Class:") {
        return Ok(jvm(build)?.with_arguments(["-jar".as_ref(), jar.as_os_str()]));
    }
    let has_default = archive.by_name("MainKt.class").is_ok();
    let path = shown(&build.sources.path);
    ensure!(has_default, "{path} must have one main function, or a main.kt to start at");
    Ok(jvm(build)?.with_arguments(["-cp".as_ref(), jar.as_os_str(), "MainKt".as_ref()]))
}

/// Both compilers run on the JVM, and too briefly to gain from its optimiser.
fn compiler(build: &Build) -> Program {
    with_any_path(build.tool(&["-J-XX:TieredStopAtLevel=1"]))
}

/// On Linux the JVM can open only those paths that its locale can spell.
fn with_any_path(program: Program) -> Program {
    if cfg!(target_os = "linux") {
        return program.with_variable("LC_ALL", "C.UTF-8");
    }
    program
}

fn is_for_jvm(flag: &str) -> bool {
    JVM_FLAGS.iter().any(|start| flag.starts_with(start))
}

fn compiler_flags(build: &Build) -> impl Iterator<Item = &String> {
    build.flags.iter().filter(|flag| !is_for_jvm(flag))
}

/// The JVM with all its options, but not yet what to run.
fn jvm(build: &Build) -> Result<Program> {
    let java = build.runtime.clone().context("the language has no runtime")?;
    Ok(with_any_path(java)
        .with_limits_for(Runtime::Jvm)
        .with_arguments(JVM_OPTIONS)
        .with_arguments(build.is_debug.then_some("-ea"))
        .with_arguments(build.flags.iter().filter(|flag| is_for_jvm(flag) || *flag == PREVIEW)))
}
