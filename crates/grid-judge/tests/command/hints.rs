//! Hints at a failure's cause, which change no verdict.

use crate::support::Folder;

#[test]
fn late_digits_name_the_tolerance_that_would_forgive_them() {
    let folder =
        Folder::with(&[("1.in", ""), ("1.out", "0.333333 7"), ("a.py", "print(1 / 3, 7)")]);
    folder.run("verify a.py").exits(1).gives("WA").says("--compare float=1e-6,");
    folder.run("verify a.py --compare float=1e-6").exits(0);
    folder.write(&[("a.py", "print(1 / 3, 8)")]);
    assert!(!folder.run("verify a.py").gives("WA").text.contains("--compare"));
}

#[test]
fn a_solver_that_uses_files_is_told_of_the_flag() {
    let writes = "open('output.txt', 'w').write(input())";
    let copies = "open('output.txt', 'w').write(open('input.txt').read())";
    let folder = Folder::with(&[("1.in", "5"), ("1.out", "5"), ("a.py", writes), ("b.py", copies)]);
    folder.run("verify a.py").exits(1).gives("WA").says("--files IN output.txt");
    folder.run("verify a.py --files - output.txt").exits(0);
    folder.run("verify b.py").exits(1).gives("RE").says("--files IN");
    folder.run("verify b.py --files input.txt output.txt").exits(0);
    let report = folder.run("verify b.py --files input.txt other.txt").gives("WA");
    assert!(report.repeat().contains("--files input.txt other.txt"));
    folder.run("verify b.py --files ../a b").refuses("plain names");
}
