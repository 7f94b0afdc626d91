//! When a program is built again, and when it is not.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use grid_judge::language::Options;
use grid_judge::process::Program;

use crate::support::{flags, output, SourceFolder};

const MAIN: &str = "#include <stdio.h>\n#include \"n #1.h\"\nint main() { printf(\"%d\", N); }";

fn entries(folder: &SourceFolder) -> usize {
    fs::read_dir(folder.scratch.join("builds")).unwrap().count()
}

#[test]
fn only_a_change_of_contents_or_flags_is_built_again() {
    let folder = SourceFolder::new();
    let first = folder.write("n #1.h", "#define N 1").program("a.c", MAIN);
    let again = folder.write("n #1.h", "#define N 1").program("a.c", MAIN);
    assert_eq!(again.executable(), first.executable());

    let header = folder.path("n #1.h");
    let modified = header.metadata().unwrap().modified().unwrap();
    folder.write("n #1.h", "#define N M");
    File::options().write(true).open(header).unwrap().set_modified(modified).unwrap();
    for value in ["2", "3"] {
        let options = flags("c", &[&format!("-DM={value}")]);
        assert_eq!(output(&folder.build("a.c", &options).unwrap()), value);
    }
    assert!(folder.built("a.c").is_err(), "the header has changed, though not its size or date");
    assert_eq!(output(&first), "1", "a program in use is kept");
}

#[test]
fn a_new_header_that_hides_the_old_one_is_seen() {
    let folder = SourceFolder::new();
    folder.write("common/n #1.h", "#define N 1").write("a.c", MAIN);
    let options = Options { include_folders: vec![folder.path("common")], ..Options::default() };
    assert_eq!(output(&folder.build("a.c", &options).unwrap()), "1");
    assert_eq!(output(&folder.write("n #1.h", "#define N 2").build("a.c", &options).unwrap()), "2");
    assert_eq!(entries(&folder), 1, "the outdated entry is gone");
}

#[test]
fn the_headers_of_every_source_and_rusts_modules_are_seen() {
    let folder = SourceFolder::new();
    folder.write("c/a.c", MAIN).write("c/b.c", "int unused;");
    folder.write("a.rs", "mod n; fn main() { print!(\"{}\", n::N) }");
    for n in ["1", "2"] {
        folder.write("c/n #1.h", &format!("#define N {n}"));
        folder.write("n.rs", &format!("pub const N: u8 = {n};"));
        for name in ["c", "a.rs"] {
            let program = folder.built(name).unwrap();
            assert_eq!(output(&program), n);
            assert_eq!(folder.built(name).unwrap().executable(), program.executable());
        }
    }
}

#[test]
fn many_may_build_at_once() {
    let folder = SourceFolder::new();
    folder.write("n #1.h", "#define N 1").write("a.c", MAIN);
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(output(&folder.built("a.c").unwrap()), "1"));
        }
    });
}

#[test]
fn a_damaged_entry_is_built_again() {
    let folder = SourceFolder::new();
    folder.write("n #1.h", "#define N 1").write("a.c", MAIN);
    let executable = |program: Program| program.executable().to_owned();
    fs::remove_file(executable(folder.built("a.c").unwrap())).unwrap();
    fs::write(executable(folder.built("a.c").unwrap()).with_file_name("record.json"), "{").unwrap();
    assert_eq!(output(&folder.built("a.c").unwrap()), "1");
}

#[test]
fn the_oldest_entries_are_removed_unless_they_are_in_use() {
    let folder = SourceFolder::new();
    let in_use = folder.write("n #1.h", "#define N 1").program("a.c", MAIN);
    let lease = File::options().write(true).open(in_use.executable().with_file_name("lease"));
    lease.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let entry = |number: u64| folder.scratch.join(format!("builds/{number}"));
    for number in 0..250 {
        fs::create_dir(entry(number)).unwrap();
        let used = SystemTime::now() - Duration::from_secs(1000 + number);
        File::create(entry(number).join("lease")).unwrap().set_modified(used).unwrap();
    }
    folder.program("b.c", MAIN);
    assert_eq!(entries(&folder), 201);
    assert!(entry(198).exists() && !entry(199).exists());
    assert_eq!(output(&in_use), "1");
}

/// A linker takes an object file for a library.
#[test]
#[cfg(target_os = "linux")]
fn a_library_that_is_linked_by_name_is_seen() {
    let folder = SourceFolder::new();
    folder.write("a.c", "#include <stdio.h>\nextern int n; int main() { printf(\"%d\", n); }");
    let options = flags("c", &["-L", folder.path("").to_str().unwrap(), "-ln"]);
    for n in ["1", "2"] {
        folder.write("n.c", &format!("int n = {n};"));
        let mut compiler = std::process::Command::new("cc");
        compiler.args(["-c", "n.c", "-o", "libn.a"]).current_dir(folder.path(""));
        assert!(compiler.status().unwrap().success());
        assert_eq!(output(&folder.build("a.c", &options).unwrap()), n);
    }
}
